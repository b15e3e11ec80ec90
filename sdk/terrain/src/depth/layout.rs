//! How lines and strips lie on the screen, for a given viewport and roll.
//!
//! A *line* runs along the world's up, and a *strip* is the pixels between two lines. *Rows* cross the
//! lines, and count from the ground towards the sky. Past 45 degrees of roll they stand on end.

use super::codes::CODE_MARGIN;
use crate::Viewport;
use crate::units::{FIXED, SINE};
use axel8_sdk::SCREEN_WIDTH;
use axel8_sdk::math::Angle;
use core::ops::Range;

/// The most rows that a line has, which is when the screen is on its side.
pub const MAX_ROWS: usize = SCREEN_WIDTH;
/// The fractional bits of [`Layout::per_strip`]: enough to divide any place along a row exactly.
const PER_STRIP: u32 = 12;

/// A viewport, turned by quarters until the world's up is within 45 degrees of its up.
#[derive(Debug)]
pub struct Layout {
    pub viewport: Viewport,
    /// The quarter turns of the roll.
    quarters: u8,
    /// The rest of the roll, as it looks along a row.
    pub tilt: Angle,
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Pixels from one line to the next.
    pub strip: usize,
    per_strip: usize,
    /// Lines. The first lies just outside the viewport, and only starts the second's strip.
    pub lines: usize,
    /// The most lines that cross one row. Lines that are this far apart share their storage.
    pub lines_kept: usize,
    /// Depth codes further apart than this, on neighbouring lines, belong to different surfaces.
    pub same_surface: u8,
    /// Pixels from the start of the middle row back to the end of the first line's strip.
    pub overhang: i32,
    /// For each row, where along it the first line's strip starts.
    pub starts: [i16; MAX_ROWS],
}

impl Layout {
    pub const EMPTY: Self = Self {
        viewport: Viewport::new(0, 0, 0, 0),
        quarters: 0,
        tilt: Angle::ZERO,
        width: 0,
        height: 0,
        strip: 1,
        per_strip: 0,
        lines: 0,
        lines_kept: 1,
        same_surface: 0,
        overhang: 0,
        starts: [0; _],
    };

    /// Turns to a roll. It takes [`divide`](Self::divide) to complete the layout.
    pub fn turn(&mut self, viewport: Viewport, roll: Angle) {
        let quarters = roll.0.wrapping_add(Angle::QUARTER.0 / 2) / Angle::QUARTER.0;
        let tilt = roll - Angle(quarters * Angle::QUARTER.0);
        self.viewport = viewport;
        self.quarters = quarters as u8;
        self.tilt = if self.is_mirrored() { -tilt } else { tilt };
        let sides = [viewport.width as usize, viewport.height as usize];
        self.width = sides[usize::from(self.is_on_end())];
        self.height = sides[usize::from(!self.is_on_end())];
    }

    /// Cuts it into strips, once turning has moved the scenery `turned` pixels to the left.
    ///
    /// Lines move with the scenery, so that they keep meeting the same parts of it.
    pub fn divide(&mut self, strip: usize, turned: i32) {
        let turned = if self.is_mirrored() { -turned } else { turned };
        let lean = self.lean();
        let reach = self.reach();
        self.strip = strip;
        self.per_strip = (1usize << PER_STRIP).div_ceil(strip);
        self.overhang = reach + turned.rem_euclid(strip as i32);
        self.lines = (self.width + (self.overhang + reach) as usize).div_ceil(strip) + 1;
        self.lines_kept = self.width / strip + 3;
        // Depth changes more across a wider strip.
        self.same_surface = (4 + strip / 2).min(usize::from(CODE_MARGIN) - 1) as u8;
        let first = self.overhang + strip as i32;
        let mut shift = lean * (self.height as i32 - 1) / 2 + (1 << (SINE - 1));
        for start in &mut self.starts[..self.height] {
            *start = ((shift >> SINE) - first) as i16;
            shift -= lean;
        }
    }

    /// Cuts the whole screen into upright strips, and notes no outlines in them.
    pub fn divide_upright(&mut self, strip: usize) {
        self.turn(Viewport::SCREEN, Angle::ZERO);
        self.divide(strip, 0);
        self.same_surface = u8::MAX;
    }

    /// Whether rows run down the screen, and not across it.
    #[inline(always)]
    pub fn is_on_end(&self) -> bool {
        self.quarters % 2 == 1
    }

    /// Bytes from one pixel of a row to the next.
    #[inline(always)]
    pub fn across(&self) -> usize {
        if self.is_on_end() { SCREEN_WIDTH } else { 1 }
    }

    /// Whether lines follow each other towards the world's left. They always go right or down.
    #[inline(always)]
    pub fn is_mirrored(&self) -> bool {
        matches!(self.quarters, 1 | 2)
    }

    /// Pixels that lines lean back in one row: a slope.
    pub fn lean(&self) -> i32 {
        (self.tilt.sin().to_bits() << SINE) / self.tilt.cos().to_bits().min(1 << FIXED)
    }

    /// Pixels that lines lean from the middle row to an end.
    pub fn reach(&self) -> i32 {
        (self.lean().abs() * (self.height as i32 - 1) / 2 + (1 << (SINE - 1))) >> SINE
    }

    /// The rows in which a strip on either side of a line has pixels in the viewport.
    pub fn rows(&self, line: usize) -> Range<usize> {
        if self.tilt == Angle::ZERO {
            return 0..self.height;
        }
        let starts = &self.starts[..self.height];
        let first = -((line * self.strip) as i16);
        let least = first - 2 * self.strip as i16 + 1;
        let beyond = first + self.width as i16;
        if self.tilt.signed() > 0 {
            starts.partition_point(|&at| at >= beyond)..starts.partition_point(|&at| at >= least)
        } else {
            starts.partition_point(|&at| at < least)..starts.partition_point(|&at| at < beyond)
        }
    }

    /// Where the first row starts in the framebuffer, and what each further row adds.
    pub fn rows_in_framebuffer(&self) -> (i32, i32) {
        const LINE: i32 = SCREEN_WIDTH as i32;
        let Viewport { x, y, width, height } = self.viewport;
        let corner = y * LINE + x;
        match self.quarters {
            0 => (corner + (height - 1) * LINE, -LINE),
            1 => (corner + width - 1, -1),
            2 => (corner, LINE),
            _ => (corner, 1),
        }
    }

    /// The row of a pixel in the viewport, the line that ends its strip, and how far into that it is.
    #[inline(always)]
    pub fn locate(&self, x: i32, y: i32) -> (usize, usize, usize) {
        let (row, along) = self.turned(x, y);
        let along = along.wrapping_add_signed(-isize::from(self.starts[row]));
        let line = self.whole_strips(along);
        (row, line, along - line * self.strip)
    }

    /// The lines on either side of a rectangle's pixels, and their rows. It lies in the viewport.
    #[inline(always)]
    pub fn locate_rectangle(
        &self,
        columns: Range<i32>,
        rows: Range<i32>,
    ) -> (Range<usize>, Range<usize>) {
        let (one_row, first) = self.turned(columns.start, rows.start);
        let (other_row, last) = self.turned(columns.end - 1, rows.end - 1);
        let [one, other] = [self.starts[one_row], self.starts[other_row]];
        let line = |along: usize, start: i16| {
            self.whole_strips(along.wrapping_add_signed(-isize::from(start)))
        };
        let lines = line(first, one.max(other)) - 1..line(last, one.min(other)) + 1;
        (lines, one_row.min(other_row)..one_row.max(other_row) + 1)
    }

    /// The row of a pixel in the viewport, and how far along that it is.
    #[inline(always)]
    fn turned(&self, x: i32, y: i32) -> (usize, usize) {
        let x = (x - self.viewport.x) as usize;
        let y = (y - self.viewport.y) as usize;
        match self.quarters {
            0 => (self.height - 1 - y, x),
            1 => (self.height - 1 - x, y),
            2 => (y, x),
            _ => (x, y),
        }
    }

    /// How many strips fit in so many pixels.
    #[inline(always)]
    pub fn whole_strips(&self, pixels: usize) -> usize {
        (pixels * self.per_strip) >> PER_STRIP
    }

    /// Where a line is kept, in a view's part of the depth map.
    #[inline(always)]
    pub fn slot(&self, line: usize) -> usize {
        self.height * if line < self.lines_kept { line } else { line % self.lines_kept }
    }

    /// Whether an outline lies between the depth codes of neighbouring lines.
    #[inline(always)]
    pub fn is_outline(&self, left: u8, right: u8) -> bool {
        left.abs_diff(right) > self.same_surface
    }
}
