//! Ways to fill the vertical span between two lines.

use crate::upright::row_offset;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::ops::Range;

pub trait Brush: Copy {
    /// Fills `rows` of a column, given the top line's colour and a way to get the bottom line's.
    fn paint(
        self,
        pixels: &mut Framebuffer,
        column: usize,
        rows: Range<u8>,
        top: u8,
        bottom: impl Fn() -> u8,
    );
}

/// Visits `rows` of a column, from the top down.
#[inline(always)]
pub fn each_pixel(
    pixels: &mut Framebuffer,
    column: usize,
    rows: Range<u8>,
    mut visit: impl FnMut(&mut u8),
) {
    assert!(column < SCREEN_WIDTH && usize::from(rows.end) <= SCREEN_HEIGHT);
    if rows.is_empty() {
        return;
    }
    let first = pixels.as_flattened_mut().as_mut_ptr().wrapping_add(column);
    let at = |row: u8| first.wrapping_add(row_offset(row.into()));
    let (mut pixel, end) = (at(rows.start), at(rows.end));
    loop {
        // SAFETY: the column and the rows are on the screen, and `pixel` has not reached their end.
        visit(unsafe { &mut *pixel });
        pixel = pixel.wrapping_add(SCREEN_WIDTH);
        if pixel >= end {
            return;
        }
    }
}

/// The top line's colour all the way.
#[derive(Clone, Copy)]
pub struct Flat;

impl Brush for Flat {
    #[inline(always)]
    fn paint(
        self,
        pixels: &mut Framebuffer,
        column: usize,
        rows: Range<u8>,
        top: u8,
        _: impl Fn() -> u8,
    ) {
        each_pixel(pixels, column, rows, |pixel| *pixel = top);
    }
}

/// From the top line's colour to the bottom line's. The palette has no colours in between, so a
/// dither mixes the two.
#[derive(Clone, Copy)]
pub struct Smooth;

impl Brush for Smooth {
    #[inline(always)]
    fn paint(
        self,
        pixels: &mut Framebuffer,
        column: usize,
        rows: Range<u8>,
        top: u8,
        bottom: impl Fn() -> u8,
    ) {
        if rows.len() == 1 {
            return Flat.paint(pixels, column, rows, top, bottom);
        }
        blend(pixels, column, rows, top, bottom());
    }
}

#[inline(always)]
fn blend(pixels: &mut Framebuffer, column: usize, rows: Range<u8>, top: u8, bottom: u8) {
    // Steps of 256 over the plastic number and its square spread thresholds evenly in both directions.
    const ACROSS: u8 = 193;
    const DOWN: u8 = 146;
    let mut threshold =
        (column as u8).wrapping_mul(ACROSS).wrapping_add(rows.start.wrapping_mul(DOWN));
    let (mut share, step) = (0, u32::from(u8::MAX / rows.len().max(1) as u8));
    each_pixel(pixels, column, rows, |pixel| {
        *pixel = if share > u32::from(threshold) { bottom } else { top };
        share += step;
        threshold = threshold.wrapping_add(DOWN);
    });
}
