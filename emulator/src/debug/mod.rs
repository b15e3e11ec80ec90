//! Debugging: gdb, reports of faults, and profiles of what has just been played.

mod gdb;
mod sources;

pub use gdb::Gdb;

use crate::{cartridges, terminal};
use anyhow::Result;
use axel8_machine::{Input, Machine, Status};
use axel8_play::CartridgeFile;
use axel8_profiler::report::{self, Baseline, PageParts};
use axel8_profiler::{Profile, Program, Recording, backtrace};
use sources::Sources;

/// What the author should know before sharing a page.
pub const PAGE_CONTENTS: &str = "the cartridge, its source, its save and the run's input";

const REPLAYER: &[u8] = include_bytes!("../../built/profiler.wasm");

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
pub fn page(
    file: &CartridgeFile,
    recording: &mut Recording,
    profile: &Profile,
    baseline: Option<&Baseline>,
) -> String {
    let sources = Sources::of(cartridges::path_of(file));
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    let parts = PageParts {
        replayer: REPLAYER,
        bare_elf: &crate::export::bare_elf(file, None),
        data: file.data.as_deref(),
        private_folders: &Vec::from_iter(home.map(|home| home.join("").display().to_string())),
        read_source: &|name| sources.read(name),
        baseline,
    };
    report::html(recording, profile, &parts)
}

/// Plays from an `earlier` machine again, with one input for each frame, and gives that run's page.
pub fn profile_page(file: &CartridgeFile, earlier: Machine, inputs: &[Input]) -> Result<String> {
    let first = earlier.frames();
    let frames = first..first.saturating_add(inputs.len() as u64);
    let input_at = |frame: u64| inputs[(frame - first) as usize];
    let mut recording = Recording::run(program(file), earlier, frames, &input_at, &mut |_| {});
    let profile = recording.profile(file.title(), &[])?;
    terminal::report(format_args!("the profile's page holds {PAGE_CONTENTS}"));
    Ok(page(file, &mut recording, &profile, None))
}
