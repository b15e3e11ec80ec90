//! Places on the map, with arithmetic that stays narrow.

use crate::narrow::{exact, scale};
use crate::units::PLACE;
use crate::world::CELLS;

/// A place on the map, or a way across it. Stored in 16 bits, it is a place within a page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place<T = i32> {
    pub x: T,
    pub y: T,
}

impl Place<i16> {
    #[inline(always)]
    pub fn load(&self) -> Place {
        Place { x: exact(self.x.into()), y: exact(self.y.into()) }
    }
}

impl Place {
    pub const ZERO: Self = Self { x: 0, y: 0 };
    /// From a cell's corner to its centre.
    pub const HALF_CELL: Self = Self { x: 1 << (PLACE - 1), y: 1 << (PLACE - 1) };

    #[inline(always)]
    pub fn within_page(self) -> Place<i16> {
        Place { x: self.x as i16, y: self.y as i16 }
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self { x: exact(change(self.x)), y: exact(change(self.y)) }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: exact(self.x.wrapping_add(other.x)), y: exact(self.y.wrapping_add(other.y)) }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { x: exact(self.x.wrapping_sub(other.x)), y: exact(self.y.wrapping_sub(other.y)) }
    }

    /// The shortest way to `other`, over a page's edge if need be.
    #[inline(always)]
    pub fn way_to(self, other: Self) -> Self {
        Self { x: other.x - self.x, y: other.y - self.y }.map(|part| (part as i16).into())
    }

    /// `self * factor >> shift`.
    #[inline(always)]
    pub fn scaled(self, factor: i32, shift: u32) -> Self {
        Self { x: scale(self.x, factor, shift), y: scale(self.y, factor, shift) }
    }

    /// One of `PARTS` equal parts.
    #[inline(always)]
    pub fn over<const PARTS: usize>(self) -> Self {
        match PARTS.is_power_of_two() {
            true => self.map(|part| part >> PARTS.ilog2()),
            false => self.scaled(exact((256 + PARTS as i32 / 2) / PARTS as i32), 8),
        }
    }

    /// The column and the row of its cell.
    #[inline(always)]
    pub fn cells(self) -> Self {
        self.map(|part| part >> PLACE)
    }

    /// The index of its cell within a page.
    #[inline(always)]
    pub fn cell(self) -> usize {
        let cell = exact(self.y & 0xFF00 | exact(self.x >> PLACE) & 0xFF) as usize;
        // SAFETY: the masks leave 16 bits.
        unsafe { core::hint::assert_unchecked(cell < CELLS) };
        cell
    }

    /// Blends the heights of its cell and of those to the east, south and south-east.
    #[inline(always)]
    pub fn blend(self, [a, b, c, d]: [i32; 4]) -> i32 {
        let share = self.map(|part| part & ((1 << PLACE) - 1));
        let north = (a << PLACE) + (b - a) * share.x;
        let south = (c << PLACE) + (d - c) * share.x;
        north + scale(south - north, share.y, PLACE)
    }
}
