//! Frames and pictures.
//!
//! A picture of `c` cycles occupies max(rate, ceil(c / budget)) frames. An instruction belongs to
//! the frame that it starts in, and its excess carries over.

use crate::Picture;
use axel8_sdk::spec::CYCLES_PER_FRAME;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Timing {
    /// Frames that have ended since reset.
    pub frame: u64,
    /// Pictures that the display has taken.
    pub pictures: u64,
    /// Cycles spent on this picture.
    pub cycles: u64,
    /// Frames that have ended during this picture.
    frames_spent: u64,
    /// Whether this picture is finished, and the CPU asleep.
    pub presented: bool,
    pub rate: u8,
    pub next_rate: u8,
    pub last_cycles: u64,
    pub last_frames_late: u64,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            frame: 0,
            pictures: 0,
            cycles: 0,
            frames_spent: 0,
            presented: false,
            rate: 1,
            next_rate: 1,
            last_cycles: 0,
            last_frames_late: 0,
        }
    }
}

const BUDGET: u64 = CYCLES_PER_FRAME as u64;

impl Timing {
    /// Whether the coming frame is the first of a picture.
    pub fn starts_picture(&self) -> bool {
        self.frames_spent == 0
    }

    /// The picture's cycle count at which this frame ends.
    pub fn frame_limit(&self) -> u64 {
        let end = self.frames_spent.saturating_add(1).saturating_mul(BUDGET);
        // Only a damaged state could be more than a budget from the end, or near the largest count.
        end.min(self.cycles.saturating_add(BUDGET)).min(i64::MAX as u64)
    }

    /// Ends a frame, and gives the picture if this was its last.
    pub fn end_frame(&mut self) -> Option<Picture> {
        self.frame = self.frame.wrapping_add(1);
        self.frames_spent = self.frames_spent.saturating_add(1);
        let cycles = self.cycles;
        let rate = self.rate;
        let frames = cycles.div_ceil(BUDGET).max(rate.into());
        if !self.presented || self.frames_spent < frames {
            return None;
        }
        let number = self.pictures;
        self.last_frames_late = if number == 0 { 0 } else { frames - u64::from(rate) };
        self.last_cycles = cycles;
        self.pictures = number.wrapping_add(1);
        self.cycles = 0;
        self.frames_spent = 0;
        self.presented = false;
        self.rate = self.next_rate;
        Some(Picture { number, cycles, frames, rate, late: self.last_frames_late > 0 })
    }
}
