//! Choosing one level of detail for a whole picture.
//!
//! Levels are spaced so that a typical view's cost grows in a straight line. How much dearer than
//! typical the last picture was, its *weight*, then says which level the next can afford. Detail falls
//! at once when it must, and rises a little at a time, so that nothing pops.

use super::schedule::{Profile, Report};
use crate::depth::Layout;
use crate::strips::Detail;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};

/// What a typical view of the whole screen costs at level 0, and what each level adds.
const LEAST_CYCLES: u32 = 230_000;
const LEVEL_CYCLES: u32 = 3_200;
/// The fractional bits of weights and sizes.
const SHARE: u32 = 8;
/// The weight that a view is taken to have when nothing is known of it. Few are heavier.
const UNKNOWN_WEIGHT: u32 = (5 << SHARE) / 4;
/// Pictures after a cut in which detail may jump. The eye has not yet settled either.
const SETTLING: u8 = 4;
/// Levels that detail may rise by in one picture.
const RISE: u8 = 2;
/// Pictures for which strips keep their width before they may grow narrower.
const PATIENCE: u8 = 45;
/// Levels to spare with which they need not wait.
const PLENTY: u8 = 40;

/// How the camera got from one picture to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    Flight,
    Cut,
}

#[derive(Debug)]
pub struct Governor {
    /// The level that the cartridge has asked for.
    pub held: Option<u8>,
    level: u8,
    weight: u32,
    /// How large this picture's layout is, against the whole screen upright.
    size: u32,
    /// What the last picture cost, or would have without hurrying.
    cycles: u32,
    /// The most by which pictures have lately cost more than expected.
    surprise: u32,
    /// The allowance that the level was chosen for.
    chosen_for: u32,
    settling: u8,
    /// Pictures since strips changed their width.
    steady: u8,
    pub(super) profile: Profile,
}

impl Governor {
    pub const NEW: Self = Self {
        held: None,
        level: 0,
        weight: UNKNOWN_WEIGHT,
        size: 0,
        cycles: 0,
        surprise: 0,
        chosen_for: 0,
        settling: SETTLING,
        steady: 0,
        profile: Profile::EVEN,
    };

    pub fn detail(&self) -> u8 {
        self.level
    }

    /// Chooses the level for a picture that may take `allowance` cycles.
    pub fn choose(&mut self, allowance: u32, layout: &Layout, motion: Motion) -> u8 {
        let allowance = allowance.min(1 << 22);
        let last_size = core::mem::replace(&mut self.size, size_of_layout(layout));
        if motion == Motion::Cut {
            self.weight = self.weight.max(UNKNOWN_WEIGHT);
            self.profile = Profile::EVEN;
            self.settling = SETTLING;
        }
        let is_still = motion == Motion::Still && self.size == last_size;
        if is_still && allowance > self.chosen_for + self.chosen_for / 4 {
            self.settling = SETTLING;
        }
        let affordable = self.affordable(allowance, is_still);
        let level = match self.held {
            Some(level) => level,
            None if self.settling > 0 => affordable,
            // A still camera gives a still picture, for as long as that fits.
            None if is_still && self.cycles <= allowance => return self.level,
            None if affordable < self.level || is_still => {
                affordable.min(self.level.saturating_sub(1))
            }
            None => self.raised_towards(affordable),
        };
        let keeps_width = Detail::strip_at(level) == Detail::strip_at(self.level);
        self.steady = if keeps_width { self.steady.saturating_add(1) } else { 0 };
        self.settling = self.settling.saturating_sub(1);
        self.chosen_for = allowance;
        self.level = level;
        level
    }

    /// The highest level that should fit, with a margin for what may have changed.
    fn affordable(&self, allowance: u32, is_still: bool) -> u8 {
        let margin = match is_still {
            true => allowance / 128,
            false => allowance / 64 + self.surprise.min(allowance / 16),
        };
        let typical = ((allowance - margin) << SHARE) / ((self.weight * self.size) >> SHARE).max(1);
        (typical.saturating_sub(LEAST_CYCLES) / LEVEL_CYCLES).min(u8::MAX.into()) as u8
    }

    fn raised_towards(&self, affordable: u8) -> u8 {
        let level = affordable.min(self.level.saturating_add(RISE));
        let keeps_width = Detail::strip_at(level) == Detail::strip_at(self.level);
        // Narrower strips must be likely to last, or the width would flicker to and fro.
        let spare = affordable - level;
        let would_last = (self.steady >= PATIENCE && spare >= 4 * RISE) || spare >= PLENTY;
        if keeps_width || would_last { level } else { self.level }
    }

    /// What the picture should cost.
    pub fn expected(&self) -> u32 {
        (self.typical(self.level) * self.weight) >> SHARE
    }

    /// Cycles that are nearly always enough for the least detail.
    pub fn least_allowance(&self) -> u32 {
        (self.typical(0) * self.weight.clamp(UNKNOWN_WEIGHT, 2 << SHARE)) >> SHARE
    }

    fn typical(&self, level: u8) -> u32 {
        ((LEAST_CYCLES + LEVEL_CYCLES * u32::from(level)) * self.size) >> SHARE
    }

    /// Learns from the picture that was drawn.
    pub fn learn(&mut self, report: Report) {
        let cycles = report.cycles.min(1 << 22);
        // A new width of strip is no surprise, and says nothing of the next picture.
        let is_new = self.settling > 0 || self.steady == 0;
        let surprise = if is_new { 0 } else { cycles.saturating_sub(self.expected()) };
        self.surprise = surprise.max(self.surprise - self.surprise / 16);
        let weight = (cycles << SHARE).div_ceil(self.typical(self.level).max(1));
        self.weight = weight.clamp(1, 8 << SHARE);
        self.cycles = cycles;
        self.profile = report.profile;
    }
}

/// Painting follows the area, and takes about three fifths of the time. Tracing follows the lines.
fn size_of_layout(layout: &Layout) -> u32 {
    let area = (layout.viewport.area() << SHARE) / (SCREEN_WIDTH * SCREEN_HEIGHT) as u32;
    let lines = ((layout.width as u32 + layout.reach() as u32) << SHARE) / SCREEN_WIDTH as u32;
    ((3 * area + 2 * lines) / 5).max(1 << (SHARE - 3))
}
