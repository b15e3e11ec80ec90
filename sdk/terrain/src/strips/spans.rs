//! Turning the stretch of ground between two vertices into a span of rows.

use super::ground::{Ground, PAGE};
use super::lens::{Lens, Vertex};
use super::place::Place;
use super::rows::{Key, Rows, Span};
use crate::depth::{CODE_SHIFT, CODES, DEPTHS, MAX_ROWS};
use crate::narrow::exact;
use crate::units::{RECIPROCAL, ROW};
use crate::world::Surface;
use core::ops::Range;

/// A surface, in a key's place for it, and a band of fog.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    patch: u8,
    pub band: u8,
}

impl Look {
    #[inline(always)]
    pub fn new(surface: Surface, band: usize) -> Self {
        Self { patch: Key::of(surface).patch(), band: band as u8 }
    }
}

/// Writes the spans of one line, on one side of the eye.
pub struct Writer<'a, G> {
    pub rows: &'a mut Rows,
    pub ground: G,
    /// Whether rows count down from the top of [`MAX_ROWS`].
    pub is_flipped: bool,
}

impl<G: Ground> Writer<'_, G> {
    /// A copy that the compiler can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Writer<'_, G> {
        Writer { rows: self.rows, ..*self }
    }

    /// Gives `rows` their part of the surface from `low` up the screen to `high`.
    #[inline(always)]
    pub fn span(&mut self, lens: &Lens, [low, high]: [&Vertex; 2], rows: Range<i32>, look: &Look) {
        let tall = high.row - low.row;
        let per_row = match lens.reciprocals.get(tall as usize) {
            Some(&per_row) => per_row.into(),
            None => {
                core::hint::cold_path();
                let is_open = low.row == Vertex::NONE.row;
                if is_open { 0 } else { (1 << RECIPROCAL) / exact(tall).max(DEPTHS as i32) }
            }
        };
        let mut step = high.place.minus(low.place).scaled(per_row, RECIPROCAL - ROW);
        let from_high = (exact(rows.start + 1) << ROW) - high.row;
        // The half cell undoes the shift of the view's place.
        let mut place = high.place.plus(step.scaled(from_high, ROW)).plus(Place::HALF_CELL);
        let count = rows.end - rows.start;
        let mut rows = rows.start as usize..rows.end as usize;
        if self.is_flipped {
            place = place.plus(step.scaled(count - 1, 0));
            step = Place::ZERO.minus(step);
            rows = flipped(rows);
        }
        let Some(row) = self.rows.get_mut(rows.start) else { return };
        row.span.place = place.within_page();
        row.span.step = step.within_page();
        row.span.end = rows.end as u8;
        row.span.band = look.band;
        let depth = CODES[usize::from(high.depth) >> CODE_SHIFT];
        row.span.key = Key::new(depth, look.patch | self.ground.page_number(place));
        if G::IS_PAGED && count > 1 {
            let last = place.plus(step.scaled(count - 1, 0));
            if !is_one_page(place, last) {
                core::hint::cold_path();
                split_at_pages(self.rows, self.ground, rows.start, place);
            }
        }
    }

    /// Gives `rows` to the sky.
    #[inline(always)]
    pub fn sky(&mut self, rows: Range<usize>) {
        let rows = if self.is_flipped { flipped(rows) } else { rows };
        let span = &mut self.rows[rows.start].span;
        span.key = Key::SKY;
        span.end = rows.end as u8;
    }
}

#[inline(always)]
fn is_one_page(one: Place, other: Place) -> bool {
    exact((one.x ^ other.x) | (one.y ^ other.y)) >> PAGE == 0
}

/// Cuts the span that starts at a row, and at a place, wherever it enters another page.
#[inline(always)]
fn split_at_pages(rows: &mut Rows, ground: impl Ground, first: usize, mut place: Place) {
    let whole = rows[first].span;
    let end = usize::from(whole.end).min(MAX_ROWS);
    let mut start = first;
    for row in first + 1..end {
        let next = place.plus(whole.step.load());
        if !is_one_page(place, next) {
            rows[start].span.end = row as u8;
            let key = Key(whole.key.0 & 0xF0FF | u16::from(ground.page_number(next)) << 8);
            rows[row].span = Span { place: next.within_page(), key, ..whole };
            start = row;
        }
        place = next;
    }
}

/// The same rows, counted from the other end.
#[inline(always)]
pub fn flipped(rows: Range<usize>) -> Range<usize> {
    MAX_ROWS - rows.end..MAX_ROWS - rows.start
}
