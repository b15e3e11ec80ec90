//! What comes out of a frame.

use alloc::vec::Vec;
use axel8_sdk::spec::sound::SAMPLES_PER_FRAME;

/// What one frame produced. The pixels are in [`Machine::display`](crate::Machine::display).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The picture that the display took at the end of this frame, if one was ready.
    pub picture: Option<Picture>,
    /// Left and right, at 48 kHz.
    pub samples: [[i16; 2]; SAMPLES_PER_FRAME],
    /// The bytes written to the log.
    pub log: Vec<u8>,
    /// The zones entered and left, in order.
    pub zones: Vec<ZoneEvent>,
}

impl Default for Frame {
    fn default() -> Self {
        let samples = [[0; 2]; SAMPLES_PER_FRAME];
        Self { picture: None, samples, log: Vec::new(), zones: Vec::new() }
    }
}

/// A finished picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// How many came before it. Picture 0 is start-up.
    pub number: u64,
    /// What it cost, the write to `PRESENT` included.
    pub cycles: u64,
    /// How many frames it occupied.
    pub frames: u64,
    /// How many frames it was allowed.
    pub rate: u8,
    /// Whether it occupied more than that. Start-up is never late.
    pub late: bool,
}

/// The cartridge entered or left a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneEvent {
    /// On entering, the address of the zone's name, for [`Machine::text_at`](crate::Machine::text_at).
    pub entered: Option<u32>,
    /// Cycles spent on the picture before the write.
    pub cycles: u64,
}
