//! The machine against its reference manual, binutils and QEMU.

mod devices;
mod faults;
mod instructions;
mod loading;
mod random_programs;
mod sound;
mod timing;

use axel8_machine::{Input, Machine, Status};
use axel8_tests::assembly::{assemble, machine_for};

/// Assembles and runs `source` for one frame, with the registers' base address in `gp`.
fn run(source: &str) -> Machine {
    let mut machine = start(source);
    machine.run_frame(&Input::default());
    machine
}

fn start(source: &str) -> Machine {
    let mut machine = machine_for(&assemble(source));
    machine.set_register(3, 0x2_0000);
    machine
}

#[track_caller]
fn fault_of(machine: &Machine) -> String {
    match machine.status() {
        Status::Faulted(fault) => fault.to_string(),
        other => panic!("no fault: {other:?}"),
    }
}
