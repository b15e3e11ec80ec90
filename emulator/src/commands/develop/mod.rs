//! The commands that make cartridges.

mod build;
mod export;
mod new;
mod runner;
mod test;

use anyhow::Result;
use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    New(new::New),
    Build(build::Build),
    Test(test::Test),
    Export(export::Export),
    Runner(runner::Runner),
}

impl Command {
    pub fn execute(self) -> Result<ExitCode> {
        match self {
            Self::New(command) => command.execute(),
            Self::Build(command) => command.execute(),
            Self::Test(command) => command.execute(),
            Self::Export(command) => command.execute(),
            Self::Runner(command) => command.execute(),
        }
    }
}
