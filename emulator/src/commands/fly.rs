//! `axel8 fly`

use anyhow::Result;
use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn execute(self) -> Result<ExitCode> {
        match self {}
    }
}
