//! Programs in assembly language, put together by Rust's own assembler and not by our table.

use crate::{outcome, root};
use axel8_machine::{Cartridge, Machine, Parameter};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use std::fs;
use std::process::Command;

/// Code at the start of ROM, and data in RAM. Each has whole pages, so that QEMU can map the file.
const LAYOUT: &str = "SECTIONS {
    .data 0x8000 : { *(.data) }
    .text 0x100000 : { *(.text) }
    .axel8.manifest 0 (INFO) : { KEEP(*(.axel8.manifest)) }
    /DISCARD/ : { *(.text.*) *(.rodata*) *(.eh_frame) }
}";

/// An ELF file whose code starts at the beginning of ROM. `source` may use `.data`, which is in RAM.
pub fn assemble(source: &str) -> Vec<u8> {
    let source = format!(
        ".option arch, +m, +zbb\n.option norelax\n.text\n.global _start\n_start:\n{source}\n"
    );
    let program = format!(
        "#![no_std] #![no_main]
        core::arch::global_asm!({source:?}, options(raw));
        #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}"
    );
    // Starting the compiler takes longer than most tests do, so its results are kept.
    let kept = root().join("target/assembled");
    let hash = Sha256::digest(format!("{}{program}", include_str!("assembly.rs")));
    let path = kept.join(BASE64_URL_SAFE_NO_PAD.encode(hash));
    if let Ok(elf) = fs::read(&path) {
        return elf;
    }
    let folder = fs::create_dir_all(&kept).and_then(|()| tempfile::tempdir_in(&kept));
    let folder = folder.expect("a scratch folder");
    for (name, text) in [("program.rs", &*program), ("layout.x", LAYOUT)] {
        fs::write(folder.path().join(name), text).expect("the source is written");
    }
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&folder).args(["program.rs", "-o", "program"]);
    rustc.args(["--target", axel8_project::TARGET, "-Copt-level=1"]);
    outcome(rustc.args(["-Clink-arg=-Tlayout.x", "-Clink-arg=--no-gc-sections"])).success();
    fs::rename(folder.path().join("program"), &path).expect("the program was linked");
    fs::read(path).expect("it reads")
}

/// A machine at reset, with an ELF file as its cartridge.
pub fn machine_for(elf: &[u8]) -> Machine {
    Machine::new(Cartridge::load(elf, None).expect("it loads").into(), Parameter::default())
}

/// An ELF file with no sections: a segment for each address, contents and size in memory.
pub fn bare_elf(entry: u32, segments: &[(u32, &[u8], u32)]) -> Vec<u8> {
    const HEADER: u32 = 52;
    const PROGRAM_HEADER: u32 = 32;
    const EXECUTABLE_FOR_RISCV: u32 = 2 | 243 << 16;
    let count = segments.len() as u32;
    let mut words =
        vec![0x464C_457F, 0x01_0101, 0, 0, EXECUTABLE_FOR_RISCV, 1, entry, HEADER, 0, 0];
    words.extend([HEADER | PROGRAM_HEADER << 16, count, 0]);
    let mut offset = HEADER + count * PROGRAM_HEADER;
    for &(address, bytes, size) in segments {
        words.extend([1, offset, address, address, bytes.len() as u32, size, 7, 1]);
        offset += bytes.len() as u32;
    }
    let contents = segments.iter().flat_map(|(_, bytes, _)| bytes.iter().copied());
    words.into_iter().flat_map(u32::to_le_bytes).chain(contents).collect()
}
