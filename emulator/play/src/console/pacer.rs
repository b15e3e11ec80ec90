//! Keeps the machine at 60 frames a second, however often the host wakes it.

use axel8_sdk::spec::FRAMES_PER_SECOND;
use core::time::Duration;

/// How long a frame lasts.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND as u64);

/// The most frames that are made up at once. A longer delay is a stall, and its time is lost.
const MAX_FRAMES_BEHIND: u32 = 4;

/// What wakes a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waker {
    /// A timer, at the time that the console asks for.
    Timer,
    /// Each refresh of the display.
    Display,
}

#[derive(Debug)]
pub(super) struct Pacer {
    waker: Waker,
    /// When the next frame is due, while time runs.
    next: Option<Duration>,
}

impl Pacer {
    pub fn new(waker: Waker) -> Self {
        Self { waker, next: None }
    }

    /// How many frames have come due since the last call.
    pub fn take_frames(&mut self, now: Duration) -> u32 {
        let Some(next) = self.next.filter(|&next| now < next + FRAME * MAX_FRAMES_BEHIND) else {
            self.next = Some(now + self.first_interval());
            return 1;
        };
        let Some(behind) = now.checked_sub(next) else { return 0 };
        let frames = (behind.as_nanos() / FRAME.as_nanos()) as u32 + 1;
        self.next = Some(next + FRAME * frames);
        frames
    }

    /// Frames that fall due midway between refreshes are not doubled or dropped by their jitter.
    fn first_interval(&self) -> Duration {
        match self.waker {
            Waker::Timer => FRAME,
            Waker::Display => FRAME / 2,
        }
    }

    /// Lets time pass with no frames owed for it.
    pub fn stop(&mut self) {
        self.next = None;
    }

    pub fn next_frame(&self) -> Option<Duration> {
        self.next
    }
}
