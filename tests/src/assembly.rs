//! Programs in assembly language, put together by binutils and not by our own table.

use crate::outcome;
use axel8_machine::{Cartridge, Machine, Parameter};
use std::fs;
use std::process::Command;

/// An ELF file whose code starts at the beginning of ROM. `source` may use `.data`, which is in RAM.
pub fn assemble(source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let (input, output) = (folder.path().join("program.s"), folder.path().join("program"));
    // Whole pages, so that QEMU can map the same file.
    let start = ".data\n.balign 4096\n.text\n.balign 4096\n.global _start\n_start:";
    fs::write(&input, format!("{start}\n{source}\n")).expect("the source is written");
    let mut gcc = Command::new("riscv64-unknown-elf-gcc");
    gcc.args(["-march=rv32im_zbb", "-mabi=ilp32", "-mno-relax", "-nostdlib"]);
    gcc.arg("-Wl,--nmagic,-Ttext=0x100000,-Tdata=0x8000");
    outcome(gcc.arg(input).arg("-o").arg(&output)).success();
    fs::read(output).expect("the program was linked")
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
