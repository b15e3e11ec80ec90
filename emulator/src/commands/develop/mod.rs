//! The commands that make cartridges.

mod build;
mod export;

use anyhow::Result;
use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Build(build::Build),
    Export(export::Export),
}

impl Command {
    pub fn execute(self) -> Result<ExitCode> {
        match self {
            Self::Build(command) => command.execute(),
            Self::Export(command) => command.execute(),
        }
    }
}
