//! Where one strip's pixels go in the framebuffer.

use super::rows::Row;
use crate::depth::{Layout, MAX_ROWS};
use crate::narrow::exact;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::ops::Range;

const PIXELS: usize = SCREEN_WIDTH * SCREEN_HEIGHT;

/// How much of one row of a strip lies in the viewport.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// None. The row is traced for the next strip's sake.
    Unseen,
    CutAtStart,
    Whole,
    CutAtEnd,
}

/// One strip, in any layout. A pixel can be found this way, though a `Cursor` is quicker.
pub struct Target<'a> {
    pixels: &'a mut [u8; PIXELS],
    pub layout: &'a Layout,
    /// Where the first row starts in `pixels`, and what each further row adds.
    origin: i32,
    pub row_step: i32,
    /// Pixels from the first line's strip to this one.
    pub offset: i32,
}

impl<'a> Target<'a> {
    /// The strip that ends at a line.
    #[inline(always)]
    pub fn new(pixels: &'a mut Framebuffer, layout: &'a Layout, line: usize) -> Self {
        let pixels = pixels.as_flattened_mut().first_chunk_mut().expect("these are all the pixels");
        let (origin, row_step) = layout.rows_in_framebuffer();
        Self { pixels, layout, origin, row_step, offset: (line * layout.strip) as i32 }
    }

    /// A copy that the compiler can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Target<'_> {
        Target { pixels: self.pixels, ..*self }
    }

    /// Where along a row the strip starts.
    #[inline(always)]
    pub fn start(&self, row: usize) -> i32 {
        self.offset + i32::from(self.layout.starts[row.min(MAX_ROWS - 1)])
    }

    /// How the strip lies in a row. From row to row, this changes only one way.
    #[inline(always)]
    pub fn fit(&self, row: usize) -> Fit {
        let start = self.start(row);
        let end = start + self.layout.strip as i32;
        match start {
            0.. if end <= self.layout.width as i32 => Fit::Whole,
            0.. => Fit::CutAtEnd,
            _ if end > 0 => Fit::CutAtStart,
            _ => Fit::Unseen,
        }
    }

    /// Where the rows end that fit as the first of `rows` does.
    #[inline(always)]
    pub fn end_of_fit(&self, rows: &Range<usize>) -> usize {
        let fit = self.fit(rows.start);
        let mut alike = rows.start;
        let mut unlike = rows.end;
        let mut tried = rows.end - 1;
        while alike + 1 < unlike {
            if self.fit(tried) == fit {
                alike = tried;
            } else {
                unlike = tried;
            }
            tried = alike.midpoint(unlike);
        }
        unlike
    }

    /// What a row's `first_pixel` counts from, for this strip.
    #[inline(always)]
    pub fn base(&mut self) -> *mut u8 {
        self.pixels.as_mut_ptr().wrapping_add(self.offset as usize * self.layout.across())
    }

    /// Whether all of some rows lie in the viewport, each with its pixels side by side.
    #[inline(always)]
    pub fn is_plain(&self, rows: &Range<usize>) -> bool {
        let is_whole = |row: usize| self.fit(row) == Fit::Whole;
        !self.layout.is_on_end() && is_whole(rows.start) && is_whole(rows.end.wrapping_sub(1))
    }

    /// The pixels of such a row.
    #[inline(always)]
    pub fn plain_row<const WIDTH: usize>(&mut self, row: &Row) -> &mut [u8; WIDTH] {
        let first = ((row.first_pixel() + self.offset as isize) as usize).min(PIXELS - WIDTH);
        self.pixels[first..].first_chunk_mut().expect("it starts early enough")
    }

    /// The pixels `from..to` along a row from the strip's start, those that are in the viewport.
    #[inline(always)]
    pub fn each_pixel(
        &mut self,
        row: usize,
        from: i32,
        to: i32,
        mut visit: impl FnMut(i32, &mut u8),
    ) {
        let start = self.start(row);
        let across = self.layout.across() as i32;
        let from = from.max(-start);
        let mut at = self.origin + row as i32 * self.row_step + (start + from) * across;
        for offset in from..to.min(self.layout.width as i32 - start) {
            visit(offset, &mut self.pixels[at as usize]);
            at += across;
        }
    }

    /// Changes each of a row's `WIDTH` pixels that is in the viewport: quickly, if they are `ACROSS` bytes apart.
    #[inline(always)]
    pub fn change<const WIDTH: usize, const ACROSS: usize>(
        &mut self,
        row: usize,
        mut change: impl FnMut(usize, &mut u8),
    ) {
        let start = self.start(row);
        let at =
            exact(self.origin + row as i32 * self.row_step + start * exact(ACROSS as i32)) as usize;
        if self.layout.across() == ACROSS
            && start >= 0
            && start as usize + WIDTH <= self.layout.width
            && at < PIXELS - (WIDTH - 1) * ACROSS
        {
            for offset in 0..WIDTH {
                change(offset, &mut self.pixels[at + offset * ACROSS]);
            }
        } else {
            core::hint::cold_path();
            self.each_pixel(row, 0, WIDTH as i32, |offset, pixel| {
                change(offset as usize % WIDTH, pixel)
            });
        }
    }

    /// Spreads the pixel before the strip over the first `count` pixels of a row.
    #[inline(always)]
    pub fn spread(&mut self, row: usize, count: i32) {
        let start = self.start(row);
        let across = self.layout.across() as i32;
        let first = (start - 1).max(0);
        let count = (start + count).min(self.layout.width as i32) - first - 1;
        let mut at = self.origin + row as i32 * self.row_step + first * exact(across);
        let Some(&color) = self.pixels.get(at as usize) else { return };
        for _ in 0..count {
            at = exact(at + across);
            self.pixels[at as usize] = color;
        }
    }
}

/// Stretches the edge of the last strip over some rows of this one. Where there is none, `haze` serves.
pub fn repeat<const WIDTH: usize>(target: &mut Target, rows: Range<usize>, haze: u8) {
    fn repeat_across<const WIDTH: usize, const ACROSS: usize>(
        mut target: Target,
        rows: Range<usize>,
        haze: u8,
    ) {
        for row in rows {
            let start = target.start(row);
            let before =
                target.origin + row as i32 * target.row_step + (start - 1) * exact(ACROSS as i32);
            let color = target
                .pixels
                .get(before as usize)
                .filter(|_| start > 0)
                .map_or(haze, |&color| color);
            target.change::<WIDTH, ACROSS>(row, |_, pixel| *pixel = color);
        }
    }
    match target.layout.is_on_end() {
        true => repeat_across::<WIDTH, SCREEN_WIDTH>(target.reborrow(), rows, haze),
        false => repeat_across::<WIDTH, 1>(target.reborrow(), rows, haze),
    }
}
