//! Samples: what each row of a line shows. Tracing writes them, and painting reads them.

use super::ground::{PAGE, Pages};
use super::lens::{Lens, Vertex};
use super::place::Place;
use crate::depth::{DEPTHS, MAX_ROWS, SKY};
use crate::narrow::exact;
use crate::units::{RECIPROCAL, ROW};
use crate::world::Surface;
use core::ops::Range;

/// A [`Surface`], a page and a depth code, from the highest bits to the lowest.
///
/// So one subtraction tells whether two samples are at much the same depth in the same page of colours.
#[derive(Clone, Copy, Debug)]
pub struct Key(pub u16);

impl Key {
    pub const SKY: Self = Self(0xF000 | SKY as u16);

    #[inline(always)]
    pub const fn of(surface: Surface) -> Self {
        Self((surface as u16) << 12)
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
        usize::from(self.patch() & 15)
    }

    #[inline(always)]
    pub fn is_floor(self) -> bool {
        self.patch() < Self::of(Surface::SlabBottom).patch()
    }

    /// Nothing, for the sky.
    #[inline(always)]
    pub fn surface(self) -> Option<Surface> {
        Surface::ALL.get(usize::from(self.0 >> 12)).copied()
    }
}

/// A band of fog, and how coarsely a row may be painted, in one byte.
#[derive(Clone, Copy, Debug)]
pub struct Look(u8);

impl Look {
    const WIDE: u8 = 1;
    const TALL: u8 = 2;

    #[inline(always)]
    pub const fn of(band: usize) -> Self {
        Self((band as u8) << 2)
    }

    #[inline(always)]
    pub fn band(self) -> usize {
        usize::from(self.0 >> 2)
    }

    /// Whether the strip's coarser count of colours will do.
    #[inline(always)]
    pub fn is_wide(self) -> bool {
        self.0 & Self::WIDE != 0
    }

    /// Whether the row may also serve for the one above.
    #[inline(always)]
    pub fn is_tall(self) -> bool {
        self.0 & Self::TALL != 0
    }
}

/// What a line shows in one row.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub struct Sample {
    pub place: Place<i16>,
    pub key: Key,
    pub look: Look,
}

impl Sample {
    pub const ZERO: Self = Self { place: Place { x: 0, y: 0 }, key: Key(0), look: Look(0) };
}

pub type Samples = [Sample; MAX_ROWS];

/// Where a line's pixels may share colours. Each gives way first where it shows least.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Rows with a lower depth code are painted wide: their cells are several pixels across.
    pub wide_below: u8,
    /// Rows that are less than this apart on the map are painted tall: they are much alike.
    pub tall_below: i32,
}

impl Grain {
    pub const COARSEST: Self = Self { wide_below: SKY, tall_below: i32::MAX };
}

/// Writes the samples of one line, on one side of the eye.
pub struct Writer<'a> {
    pub samples: &'a mut Samples,
    pub pages: &'a Pages,
    pub grain: Grain,
    /// Whether rows count down from the top of [`MAX_ROWS`].
    pub is_flipped: bool,
}

impl Writer<'_> {
    /// Fills `rows` with their part of the surface from `low` up the screen to `high`.
    #[inline(always)]
    pub fn span(
        &mut self,
        lens: &Lens,
        [low, high]: [&Vertex; 2],
        rows: Range<i32>,
        (key, mut look): (Key, Look),
        is_paged: bool,
    ) {
        let tall = high.row - low.row;
        let per_row = match lens.by_depth.get(tall as usize) {
            Some(entry) => entry.reciprocal.into(),
            None => {
                core::hint::cold_path();
                let is_open = low.row == Vertex::NONE.row;
                if is_open { 0 } else { (1 << RECIPROCAL) / exact(tall).max(DEPTHS as i32) }
            }
        };
        let mut step = high.place.minus(low.place).scaled(per_row, RECIPROCAL - ROW);
        // Rows are written from the top down, where `high` makes the first one exact.
        let mut under_high = (exact(rows.end) << ROW) - high.row;
        if step.x.abs().max(step.y.abs()) < self.grain.tall_below {
            look.0 |= Look::TALL | Look::WIDE;
            // A tall row is painted from the lower of its two samples, so that moves up to their middle.
            under_high += if self.is_flipped { -1 << (ROW - 1) } else { 1 << (ROW - 1) };
        } else if high.depth < self.grain.wide_below {
            look.0 |= Look::WIDE;
        }
        // The half cell undoes the shift of the view's place.
        let mut place = high.place.plus(step.scaled(under_high, ROW)).plus(Place::HALF_CELL);
        let mut key = Key(key.0 | u16::from(high.depth));
        let mut rows = rows.start as usize..rows.end as usize;
        if self.is_flipped {
            core::hint::cold_path();
            place = place.minus(step.scaled(rows.len() as i32 - 1, 0));
            step = Place::ZERO.minus(step);
            rows = flipped(rows);
        }
        let Some(samples) = self.samples.get_mut(rows.clone()) else { return };
        if is_paged {
            let end = place.minus(step.scaled((rows.end - rows.start) as i32 - 1, 0));
            if exact((place.x ^ end.x) | (place.y ^ end.y)) >> PAGE != 0 {
                core::hint::cold_path();
                return fill(samples, place, step, look, |place| in_page(key, self.pages, place));
            }
            key = in_page(key, self.pages, place);
        }
        fill(samples, place, step, look, |_| key);
    }

    /// Fills `rows` with sky.
    #[inline(always)]
    pub fn sky(&mut self, rows: Range<usize>) {
        let rows = if self.is_flipped { flipped(rows) } else { rows };
        for sample in &mut self.samples[rows] {
            sample.key = Key::SKY;
        }
    }
}

/// The same rows, counted from the other end.
#[inline(always)]
pub fn flipped(rows: Range<usize>) -> Range<usize> {
    MAX_ROWS - rows.end..MAX_ROWS - rows.start
}

#[inline(always)]
fn in_page(key: Key, pages: &Pages, place: Place) -> Key {
    Key(key.0 | u16::from(pages.number(place)) << 8)
}

/// Writes samples from the last, which shows `place`, back to the first.
#[inline(always)]
fn fill(
    samples: &mut [Sample],
    mut place: Place,
    step: Place,
    look: Look,
    key: impl Fn(Place) -> Key,
) {
    for sample in samples.iter_mut().rev() {
        sample.place = place.within_page();
        sample.key = key(place);
        sample.look = look;
        place = place.minus(step);
    }
}
