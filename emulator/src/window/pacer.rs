//! Keeps the machine at 60 frames a second, however often the host wakes it.

use axel8_sdk::spec::FRAMES_PER_SECOND;
use std::time::{Duration, Instant};

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);

/// The most frames that are made up at once. A longer delay is a stall, and its time is lost.
const MAX_FRAMES_BEHIND: u32 = 4;

#[derive(Debug, Default)]
pub struct Pacer {
    /// When the next frame is due, while time runs.
    next: Option<Instant>,
}

impl Pacer {
    /// How many frames have come due since the last call.
    pub fn take_frames(&mut self, now: Instant) -> u32 {
        let next = self.next.filter(|&next| now < next + FRAME * MAX_FRAMES_BEHIND).unwrap_or(now);
        let Some(behind) = now.checked_duration_since(next) else { return 0 };
        let frames = (behind.as_nanos() / FRAME.as_nanos()) as u32 + 1;
        self.next = Some(next + FRAME * frames);
        frames
    }

    /// Lets time pass with no frames owed for it.
    pub fn stop(&mut self) {
        self.next = None;
    }

    pub fn next_frame(&self) -> Option<Instant> {
        self.next
    }
}
