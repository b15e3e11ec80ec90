//! Fitting a picture into its cycles.
//!
//! Detail follows the cost of the last picture, a little at a time, so that nothing pops. When the
//! view changes too suddenly for that, the last strips of one picture are drawn more cheaply.

use super::paint::Grain;
use super::tables::{SKY, depth_code};
use super::{Layout, STRIP};
use axel8_sdk::clock;
use axel8_sdk::spec::CYCLES_PER_FRAME;

/// The range of detail. A step costs about 2,500 cycles.
const DETAIL: (i32, i32) = (-112, 144);
/// The fineness of slices when time is short.
const COARSEST: i32 = 16 * 8;

/// What is given up, as time runs short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Nothing.
    Full,
    /// Slices are coarse, and colours are read for pairs of pixels.
    Less,
    /// A strip has one colour a row.
    Least,
    /// A strip repeats the one before.
    Repeat,
}

/// Each effort, and what the next one down may cost: cycles a line, and cycles a row.
const FALLBACKS: [(Effort, u32, u32); 3] =
    [(Effort::Full, 4_500, 110), (Effort::Less, 4_500, 75), (Effort::Least, 1_500, 64)];

/// The detail that has been affordable lately.
#[derive(Debug)]
pub struct Pace {
    /// Within [`DETAIL`]. Most views fit in a frame at 0.
    detail: i32,
    /// Whether a picture of this place has been shown, so that a big change would be seen as a pop.
    is_settled: bool,
}

impl Pace {
    pub const NEW: Self = Self { detail: 0, is_settled: false };

    /// Forgets the last picture, as this one is of another place.
    pub fn cut(&mut self) {
        *self = Self { detail: self.detail.min(0), is_settled: false };
    }

    /// How finely to cut slices: see `Fan::cut`.
    pub fn fineness(&self, effort: Effort) -> i32 {
        if effort == Effort::Full { COARSEST + (self.detail - DETAIL.0) * 5 / 4 } else { COARSEST }
    }

    /// How finely to read colours. A cell is two pixels wide at a depth of 69, and far colours
    /// are blurred, so pairs lose little until the detail is very low.
    pub fn grain(&self, effort: Effort) -> Grain {
        let cells = match self.detail {
            detail @ 0.. => 72 - detail / 2,
            detail => 72 - 2 * detail,
        };
        let pairs_below = if effort == Effort::Full { depth_code(cells * 64) } else { SKY };
        Grain { pairs_below, is_flat: effort == Effort::Least }
    }

    /// Moves the detail towards what would have left a fortieth of the time. Only detail below 0
    /// is worth more than a frame.
    pub fn learn(&mut self, schedule: &Schedule) {
        let cost = clock::cycles_used().saturating_add(schedule.saved).min(1 << 30) as i32;
        let is_settled = core::mem::replace(&mut self.is_settled, true);
        let detail_for = |cycles: u32| {
            let spare = (cycles - cycles / 40).min(1 << 30) as i32 - cost;
            // A little to spare changes nothing, so that a still camera gives a still picture.
            self.detail
                + match spare {
                    ..0 => (spare / 3_000 - 1).max(-64),
                    _ if is_settled => ((spare - schedule.edge_cycles).max(0) >> 14).min(3),
                    _ => (spare >> 12).min(64),
                }
        };
        let wanted = detail_for(CYCLES_PER_FRAME).max(0);
        self.detail = detail_for(schedule.deadline).min(wanted).clamp(DETAIL.0, DETAIL.1);
    }
}

/// One picture's time.
pub struct Schedule {
    deadline: u32,
    lines_left: u32,
    rows_left: u32,
    /// When the last line began.
    began: Option<u32>,
    /// What a line is expected to cost at full effort.
    line_cycles: u32,
    /// About what full effort would have cost on top.
    saved: u32,
    /// What one more strip would cost, if turning could add one at the screen's edge.
    edge_cycles: i32,
}

impl Schedule {
    pub fn new(deadline: u32, layout: &Layout) -> Self {
        let edge_cycles = if layout.phase == 0 { 24_000 } else { 0 };
        let rows_left = (layout.height * (layout.width / STRIP + 1)
            + layout.height * usize::from(layout.phase > 0)) as u32;
        Self {
            deadline,
            lines_left: layout.lines as u32,
            rows_left,
            began: None,
            line_cycles: 0,
            saved: 0,
            edge_cycles,
        }
    }

    /// The most to spend on the next line, which has `rows`, so that those after it can get by on less.
    #[inline(always)]
    pub fn effort(&mut self, rows: usize) -> Effort {
        let now = clock::cycles_used();
        self.lines_left -= 1;
        self.rows_left = self.rows_left.saturating_sub(rows as u32);
        let Some(began) = self.began.replace(now) else { return Effort::Full };
        // Lines cost much as their neighbours do, and half as much again is nearly always enough.
        // Once effort has been cut, a cheap line says nothing of what a full one would cost.
        let floor = if self.saved > 0 { self.line_cycles } else { 16_000 };
        self.line_cycles = (now - began).max(floor).min(64_000);
        let (left, mut this_line) = (self.deadline.saturating_sub(now), self.line_cycles * 3 / 2);
        for (effort, line, row) in FALLBACKS {
            if left >= this_line + self.lines_left * line + self.rows_left * row {
                return effort;
            }
            self.saved += 3_000;
            this_line = (this_line * 3 / 4).max(32_000);
        }
        Effort::Repeat
    }
}
