//! The command line: one file for each command.

mod build;
mod convert;
mod disasm;
mod export;
mod fly;
mod info;
mod new;
mod profile;
mod run;
mod runner;
mod test;
mod upgrade;

use anyhow::Result;
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// A fantasy console: an 8-bit machine with 64 KB of RAM and a million cycles a frame.
///
/// With no command, it plays the built-in cartridge in a window.
#[derive(Debug, Parser)]
#[command(name = "axel8", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Run),
    Fly(fly::Fly),
    New(new::New),
    Upgrade(upgrade::Upgrade),
    Build(build::Build),
    Test(test::Test),
    Export(export::Export),
    Profile(profile::Profile),
    Disasm(disasm::Disasm),
    Info(info::Info),
    Runner(runner::Runner),
    Convert(convert::Convert),
}

impl Cli {
    pub fn execute(self) -> Result<ExitCode> {
        let Some(command) = self.command else { return run::play_built_in() };
        match command {
            Command::Run(command) => command.execute(),
            Command::Fly(command) => command.execute(),
            Command::New(command) => command.execute(),
            Command::Upgrade(command) => command.execute(),
            Command::Build(command) => command.execute(),
            Command::Test(command) => command.execute(),
            Command::Export(command) => command.execute(),
            Command::Profile(command) => command.execute(),
            Command::Disasm(command) => command.execute(),
            Command::Info(command) => command.execute(),
            Command::Runner(command) => command.execute(),
            Command::Convert(command) => command.execute(),
        }
    }
}
