//! Keeping one picture to its deadline, when the view has changed more than the governor allowed for.
//!
//! The last picture says how the cost is spread from line to line. A strip is hurried as soon as the
//! rest would not fit, so the loss is shared out over the picture and does not pile up at its end.

use super::Governor;
use crate::depth::Layout;
use axel8_sdk::clock;
use axel8_sdk::math::Angle;

/// The parts of a picture whose costs are remembered.
const PARTS: usize = 8;
/// The fractional bits of progress through one part.
const PROGRESS: u32 = 12;
/// Cycles by which the deadline may be passed before strips are given up altogether.
const GRACE: u32 = 6_000;
/// Cycles by which it may be passed if the next line is as dear as any so far.
const OVERRUN: u32 = 18_000;

/// What is given up, as time runs short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Nothing.
    Full,
    /// The strip is painted in its largest blocks, which saves about an eighth.
    Hurried,
    /// The strip repeats the edge of the one before.
    Repeat,
}

/// The 256ths of a picture's cost that are still to come at the start of each part, and at its end.
#[derive(Clone, Copy, Debug)]
pub struct Profile([u8; PARTS + 1]);

impl Profile {
    pub const EVEN: Self = Self([255, 224, 192, 160, 128, 96, 64, 32, 0]);

    fn left_at(&self, progress: u32) -> u32 {
        let part = (progress >> PROGRESS) as usize;
        let Some(&[from, to]) = self.0[part.min(PARTS)..].first_chunk() else { return 0 };
        let fallen = u32::from(from.saturating_sub(to)) * (progress & ((1 << PROGRESS) - 1));
        u32::from(from) - (fallen >> PROGRESS)
    }
}

/// What a picture cost, or would have without hurrying, and how that was spread.
pub struct Report {
    pub cycles: u32,
    pub profile: Profile,
}

/// One picture's time.
pub struct Schedule {
    began: u32,
    deadline: u32,
    profile: Profile,
    /// A 256th of what the lines should cost.
    unit: u32,
    /// How far through the lines it is, in parts, and what a row adds to that.
    progress: u32,
    progress_by_row: u32,
    /// What it costs to repeat a row.
    repeat_cycles: u32,
    rows_left: u32,
    /// When the line being drawn began, and what the one before would have cost in full.
    line_began: u32,
    line_cycles: u32,
    dearest_line: u32,
    /// What the lines so far would have cost in full, and that at the start of each part.
    full_cycles: u32,
    marks: [u32; PARTS + 1],
    saved: u32,
    last_effort: Effort,
}

impl Schedule {
    /// The schedule of a picture that `began` then, and whose first line begins now.
    pub fn new(governor: &Governor, layout: &Layout, began: u32, allowance: u32) -> Self {
        let now = clock::cycles_used();
        let rows = match layout.tilt {
            Angle::ZERO => layout.height * layout.lines,
            _ => layout.height * (layout.width + 2 * layout.strip - 1) / layout.strip,
        } as u32;
        let allowance = match governor.held {
            Some(_) => u32::MAX,
            None => allowance.max(governor.least_allowance()),
        };
        Self {
            began,
            deadline: began.saturating_add(allowance),
            profile: governor.profile,
            unit: governor.expected().min(allowance).saturating_sub(now - began) >> 8,
            progress: 0,
            progress_by_row: ((PARTS as u32) << PROGRESS).div_ceil(rows.max(1)),
            repeat_cycles: 76 + 2 * layout.strip as u32,
            rows_left: rows,
            line_began: now,
            line_cycles: 0,
            dearest_line: 0,
            full_cycles: 0,
            marks: [0; _],
            saved: 0,
            last_effort: Effort::Full,
        }
    }

    /// The most to spend on the next line.
    pub fn effort(&self) -> Effort {
        let left = self.deadline.saturating_add(GRACE).saturating_sub(self.line_began);
        let expected = self.unit * self.profile.left_at(self.progress);
        let next_line =
            (self.line_cycles * 3 / 4).max(self.dearest_line.saturating_sub(OVERRUN - GRACE));
        let is_last_chance = left < next_line + self.rows_left * self.repeat_cycles;
        let is_far_behind = left < expected - expected / 5 && self.last_effort != Effort::Repeat;
        if is_last_chance || is_far_behind {
            Effort::Repeat
        } else if left < expected {
            Effort::Hurried
        } else {
            Effort::Full
        }
    }

    /// Notes that a line of so many `rows` is done.
    pub fn advance(&mut self, rows: usize, effort: Effort) {
        let now = clock::cycles_used();
        let cycles = now - core::mem::replace(&mut self.line_began, now);
        let in_full = match effort {
            Effort::Full => cycles,
            Effort::Hurried => cycles + cycles / 7,
            Effort::Repeat => self.line_cycles.max(cycles),
        };
        self.saved += in_full - cycles;
        self.line_cycles = in_full;
        self.dearest_line = self.dearest_line.max(in_full);
        self.last_effort = effort;
        self.rows_left = self.rows_left.saturating_sub(rows as u32);
        let gain = rows as u32 * self.progress_by_row;
        let first_part = (self.progress >> PROGRESS) as usize + 1;
        let last_part = ((self.progress + gain) >> PROGRESS) as usize;
        for part in first_part..=last_part.min(PARTS) {
            let to_part = ((part as u32) << PROGRESS) - self.progress;
            self.marks[part] =
                self.full_cycles + in_full / gain * to_part + in_full % gain * to_part / gain;
        }
        self.progress += gain;
        self.full_cycles += in_full;
    }

    pub fn finish(self) -> Report {
        let unit = self.full_cycles / 255 + 1;
        let mut profile = Profile(self.marks.map(|mark| ((self.full_cycles - mark) / unit) as u8));
        profile.0[PARTS] = 0;
        Report { cycles: self.line_began - self.began + self.saved, profile }
    }
}
