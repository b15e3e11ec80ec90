//! The SDK and its asset converters, mostly on the machine.

mod assets;
#[path = "../../cartridges/examples/drawing/case.rs"]
mod case;
mod costs;
mod drawing;
mod imports;
mod library;
mod linking;
mod manual;
mod math;
mod mistakes;
mod pictures;
mod reference;
mod scratch;
mod sound;

use axel8_machine::{Input, Machine, Status};

/// Runs until the machine stops, and gives its log.
fn run_to_end(machine: &mut Machine) -> String {
    let mut log = Vec::new();
    while *machine.status() == Status::Running {
        assert!(machine.frames() < 1000, "the cartridge never ends");
        log.extend(&machine.run_frame(&Input::default()).log);
    }
    String::from_utf8(log).unwrap()
}

/// The same, for a cartridge that must end well.
#[track_caller]
fn log_of(machine: &mut Machine) -> String {
    let log = run_to_end(machine);
    assert_eq!(*machine.status(), Status::Exited(0), "{log}");
    log
}
