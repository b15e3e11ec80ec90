//! `axel8 run`

use crate::headless::{self, HeadlessOptions};
use crate::launch::{BootOptions, Launch, Source};
use anyhow::Result;
use std::process::ExitCode;

/// Play a cartridge, in a window or headless
#[derive(Debug, Default, clap::Args)]
pub struct Run {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    options: RunOptions,
}

/// The options of every command that plays a cartridge.
#[derive(Debug, Default, clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub boot: BootOptions,
    #[command(flatten)]
    headless: HeadlessOptions,
}

impl Run {
    pub fn execute(self) -> Result<ExitCode> {
        let launch = self.source.launch(&self.options.boot)?;
        self.options.play(launch)
    }
}

impl RunOptions {
    pub fn play(self, launch: Launch) -> Result<ExitCode> {
        headless::run(&launch, &self.headless)
    }
}
