//! `axel8 run`

use crate::headless::{self, HeadlessOptions};
use crate::launch::{BootOptions, Launch, Source};
use anyhow::{Context, Result};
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
    /// Stop after this many frames, of 1/60 s each
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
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
        let frames = self.frames.or(launch.script.as_ref().and_then(|script| script.frames));
        let frames = frames.context("say when to stop, with --frames N")?;
        headless::run(&launch, frames, &self.headless)
    }
}
