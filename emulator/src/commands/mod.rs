//! The command line: one file for each command.

mod develop;
mod fly;
mod inspect;
mod run;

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
    #[command(flatten)]
    Fly(fly::Command),
    #[command(flatten)]
    Develop(develop::Command),
    #[command(flatten)]
    Inspect(inspect::Command),
}

impl Cli {
    pub fn execute(self) -> Result<ExitCode> {
        let Some(command) = self.command else { return run::play_built_in() };
        match command {
            Command::Run(command) => command.execute(),
            Command::Fly(command) => command.execute(),
            Command::Develop(command) => command.execute(),
            Command::Inspect(command) => command.execute(),
        }
    }
}
