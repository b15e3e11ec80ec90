//! Loading a cartridge from its ELF file.

use crate::cpu::{Code, Program, check_jump};
use alloc::{boxed::Box, vec, vec::Vec};
use axel8_sdk::spec::memory::{DATA, RAM, READ_ONLY, ROM};
use object::elf::{self, FileHeader32};
use object::read::elf::{FileHeader, ProgramHeader};
use object::{Endianness, pod};

/// The contents of ROM, and of the data after it.
pub(crate) type Rom = [u8; READ_ONLY.size()];

/// A loaded cartridge and its data: the part of a machine that never changes.
#[derive(Debug)]
pub struct Cartridge {
    pub(crate) rom: Box<Rom>,
    pub(crate) initial_ram: Vec<u8>,
    pub(crate) program: Program,
    /// The program as the threaded engine runs it with no probe, if that engine can run here.
    pub(crate) code: Option<Code<()>>,
    pub(crate) data_length: u32,
    entry: u32,
    segments: Vec<Segment>,
}

/// A stretch of ROM or RAM that the file fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Its first address.
    pub start: u32,
    /// The address after its last.
    pub end: u32,
    /// Whether the file marks it as code.
    pub executable: bool,
}

/// Why a file is not a cartridge, or its data does not fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum LoadError {
    #[error("it is not an ELF file")]
    NotElf,
    #[error("it is truncated or damaged")]
    Damaged,
    #[error("it is built for another architecture than 32-bit little-endian RISC-V")]
    WrongArchitecture,
    #[error("it uses compressed instructions; build it for rv32im_zbb")]
    Compressed,
    #[error("its segment of {size} bytes at {start:#08x} lies outside RAM and ROM")]
    OutsideMap { start: u32, size: u32 },
    #[error("two of its segments overlap at {0:#08x}")]
    Overlap(u32),
    #[error("it has no segments to load")]
    Empty,
    #[error("its entry point {0:#08x} is not an aligned address in ROM")]
    BadEntry(u32),
    #[error("the data is {0} bytes, and the limit is 4 MB")]
    DataTooBig(usize),
    #[error("it reaches past {:#08x}, where the data would be loaded", DATA.start)]
    DataOverlaps,
}

impl Cartridge {
    /// Loads an ELF file, with the contents of `--data` if there are any.
    pub fn load(file: &[u8], data: Option<&[u8]>) -> Result<Self, LoadError> {
        let header = parse_header(file)?;
        let loads = loadable_segments(header, file)?;
        let entry = header.e_entry(LITTLE);
        check_jump(entry).map_err(|_| LoadError::BadEntry(entry))?;

        let mut rom: Box<Rom> = vec![0; READ_ONLY.size()].try_into().expect("the length is right");
        let mut initial_ram = vec![0; RAM.end as usize];
        for &(segment, bytes) in &loads {
            let target = match ROM.offset_of(segment.start, 1) {
                Some(offset) => &mut rom[offset..],
                None => &mut initial_ram[segment.start as usize..],
            };
            target[..bytes.len()].copy_from_slice(bytes);
        }
        let segments: Vec<Segment> = loads.iter().map(|&(segment, _)| segment).collect();

        if let Some(data) = data {
            if data.len() > DATA.size() {
                return Err(LoadError::DataTooBig(data.len()));
            }
            if segments.iter().any(|segment| segment.end > DATA.start) {
                return Err(LoadError::DataOverlaps);
            }
            rom[(DATA.start - ROM.start) as usize..][..data.len()].copy_from_slice(data);
        }
        let data_length = data.map_or(0, |data| data.len() as u32);

        let program = Program::decode(&rom, code_end(&segments));
        let code = Code::link(&program);
        Ok(Self { rom, initial_ram, program, code, data_length, entry, segments })
    }

    /// Where execution starts.
    pub fn entry(&self) -> u32 {
        self.entry
    }

    /// The address after the last segment of code, or the start of ROM if there is none.
    pub fn code_end(&self) -> u32 {
        code_end(&self.segments)
    }

    /// What the file fills, in order of address.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// All of ROM and the data, from ROM's first address.
    pub fn rom(&self) -> &[u8] {
        &self.rom[..]
    }

    /// RAM as it is at reset, from address 0.
    pub fn initial_ram(&self) -> &[u8] {
        &self.initial_ram
    }
}

fn code_end(segments: &[Segment]) -> u32 {
    let code = segments.iter().filter(|segment| segment.executable);
    code.map(|segment| segment.end.next_multiple_of(4)).fold(ROM.start, u32::max)
}

const LITTLE: Endianness = Endianness::Little;
type Header = FileHeader32<Endianness>;

fn parse_header(file: &[u8]) -> Result<&Header, LoadError> {
    if !file.starts_with(&elf::ELFMAG) {
        return Err(LoadError::NotElf);
    }
    let (header, _) = pod::from_bytes::<Header>(file).map_err(|()| LoadError::Damaged)?;
    if !header.is_class_32()
        || !header.is_little_endian()
        || header.e_machine(LITTLE) != elf::EM_RISCV
    {
        return Err(LoadError::WrongArchitecture);
    }
    if header.e_flags(LITTLE).contains(elf::EF_RISCV_RVC) {
        return Err(LoadError::Compressed);
    }
    // Section headers come last, so their absence shows a file that was cut anywhere.
    header.section_headers(LITTLE, file).map_err(|_| LoadError::Damaged)?;
    Ok(header)
}

fn loadable_segments<'a>(
    header: &Header,
    file: &'a [u8],
) -> Result<Vec<(Segment, &'a [u8])>, LoadError> {
    let mut loads = Vec::new();
    for entry in header.program_headers(LITTLE, file).map_err(|_| LoadError::Damaged)? {
        let start = entry.p_paddr(LITTLE);
        let size = entry.p_memsz(LITTLE);
        if entry.p_type(LITTLE) != elf::PT_LOAD {
            continue;
        }
        let bytes = entry.data(LITTLE, file).ok().filter(|bytes| bytes.len() <= size as usize);
        let bytes = bytes.ok_or(LoadError::Damaged)?;
        if size == 0 {
            continue;
        }
        if [RAM, ROM].iter().all(|region| region.offset_of(start, size as usize).is_none()) {
            return Err(LoadError::OutsideMap { start, size });
        }
        let executable = entry.p_flags(LITTLE).contains(elf::PF_X);
        loads.push((Segment { start, end: start + size, executable }, bytes));
    }
    loads.sort_unstable_by_key(|(segment, _)| segment.start);
    if let Some(pair) = loads.windows(2).find(|pair| pair[0].0.end > pair[1].0.start) {
        return Err(LoadError::Overlap(pair[1].0.start));
    }
    if loads.is_empty() { Err(LoadError::Empty) } else { Ok(loads) }
}
