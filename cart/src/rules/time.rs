//! Race times.

use axel8_sdk::spec::FRAMES_PER_SECOND;
use core::fmt::{self, Display};

/// A time in frames, so that it is the same at any rate of pictures. It stops at 18 minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u16);

impl Time {
    /// A whole number of seconds.
    pub const fn seconds(seconds: u16) -> Self {
        Self(seconds * FRAMES_PER_SECOND as u16)
    }

    /// Lets time pass.
    pub fn add(&mut self, more: Self) {
        self.0 = self.0.saturating_add(more.0);
    }

    /// The time so many frames earlier.
    pub fn less(self, frames: u16) -> Self {
        Self(self.0.saturating_sub(frames))
    }
}

/// Seconds and hundredths: `71.25`.
impl Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = u32::from(self.0) * 100 / FRAMES_PER_SECOND;
        write!(formatter, "{}.{:02}", hundredths / 100, hundredths % 100)
    }
}

/// A time beside the record's.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// This run's.
    pub time: Time,
    /// The record's.
    pub record: Time,
}

impl Split {
    /// Whether this run is the quicker.
    pub fn is_ahead(self) -> bool {
        self.time < self.record
    }
}

/// The difference: `-0.35` when ahead.
impl Display for Split {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.is_ahead() { '-' } else { '+' };
        write!(formatter, "{sign}{}", Time(self.time.0.abs_diff(self.record.0)))
    }
}
