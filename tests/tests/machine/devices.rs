//! The pads, the pointer, the boot parameter and the data.

use crate::start;
use axel8_machine::{Cartridge, Input, Machine, Parameter};
use axel8_sdk::Buttons;
use axel8_tests::assembly::assemble;

#[test]
fn a_tap_during_a_late_picture_is_seen_once() {
    // Reads pad 2's held, pressed and released, and takes three frames.
    let mut machine = start(
        "1: lhu a0, 0x50(gp)\nlhu a1, 0x52(gp)\nlhu a2, 0x54(gp)\nli t1, 2500000\n\
         2: lw t0, 4(gp)\nbltu t0, t1, 2b\nsb zero, (gp)\nj 1b",
    );
    let none = Buttons::empty();
    let a = Buttons::A;
    let b = Buttons::B;
    for (frames, seen) in [
        ([none, a, b], [none, none, none]),
        ([b, b, b], [a | b, a | b, a]),
        ([b, b, none], [b, none, none]),
        ([none, none, none], [none, none, b]),
    ] {
        for buttons in frames {
            machine.run_frame(&Input {
                pads: [Buttons::all(), none, buttons, none],
                ..Input::default()
            });
        }
        assert_eq!(
            [10, 11, 12].map(|index| machine.register(index)),
            seen.map(|set| u32::from(set.bits()))
        );
    }
}

#[test]
fn the_pointer_stays_on_the_screen() {
    let mut machine = start("lbu a0, 0x24(gp)\nlbu a1, 0x25(gp)\nsb zero, (gp)");
    machine.run_frame(&Input { pointer: (200, 17), ..Input::default() });
    assert_eq!((machine.register(10), machine.register(11)), (159, 17));
}

#[test]
fn each_pad_s_device_has_a_register() {
    use axel8_sdk::input::Device::*;
    let mut machine = start(
        "lbu a0, 0x28(gp)\nlbu a1, 0x29(gp)\nlbu a2, 0x2A(gp)\nlbu a3, 0x2B(gp)\nlbu a4, 0x2C(gp)",
    );
    machine.run_frame(&Input { devices: [Touch, Other, Keyboard, Gamepad], ..Input::default() });
    assert_eq!([10, 11, 12, 13].map(|index| machine.register(index)), [2, 3, 0, 1]);
    assert!(crate::fault_of(&machine).contains("0x02002c"));
}

#[test]
fn the_parameter_and_the_data_reach_the_cartridge() {
    let elf = assemble(
        "lui gp, 0x20\nlbu a0, 0x18(gp)\nli t0, 254\nsb t0, 0x19(gp)\nlbu a1, 0x1A(gp)\n\
         lw a2, 0x14(gp)\nlui t0, 0x400\nlw a3, (t0)\nsb zero, (gp)",
    );
    let longest = "-".repeat(254) + "!";
    let mut machine = Machine::new(
        Cartridge::load(&elf, Some(&[1, 2, 3])).unwrap().into(),
        longest.parse().unwrap(),
    );
    machine.run_frame(&Input::default());
    assert_eq!(
        [10, 11, 12, 13].map(|index| machine.register(index)),
        [255, '!'.into(), 3, 0x03_0201]
    );
    assert!((longest + "?").parse::<Parameter>().is_err());
}
