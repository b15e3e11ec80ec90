//! A cartridge file with nothing in it but its manifest and what the machine loads.

use axel8_files::Manifest;
use axel8_machine::{Cartridge, Segment};
use axel8_play::CartridgeFile;
use axel8_sdk::spec::MANIFEST_SECTION;
use object::elf::{self, FileHeader32, ProgramHeader32, SectionHeader32};
use object::{LittleEndian, pod};

type Header = FileHeader32<LittleEndian>;
type Entry = ProgramHeader32<LittleEndian>;
type Section = SectionHeader32<LittleEndian>;

/// An ELF file that loads as `original` did. It is written afresh, so no symbol, debug
/// information or path can come along.
pub fn bare_elf(original: &CartridgeFile, manifest: Option<&Manifest>) -> Vec<u8> {
    let segments = original.cartridge.segments();
    let mut header = header(&original.cartridge);
    let mut file = vec![0; size_of::<Header>()];
    let mut offset = (size_of::<Header>() + segments.len() * size_of::<Entry>()) as u32;
    for segment in segments {
        file.extend(pod::bytes_of(&entry(segment, offset)));
        offset += segment.end - segment.start;
    }
    file.extend(segments.iter().flat_map(|segment| original.contents(segment)));
    if let Some(manifest) = manifest {
        let text = ron::to_string(manifest).expect("a manifest is plain data");
        add_manifest(&text, &mut file, &mut header);
    }
    file[..size_of::<Header>()].copy_from_slice(pod::bytes_of(&header));
    file
}

/// Adds three sections: the empty one that must come first, the names, and the manifest.
fn add_manifest(manifest: &str, file: &mut Vec<u8>, header: &mut Header) {
    let mut add = |name_offset, kind, contents: &str| {
        let mut section: Section = zeroed();
        section.sh_name.set(LittleEndian, name_offset);
        section.sh_type.set(LittleEndian, kind);
        section.sh_offset.set(LittleEndian, file.len() as u32);
        section.sh_size.set(LittleEndian, contents.len() as u32);
        file.extend(contents.bytes());
        section
    };
    let names = add(0, elf::SHT_STRTAB, &format!("\0{MANIFEST_SECTION}\0"));
    let sections = [zeroed(), names, add(1, elf::SHT_PROGBITS, manifest)];
    header.e_shoff.set(LittleEndian, file.len() as u32);
    header.e_shentsize.set(LittleEndian, size_of::<Section>() as u16);
    header.e_shnum.set(LittleEndian, sections.len() as u16);
    header.e_shstrndx.set(LittleEndian, elf::SymbolSection(1));
    file.extend(pod::bytes_of_slice(&sections));
}

fn header(cartridge: &Cartridge) -> Header {
    let mut header: Header = zeroed();
    header.e_ident.magic = elf::ELFMAG;
    header.e_ident.class = elf::ELFCLASS32;
    header.e_ident.data = elf::ELFDATA2LSB;
    header.e_ident.version = elf::EV_CURRENT;
    header.e_type.set(LittleEndian, elf::ET_EXEC);
    header.e_machine.set(LittleEndian, elf::EM_RISCV);
    header.e_entry.set(LittleEndian, cartridge.entry());
    header.e_ehsize.set(LittleEndian, size_of::<Header>() as u16);
    header.e_phoff.set(LittleEndian, size_of::<Header>() as u32);
    header.e_phentsize.set(LittleEndian, size_of::<Entry>() as u16);
    header.e_phnum.set(LittleEndian, cartridge.segments().len() as u16);
    header
}

fn entry(segment: &Segment, offset: u32) -> Entry {
    let mut entry: Entry = zeroed();
    entry.p_type.set(LittleEndian, elf::PT_LOAD);
    entry.p_flags.set(LittleEndian, if segment.executable { elf::PF_X } else { elf::PF_R });
    entry.p_offset.set(LittleEndian, offset);
    entry.p_paddr.set(LittleEndian, segment.start);
    entry.p_filesz.set(LittleEndian, segment.end - segment.start);
    entry.p_memsz = entry.p_filesz;
    entry
}

fn zeroed<T: pod::Pod>() -> T {
    *pod::from_bytes(&vec![0; size_of::<T>()]).expect("the size is the type's").0
}
