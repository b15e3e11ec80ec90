//! `axel8 FILE`, which is what "Open with" runs.

use super::run::RunOptions;
use crate::{cartridges, workbench};
use anyhow::Result;
use axel8_desktop::files::is_state;
use std::path::PathBuf;
use std::process::ExitCode;

/// Play a cartridge, a project, a save state or a height map
#[derive(Debug, clap::Parser)]
#[command(name = "axel8")]
pub struct Open {
    /// What to play
    file: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

impl Open {
    pub fn execute(mut self) -> Result<ExitCode> {
        if is_state(&self.file) {
            self.options.state = Some(self.file);
            return self.options.prepare(&[])?.play(cartridges::open(None, None)?);
        }
        self.options.prepare(&[Some(&self.file)])?.play(workbench::open(&self.file)?)
    }
}
