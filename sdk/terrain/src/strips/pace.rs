//! Fitting a picture into its cycles.
//!
//! Detail follows the cost of the last picture, a little at a time, so that nothing pops. When the
//! view changes too suddenly for that, the last strips of one picture are drawn more cheaply.

use super::Layout;
use super::tables::{SKY, depth_code};
use axel8_sdk::clock;

/// The fineness of slices at the least detail.
pub const COARSEST: i32 = 16 * 6;
const MOST_DETAIL: i32 = 256;

/// How much work to put into a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// As much as the detail asks for.
    Full,
    /// Read one colour for two pixels.
    Less,
    /// Also use the fewest slices.
    Least,
    /// Stretch the strip before.
    Repeat,
}

/// The detail that has been affordable lately.
#[derive(Debug)]
pub struct Pace {
    /// How far it lies below [`MOST_DETAIL`], less half of that.
    detail: i32,
}

/// One picture's time.
pub struct Schedule {
    deadline: u32,
    /// Cycles that strips would have cost on top, at full effort.
    saved: u32,
}

impl Pace {
    pub const NEW: Self = Self { detail: 0 };

    fn level(&self) -> i32 {
        self.detail + MOST_DETAIL / 2
    }

    /// How many steps between slices make up their distance, at most.
    pub fn fineness(&self) -> i32 {
        16 * 8 + self.level() * 16 * 20 / MOST_DETAIL
    }

    /// The depth code under which one colour serves two pixels. At 69 cells, a cell is as wide.
    pub fn pairs_below(&self, effort: Effort) -> u8 {
        let cells = match self.level() {
            _ if effort != Effort::Full => return SKY,
            level @ 128.. => 64 - (level - 128) / 4,
            level @ 48.. => 64 + (128 - level) / 8,
            level => 74 + (48 - level) * 5,
        };
        depth_code(cells * 64)
    }

    pub fn schedule(&self, deadline: u32) -> Schedule {
        Schedule { deadline, saved: 0 }
    }

    /// Moves the detail towards what would have left a sixteenth of the time.
    pub fn learn(&mut self, schedule: &Schedule) {
        let aim = schedule.deadline - schedule.deadline / 16;
        let spare = aim.saturating_sub(schedule.saved) as i64 - i64::from(clock::cycles_used());
        let change = (spare >> 12).clamp(-32, 2) as i32;
        self.detail = (self.detail + change).clamp(-MOST_DETAIL / 2, MOST_DETAIL / 2);
    }
}

impl Schedule {
    /// The most that can be spent on a line, if those after it are to get their least.
    pub fn effort(&mut self, layout: &Layout, line: usize) -> Effort {
        let left = self.deadline.saturating_sub(clock::cycles_used());
        let lines = (layout.lines - line) as u32;
        let (effort, saved) = match left {
            _ if line == 0 => (Effort::Full, 0),
            left if left < 20_000 + lines * 5_000 => (Effort::Repeat, 16_000),
            left if left < 15_000 + lines * 13_000 => (Effort::Least, 8_000),
            left if left < 15_000 + lines * 17_000 => (Effort::Less, 4_000),
            _ => (Effort::Full, 0),
        };
        self.saved += saved;
        effort
    }
}
