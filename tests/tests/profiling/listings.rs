//! `disasm`, `info` and `profile --annotate`.

use crate::{Bench, assert_in_order, elf, line_with};
use axel8_machine::isa::{Format, Operation};
use axel8_tests::{assembly::assemble, outcome};
use std::collections::BTreeMap;
use std::process::Command;

#[test]
fn disasm_names_functions_lines_and_callees() {
    let bench = Bench::with("calls");
    let listing = bench.run("disasm", "--function calls::outer").success().stdout;
    assert_in_order(
        &listing,
        &[
            "calls::outer:",
            &line_with("calls", "Out of bounds"),
            "jalr",
            "# core::panicking::panic_bounds_check",
        ],
    );
    assert!(!listing.contains("fibonacci"));
    bench.run("disasm", "--function absent").failure(&["absent"]);
}

#[test]
fn annotate_gives_each_instruction_its_cycles() {
    let report =
        Bench::with("calls").run("profile", "--frames 3 --param pointers --annotate square");
    let report = report.success().stdout;
    let row = report.lines().rfind(|line| line.contains("jalr")).unwrap();
    let cells: Vec<&str> = row.split_whitespace().collect();
    assert_eq!([cells[0], cells[2], cells[3]], ["9", "3", "3.0"], "three returns a picture");
}

#[test]
fn info_gives_the_manifest_and_the_use_of_memory() {
    let info = Bench::with("planted").run("info", "").success().stdout;
    assert_in_order(
        &info,
        &[
            "<script>alert(1)",
            "nothing is saved",
            "statics",
            "4  planted::SCORE",
            "in ROM",
            "planted::draw",
        ],
    );
    let bare = Bench::with_elf(&assemble("nop\nnop\n.data\n.space 100")).run("info", "").success();
    assert_in_order(&bare.stdout, &["cart", "no manifest", "100 bytes of statics", "45,452"]);
}

#[test]
#[ignore = "needs objdump; .ci/run runs it"]
fn the_disassembly_agrees_with_objdump_for_every_instruction() {
    let mut random = fastrand::Rng::with_seed(1);
    // objdump decodes only the extensions that the file declares.
    let mut source = String::from(".attribute arch, \"rv32i2p1_m2p0_zbb1p0\"\n");
    for &operation in Operation::ALL.iter().filter(|&&operation| operation != Operation::Illegal) {
        // objdump knows a fence only with its reserved fields clear, and its sets not empty.
        let (free, set) = match operation.format() {
            Format::Fence => (0x0FF0_0000, 0x0110_0000),
            format => (!format.fixed_bits(), 0),
        };
        for operands in [0, u32::MAX].into_iter().chain((0..200).map(|_| random.u32(..))) {
            source += &format!(".insn 4, {:#x}\n", operation.bits() | operands & free | set);
        }
    }
    for file in [assemble(&source), elf("fireflies")] {
        let bench = Bench::with_elf(&file);
        let ours = instructions(&bench.run("disasm", "").success().stdout);
        let mut objdump = Command::new("riscv64-unknown-elf-objdump");
        objdump.args(["-d", "-z", "-M", "no-aliases"]).arg(bench.path("cart.elf"));
        let theirs = instructions(&outcome(&mut objdump).success().stdout);
        assert!(theirs.len() > 500);
        for (address, instruction) in &theirs {
            assert_eq!(ours.get(address), Some(instruction), "at {address:#x}");
        }
    }
}

/// The word, mnemonic and operands at each address, without comments, spaces or `0x`.
fn instructions(listing: &str) -> BTreeMap<u32, String> {
    let instruction = |line: &str| {
        let code = line.strip_prefix("  ")?.split(['#', '<']).next()?.replace("0x", "");
        let (address, rest) = code.trim().split_once([':', ' '])?;
        Some((u32::from_str_radix(address, 16).ok()?, rest.split_whitespace().collect()))
    };
    listing.lines().filter_map(instruction).collect()
}
