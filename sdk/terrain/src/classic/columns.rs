//! What is kept of each column of the screen from one zone to the next.

use super::view::View;
use crate::FOCAL_LENGTH;
use crate::narrow::exact;
use crate::units::{FIXED, SINE};
use crate::upright;
use axel8_sdk::math::Fixed;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};

/// Columns from one scout to the next. More is faster, and misses wider slivers of distant ground.
pub const SCOUT_SPACING: usize = 4;
pub const SCOUTS: usize = SCREEN_WIDTH / SCOUT_SPACING + 1;

/// The column of a scout. The last is at the edge of the screen, as a ray of `wide` columns.
#[inline(always)]
pub fn scout_column(scout: usize, wide: usize) -> usize {
    (scout * SCOUT_SPACING).min(SCREEN_WIDTH - wide)
}

/// Some stretches in a row, by the depths at which the first and the last begin.
#[derive(Clone, Copy, Default)]
pub struct Stretches {
    pub first: u8,
    pub last: u8,
}

impl Stretches {
    pub const NONE: Self = Self { first: u8::MAX, last: 0 };

    /// These, the others, and any between.
    #[inline(always)]
    pub fn and(self, others: Self) -> Self {
        Self { first: self.first.min(others.first), last: self.last.max(others.last) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Column {
    /// Where its ray goes for each cell of depth, in the unit of sines.
    pub direction: [i16; 2],
    pub number: u8,
    /// The rows at its top that are still empty.
    pub rows_left: u8,
    /// Where the scouts have told it to look.
    pub wanted: Stretches,
}

pub type Columns = [Column; SCREEN_WIDTH];

/// Readies the columns for a picture.
#[inline(never)]
pub fn aim(columns: &mut Columns, view: &View) {
    /// Bits more than a `Fixed` has, as one column turns a ray very little.
    const FINER: u32 = 6;
    const TURN: Fixed = Fixed::from_ratio(1 << (FIXED + FINER), FOCAL_LENGTH.to_bits());
    let across = view.right * TURN;
    let mut ray = view.forward * (1 << FINER) - upright::half_width(across);
    let mut number = 0;
    for column in columns {
        let parts = [ray.x, ray.y].map(Fixed::to_bits);
        column.direction = parts.map(|part| exact(part >> (FIXED + FINER - SINE)) as i16);
        column.number = number as u8;
        column.rows_left = SCREEN_HEIGHT as u8;
        column.wanted = Stretches::NONE;
        ray += across;
        number = exact(number + 1);
    }
}
