//! Input scripts and replays: what the player does, by frame.

mod format;
mod names;

use crate::CartridgeFile;
use alloc::{string::String, vec::Vec};
use axel8_machine::{Input, Machine, Parameter, SaveMemory};

/// The most frames of a recording in which the input may change.
pub const MAX_CHANGES: usize = 250_000;
/// The largest script. It has room for [`MAX_CHANGES`] that each name every button of every pad.
pub const MAX_BYTES: u64 = 176 << 20;

/// The inputs of a play. A recording also has everything else that decided the play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// The [digest](CartridgeFile::digest) of the cartridge that was played.
    pub cartridge: Option<String>,
    /// The boot parameter.
    pub parameter: Option<Parameter>,
    /// Save memory at reset.
    pub save: Option<SaveMemory>,
    /// How long the play lasted. Nothing is held after that.
    pub frames: Option<u64>,
    /// The input from each of some frames on, in order.
    changes: Vec<(u64, Input)>,
}

impl Script {
    /// An empty recording of a machine at reset.
    pub fn start(file: &CartridgeFile, machine: &Machine) -> Self {
        Self {
            cartridge: Some(file.digest()),
            parameter: Some(machine.parameter().clone()),
            save: Some(*machine.save_memory()),
            frames: Some(0),
            changes: Vec::new(),
        }
    }

    /// What is held during a frame.
    pub fn input_at(&self, frame: u64) -> Input {
        let past = &self.changes[..self.changes.partition_point(|&(from, _)| from <= frame)];
        let latest = past.last().map(|&(_, input)| input).unwrap_or_default();
        match self.frames {
            Some(end) if frame >= end => Input { devices: latest.devices, ..Input::default() },
            _ => latest,
        }
    }

    /// The first frame about which the script has nothing new to say.
    pub fn end(&self) -> u64 {
        let after_last = || self.changes.last().map_or(0, |&(frame, _)| frame.saturating_add(1));
        self.frames.unwrap_or_else(after_last)
    }

    /// Makes `frame` the last of the recording.
    pub fn record(&mut self, frame: u64, input: Input) {
        self.truncate(frame);
        if self.changes.last().map(|&(_, held)| held).unwrap_or_default() != input {
            self.changes.push((frame, input));
        }
        self.frames = Some(frame.saturating_add(1));
    }

    /// Forgets everything from `frame` on.
    pub fn truncate(&mut self, frame: u64) {
        self.changes.truncate(self.changes.partition_point(|&(from, _)| from < frame));
        self.frames = Some(frame);
    }

    /// Whether a longer recording might be too big a file to read again.
    pub fn is_full(&self) -> bool {
        self.changes.len() >= MAX_CHANGES
    }
}
