//! The author's tools, which the command line lends to a play. This crate knows no compiler or
//! profiler.

use anyhow::Result;
use axel8_play::{CartridgeFile, Clip, Moment};
use std::path::Path;

/// What can be asked about a cartridge.
#[derive(Clone, Copy, Debug)]
pub struct Workbench {
    /// Makes a cartridge of a file or folder that was dropped on the window.
    pub open: fn(&Path) -> Result<CartridgeFile>,
    /// Why a machine has faulted or is stuck, with the lines that it is at.
    pub explain: fn(&Moment) -> String,
    /// The profiler's page about a stretch of a play.
    pub profile: fn(&CartridgeFile, Clip) -> Result<String>,
}

/// Follows a cartridge's files as they are edited.
pub trait Watch: Send {
    /// The next piece of news, if there is one. It never waits.
    fn poll(&self) -> Option<Change>;
}

/// News of a watched cartridge.
#[derive(Debug)]
pub enum Change {
    /// Files have changed. `Failed`, `Loaded` or `Same` follows.
    Building,
    /// The old cartridge should go on. The reason is already on the terminal.
    Failed(String),
    /// The change made no difference to the cartridge.
    Same,
    /// Here is the new build.
    Loaded(CartridgeFile),
}
