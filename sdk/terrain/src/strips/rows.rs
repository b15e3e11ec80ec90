//! What is known of each row: the spans that tracing writes, and the samples that painting leaves.

use super::place::Place;
use crate::depth::{Layout, MAX_ROWS, SKY};
use crate::narrow::exact;
use crate::world::Surface;
use core::ops::Range;

/// A mark for slabs, a [`Surface`], a page and a depth code, from the highest bits to the lowest.
///
/// So one subtraction tells whether two samples are at much the same depth in the same page of colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key(pub u16);

impl Key {
    pub const SKY: Self = Self(0xF000 | SKY as u16);
    /// Bits of a [`patch`](Self::patch).
    const SLAB: u8 = 0x80;
    const PAGE: u8 = 0x0F;

    #[inline(always)]
    pub const fn new(depth: u8, patch: u8) -> Self {
        Self(u16::from_le_bytes([depth, patch]))
    }

    #[inline(always)]
    pub const fn of(surface: Surface) -> Self {
        let mark =
            if matches!(surface, Surface::SlabBottom | Surface::SlabTop) { Self::SLAB } else { 0 };
        Self::new(0, mark | (surface as u8) << 4)
    }

    #[inline(always)]
    pub fn depth(self) -> u8 {
        self.0 as u8
    }

    /// The surface and the page together.
    #[inline(always)]
    pub fn patch(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline(always)]
    pub fn page(self) -> usize {
        usize::from(self.patch() & Self::PAGE)
    }

    #[inline(always)]
    pub fn is_floor(self) -> bool {
        self.patch() < Self::SLAB
    }

    /// Whether the two lie in different pages, or only one is on the floor.
    #[inline(always)]
    pub fn borders(self, other: Self) -> bool {
        (self.patch() ^ other.patch()) & (Self::SLAB | Self::PAGE) != 0
    }

    /// Nothing, for the sky.
    #[inline(always)]
    pub fn surface(self) -> Option<Surface> {
        Surface::ALL.get(usize::from(self.0 >> 12 & 7)).copied()
    }
}

/// What a line shows in one row.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub place: Place<i16>,
    pub key: Key,
}

impl Sample {
    /// Whether their depth codes differ by at most `tolerance`.
    #[inline(always)]
    pub fn is_close(&self, other: &Self, tolerance: i32) -> bool {
        exact(i32::from(self.key.depth()) - i32::from(other.key.depth())).abs() <= tolerance
    }
}

/// Rows of a line that show one straight stretch of the map, or the sky.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The place that the first row shows, and how that moves from row to row.
    pub place: Place<i16>,
    pub step: Place<i16>,
    pub key: Key,
    /// The row after its last.
    pub end: u8,
    /// Its band of fog.
    pub band: u8,
}

/// All that is kept of one row. It lies together, so that one pointer serves the inner loop.
#[derive(Debug)]
pub struct Row {
    /// What the line last painted shows.
    pub shown: Sample,
    /// What the line before it showed. This is kept only where a later step asks for it.
    pub before: Sample,
    /// The span that starts here, if one does. A line's spans cover each of its rows once.
    pub span: Span,
    /// Where in the framebuffer the first line's strip would start.
    first_pixel: i16,
}

pub type Rows = [Row; MAX_ROWS];

impl Row {
    pub const ZERO: Self = {
        let place = Place { x: 0, y: 0 };
        let sample = Sample { place, key: Key(0) };
        let span = Span { place, step: place, key: Key(0), end: 0, band: 0 };
        Self { shown: sample, before: sample, span, first_pixel: 0 }
    };

    #[inline(always)]
    pub fn first_pixel(&self) -> isize {
        self.first_pixel.into()
    }
}

/// Rows that know where they lie in one layout.
pub struct LaidRows<'a> {
    pub rows: &'a mut Rows,
    layout: &'a Layout,
}

impl<'a> LaidRows<'a> {
    #[inline(always)]
    pub fn new(rows: &'a mut Rows, layout: &'a Layout) -> Self {
        let (mut row_start, row_step) = layout.rows_in_framebuffer();
        let across = exact(layout.across() as i32);
        for (row, &start) in rows.iter_mut().zip(&layout.starts[..layout.height]) {
            row.first_pixel = (row_start + i32::from(start) * across) as i16;
            row_start = exact(row_start + row_step);
        }
        Self { rows, layout }
    }

    #[inline(always)]
    pub fn lie_in(&self, layout: &Layout) -> bool {
        core::ptr::eq(self.layout, layout)
    }

    /// Makes a span start at the end of `part`, as one does at its start.
    pub fn split_after(&mut self, part: &Range<usize>) {
        let mut first = part.start;
        loop {
            let span = self.rows[first].span;
            let end = usize::from(span.end);
            if end > part.end {
                let place =
                    span.place.load().plus(span.step.load().scaled((part.end - first) as i32, 0));
                self.rows[part.end].span = Span { place: place.within_page(), ..span };
            }
            if end >= part.end || end <= first {
                return;
            }
            first = end;
        }
    }
}

/// The numbers of some rows, lowest first.
pub struct RowList {
    rows: [u8; 256],
    count: u8,
}

impl RowList {
    pub const EMPTY: Self = Self { rows: [0; _], count: 0 };

    #[inline(always)]
    pub fn push(&mut self, row: usize) {
        self.rows[usize::from(self.count)] = row as u8;
        self.count += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The rows, which it then forgets.
    pub fn take(&mut self) -> &[u8] {
        &self.rows[..core::mem::take(&mut self.count).into()]
    }
}
