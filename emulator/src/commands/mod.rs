//! The command line: one file for each command.

mod build;
mod convert;
mod disasm;
mod export;
mod fly;
pub mod game;
mod info;
mod new;
mod open;
mod profile;
mod run;
mod runner;
mod test;
mod upgrade;

use anyhow::Result;
use clap::{Parser, Subcommand, error::ErrorKind};
use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

/// A fantasy console: an 8-bit machine with 64 KB of RAM and a million cycles a frame.
///
/// With no command, it plays the built-in cartridge in a window. With a file in place of a command,
/// it plays that: a cartridge, a project, a save state or a height map.
#[derive(Debug, Parser)]
#[command(name = "axel8", version, override_usage = "axel8 [COMMAND]\n       axel8 FILE [OPTIONS]")]
struct Cli {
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

/// Does what the command line says.
pub fn execute() -> Result<ExitCode> {
    match Cli::try_parse() {
        Ok(Cli { command: Some(command) }) => command.execute(),
        Ok(Cli { command: None }) => run::play_built_in(),
        Err(error) if error.kind() == ErrorKind::InvalidSubcommand && starts_with_a_path() => {
            open::Open::parse().execute()
        }
        Err(error) => error.exit(),
    }
}

/// A bare word that names no file is more likely a mistyped command.
fn starts_with_a_path() -> bool {
    env::args_os().nth(1).map(PathBuf::from).is_some_and(|path| {
        path.exists() || path.extension().is_some() || path.components().count() > 1
    })
}

impl Command {
    fn execute(self) -> Result<ExitCode> {
        match self {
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
