//! Every fault has its name, changes nothing and costs nothing.

use crate::{fault_of, run, start};
use axel8_machine::Input;

/// The fault of one instruction, run with an address in `a1`, and a healthy stack unless `sp` is set.
fn fault(instruction: &str, address: u32, sp: Option<i32>) -> String {
    let mut machine = start(instruction);
    for (register, value) in [(2, sp.unwrap_or(0x8000) as u32), (10, 0xFFFF_FF77), (11, address)] {
        machine.set_register(register, value);
    }
    let memory = |machine: &axel8_machine::Machine| {
        (0..0x3_0400).map(|at| machine.peek(at)).collect::<Vec<_>>()
    };
    let before = memory(&machine);
    machine.run_frame(&Input::default());
    assert_eq!((machine.picture_cycles(), machine.register(10)), (0, 0xFFFF_FF77), "{instruction}");
    assert!(memory(&machine) == before, "{instruction} changed memory");
    fault_of(&machine).strip_suffix(", at 0x100000").expect("it faults at the instruction").into()
}

#[test]
fn bad_accesses() {
    for (instruction, address, name) in [
        ("lbu a0, (a1)", 0, "null pointer: 1-byte read of 0x000000"),
        ("sw a0, (a1)", 0xF, "null pointer: 4-byte write to 0x00000f"),
        ("sw a0, (a1)", 0xFFFD, "unmapped"),
        ("lh a0, (a1)", 0xFFFF, "unmapped"),
        ("lb a0, (a1)", 0x1_0000, "unmapped"),
        ("sh a0, (a1)", 0x3_03FF, "unmapped"),
        ("lw a0, (a1)", 0x7F_FFFD, "unmapped"),
        ("lw a0, (a1)", 0xF_FFFF, "unmapped"),
        ("lw a0, (a1)", 0x0100_8000, "unmapped"),
        ("lw a0, (a1)", u32::MAX, "unmapped"),
        ("lw zero, (a1)", 0x80_0000, "unmapped"),
        ("sb a0, (a1)", 0x10_0000, "write to ROM"),
        ("sb a0, (a1)", 0x7F_FFFF, "write to ROM"),
        ("lb a0, (a1)", 0x2_0000, "no such register"),
        ("sh a0, (a1)", 0x2_0000, "no such register"),
        ("lh a0, (a1)", 0x2_0004, "no such register"),
        ("sw a0, (a1)", 0x2_0004, "no such register"),
        ("sb a0, (a1)", 0x2_00FF, "no such register"),
        ("sb a0, (a1)", 0x2_0003, "bad register value 119"),
        ("sb zero, (a1)", 0x2_0003, "bad register value 0"),
    ] {
        let fault = fault(instruction, address, None);
        assert!(fault.starts_with(name), "{instruction} at {address:#x}: {fault}");
    }
}

#[test]
fn an_overflow_is_an_access_at_or_above_a_sunken_stack_pointer() {
    for (address, sp, name) in [
        (0xC, 0, "stack overflow"),
        (-20_000, -20_000, "stack overflow"),
        (0x1_0000, -4, "stack overflow"),
        (-20_001, -20_000, "unmapped"),
        (0xC, 0x10, "null pointer"),
    ] {
        assert!(fault("sw a0, (a1)", address as u32, Some(sp)).starts_with(name), "{address} {sp}");
    }
}

#[test]
fn bad_jumps_fault_at_the_jump() {
    for (instruction, target, name) in [
        ("jalr a0, (a1)", 0x8000, "jump outside ROM"),
        ("jalr a0, (a1)", 0x50_0000, "jump outside ROM"),
        ("jalr a0, (a1)", 0x10_0002, "misaligned jump"),
        ("jal a0, . - 4", 0, "jump outside ROM"),
        ("beqz zero, . + 6", 0, "misaligned jump"),
    ] {
        assert!(fault(instruction, target, None).starts_with(name), "{instruction} to {target:#x}");
    }
    assert!(fault_of(&run("bnez zero, . + 6\nebreak")).starts_with("breakpoint"));
}

#[test]
fn other_instructions_are_illegal() {
    // ecall, fence.i, rdcycle, amoadd.w, flw, sh1add, a shift by 32, two compressed ones, and zero.
    for word in [
        0x73,
        0x100F,
        0xC000_2573,
        0x00B5_252F,
        0x0005_A507,
        0x20B5_2533,
        0x0205_1513,
        0x4501_4501,
        0u32,
    ] {
        assert_eq!(
            fault(&format!(".word {word}"), 0, None),
            format!("illegal instruction {word:#010x}")
        );
    }
}

#[test]
fn unloaded_rom_reads_as_zero_and_does_not_run() {
    let machine = run("li a1, 0x4FFFFC\nli a0, 7\nlw a0, (a1)\njr a1");
    assert_eq!(machine.register(10), 0);
    assert_eq!(fault_of(&machine), "illegal instruction 0x00000000, at 0x4ffffc");
}

#[test]
fn the_crash_screen_fits_any_message() {
    let machine = run(
        "li a0, 'x'\nli a1, 5000\n1: sb a0, 0x1C(gp)\naddi a1, a1, -1\nbnez a1, 1b\nsb zero, 0x1D(gp)",
    );
    let axel8_machine::Status::Faulted(fault) = machine.status() else { panic!("no panic") };
    assert_eq!(fault.cause.to_string(), format!("panic: {}", "x".repeat(1024)));
    assert!(fault.crash_screen().pixels.iter().filter(|&&pixel| pixel == 2).count() > 1000);
}
