//! Debugging: gdb, reports of faults, and profiles of what has just been played.

mod gdb;
mod sources;

pub use gdb::Gdb;

use crate::cartridges;
use anyhow::Result;
use axel8_machine::{Input, Machine, Status};
use axel8_play::CartridgeFile;
use axel8_profiler::{Profile, Program, Recording, backtrace, report};
use sources::Sources;

/// The cartridge's code, with whatever names and lines its file has.
pub fn program(file: &CartridgeFile) -> Program<'_> {
    Program::new(&file.cartridge, &file.elf)
}

/// The fault that stopped the machine, if one did, with its backtrace.
pub fn fault_report(file: &CartridgeFile, machine: &Machine) -> Option<String> {
    let Status::Faulted(fault) = machine.status() else { return None };
    let program = program(file);
    let mut parts = vec![fault.to_string()];
    parts.extend(report::stack_overflow(&program, machine));
    parts.push(backtrace(&program, machine));
    Some(parts.join("\n"))
}

/// The HTML page of a run, with those of the cartridge's source files that are at hand.
pub fn page(file: &CartridgeFile, recording: &mut Recording, profile: &Profile) -> String {
    let sources = Sources::of(cartridges::path_of(file));
    report::html(recording, profile, &|name| sources.read(name))
}

/// Plays from an `earlier` machine again, with one input for each frame, and gives that run's page.
pub fn profile_page(file: &CartridgeFile, earlier: Machine, inputs: &[Input]) -> Result<String> {
    let first = earlier.frames();
    let frames = first..first.saturating_add(inputs.len() as u64);
    let input_at = |frame: u64| inputs[(frame - first) as usize];
    let mut recording = Recording::run(program(file), earlier, frames, &input_at, &mut |_| {});
    let profile = recording.profile(file.title(), &[])?;
    Ok(page(file, &mut recording, &profile))
}
