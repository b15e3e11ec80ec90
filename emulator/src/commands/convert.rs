//! `axel8 convert`, which a project's `axel8_assets::build()` calls.

use anyhow::Result;
use std::process::ExitCode;

/// Convert a project's assets, as its build script
#[derive(Debug, clap::Args)]
#[command(hide = true)]
pub struct Convert {}

impl Convert {
    pub fn execute(self) -> Result<ExitCode> {
        axel8_assets::build();
        Ok(ExitCode::SUCCESS)
    }
}
