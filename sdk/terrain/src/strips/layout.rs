//! How lines and strips lie on the screen, for a given roll.

use super::MAX_ROWS;
use axel8_sdk::math::Angle;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use core::ops::Range;

/// Pixels from one line to the next. Fewer would follow outlines better, and leave time for fewer slices.
pub const STRIP: usize = 5;

/// [`Layout::same_surface`] without a tilt: a fifth of the depth.
pub const SAME_SURFACE: u8 = 7;

/// The screen, turned by quarters until the world's up is within 45 degrees of its up.
#[derive(Debug)]
pub struct Layout {
    /// The quarter turns of the roll.
    pub quarters: u8,
    /// The rest of the roll.
    pub tilt: Angle,
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Lines. The first lies just off the screen, and only starts the second's strip.
    pub lines: usize,
    /// Pixels by which all lines lie further left.
    pub phase: usize,
    /// Depth codes further apart than this, on neighbouring lines, belong to different surfaces.
    pub same_surface: u8,
    /// For each row, where along it the first line's strip starts.
    pub starts: [i16; MAX_ROWS],
}

impl Layout {
    pub const EMPTY: Self = Self {
        quarters: 0,
        tilt: Angle::ZERO,
        width: 0,
        height: 0,
        lines: 0,
        phase: 0,
        same_surface: 0,
        starts: [0; _],
    };

    /// The layout for a roll, once turning has moved the scenery `turned` 1/256 pixels to the left.
    ///
    /// Lines move with the scenery, so that they keep meeting the same parts of it.
    pub fn new(roll: Angle, turned: i32) -> Self {
        let quarters = roll.0.wrapping_add(Angle::QUARTER.0 / 2) / Angle::QUARTER.0;
        let tilt = roll - Angle(quarters * Angle::QUARTER.0);
        let (width, height) = match quarters % 2 {
            0 => (SCREEN_WIDTH, SCREEN_HEIGHT),
            _ => (SCREEN_HEIGHT, SCREEN_WIDTH),
        };
        let phase = (turned >> 8).rem_euclid(STRIP as i32) as usize;
        // Along a row that leans, even level ground changes its depth.
        let same_surface = SAME_SURFACE + (tilt.signed().abs() >> 10) as u8;
        let quarters = quarters as u8;
        let mut layout = Self { quarters, tilt, width, height, phase, same_surface, ..Self::EMPTY };
        let (slope, reach) = layout.shear();
        let mut shift = (slope * (height as i32 - 1)) / 2 + (1 << 13);
        for start in &mut layout.starts[..height] {
            *start = ((shift >> 14) - reach - (STRIP + phase) as i32) as i16;
            shift -= slope;
        }
        layout.lines = (width + phase + 2 * reach as usize).div_ceil(STRIP) + 1;
        layout
    }

    /// How far lines lean left in one row, in 1/16,384 pixel, and from the middle to an end, in pixels.
    fn shear(&self) -> (i32, i32) {
        let slope = (self.tilt.sin().to_bits() << 14) / self.tilt.cos().to_bits();
        (slope, (slope.abs() * (self.height as i32 - 1) / 2 + (1 << 13)) >> 14)
    }

    /// Half pixels from the middle of the screen to the first line, along the middle row.
    pub fn first_line(&self) -> i32 {
        -2 * self.shear().1 - 1 - (self.width + 2 * self.phase) as i32
    }

    /// The rows in which a strip on either side of a line has pixels on the screen.
    pub fn rows(&self, line: usize) -> Range<usize> {
        if self.tilt == Angle::ZERO {
            return 0..self.height;
        }
        let starts = &self.starts[..self.height];
        let first = -((line * STRIP) as i16);
        let (least, beyond) = (first - 2 * STRIP as i16 + 1, first + self.width as i16);
        if self.tilt.signed() > 0 {
            starts.partition_point(|&at| at >= beyond)..starts.partition_point(|&at| at >= least)
        } else {
            starts.partition_point(|&at| at < least)..starts.partition_point(|&at| at < beyond)
        }
    }

    /// Whether an outline lies between the depth codes of neighbouring lines.
    #[inline(always)]
    pub fn is_outline(&self, left: u8, right: u8) -> bool {
        left.abs_diff(right) > self.same_surface
    }

    /// The row of a pixel of the screen, and how far along that row it lies.
    #[inline(always)]
    pub fn locate(&self, x: usize, y: usize) -> (usize, usize) {
        let (from_right, from_bottom) = (SCREEN_WIDTH - 1 - x, SCREEN_HEIGHT - 1 - y);
        match self.quarters {
            0 => (from_bottom, x),
            1 => (from_right, from_bottom),
            2 => (y, from_right),
            _ => (x, y),
        }
    }
}
