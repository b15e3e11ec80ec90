//! The commands that look inside cartridges.

mod disasm;
mod info;
mod profile;

use anyhow::Result;
use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Profile(Box<profile::Profile>),
    Disasm(disasm::Disasm),
    Info(info::Info),
}

impl Command {
    pub fn execute(self) -> Result<ExitCode> {
        match self {
            Self::Profile(command) => command.execute(),
            Self::Disasm(command) => command.execute().map(|()| ExitCode::SUCCESS),
            Self::Info(command) => command.execute().map(|()| ExitCode::SUCCESS),
        }
    }
}
