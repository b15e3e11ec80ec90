//! `axel8 export`

use anyhow::{Result, bail};
use std::process::ExitCode;

/// Write a web page that plays a cartridge
#[derive(Debug, clap::Args)]
pub struct Export {}

impl Export {
    pub fn execute(self) -> Result<ExitCode> {
        bail!("this axel8 has no web runtime")
    }
}
