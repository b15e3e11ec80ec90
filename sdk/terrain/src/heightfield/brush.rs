//! Ways to fill the vertical span between two lines.

use crate::upright::row_offset;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::ops::Range;

/// Some rows of one column of the screen.
pub struct Span<'a> {
    pub pixels: &'a mut Framebuffer,
    pub column: usize,
    pub rows: Range<u8>,
}

impl Span<'_> {
    /// Visits the pixels from the top down.
    #[inline(always)]
    pub fn each_pixel(self, mut visit: impl FnMut(&mut u8)) {
        let Self { pixels, column, rows } = self;
        assert!(column < SCREEN_WIDTH && usize::from(rows.end) <= SCREEN_HEIGHT);
        if rows.is_empty() {
            return;
        }
        let first = pixels.as_flattened_mut().as_mut_ptr().wrapping_add(column);
        let at = |row: u8| first.wrapping_add(row_offset(row.into()));
        let (mut pixel, end) = (at(rows.start), at(rows.end));
        loop {
            // SAFETY: the column and the rows are on the screen, and `pixel` is before their end.
            visit(unsafe { &mut *pixel });
            pixel = pixel.wrapping_add(SCREEN_WIDTH);
            if pixel >= end {
                return;
            }
        }
    }
}

pub trait Brush: Copy {
    /// Fills a span, given the top line's colour and a way to get the bottom line's.
    fn paint(self, span: Span, top: u8, bottom: impl Fn() -> u8);
}

/// The top line's colour all the way.
#[derive(Clone, Copy)]
pub struct Flat;

impl Brush for Flat {
    #[inline(always)]
    fn paint(self, span: Span, top: u8, _: impl Fn() -> u8) {
        span.each_pixel(|pixel| *pixel = top);
    }
}

/// From the top line's colour to the bottom line's. The palette has no colours in between, so a
/// dither mixes the two.
#[derive(Clone, Copy)]
pub struct Smooth;

impl Brush for Smooth {
    #[inline(always)]
    fn paint(self, span: Span, top: u8, bottom: impl Fn() -> u8) {
        // 256 over the plastic number and over its square spread thresholds evenly both ways.
        const ACROSS: u8 = 193;
        const DOWN: u8 = 146;
        if span.rows.len() <= 1 {
            return Flat.paint(span, top, bottom);
        }
        let (bottom, across) = (bottom(), (span.column as u8).wrapping_mul(ACROSS));
        let mut threshold = across.wrapping_add(span.rows.start.wrapping_mul(DOWN));
        let (mut share, step) = (0, u32::from(u8::MAX / span.rows.len() as u8));
        span.each_pixel(|pixel| {
            *pixel = if share > u32::from(threshold) { bottom } else { top };
            share += step;
            threshold = threshold.wrapping_add(DOWN);
        });
    }
}
