//! Spans: what tracing a line finds, and painting its strip draws.

use super::MAX_ROWS;
use super::lens::{Lens, Vertex};
use super::narrow::{Place, exact};
use crate::World;
use crate::world::Map;
use core::ops::Range;

/// Which map colours a span.
#[derive(Clone, Copy, Debug)]
pub enum Surface {
    Floor,
    FarFloor,
    SlabBottom,
    SlabTop,
}

impl Surface {
    /// The colours of each.
    pub fn maps(world: &World) -> [&'static Map; 4] {
        let [_, _, bottoms, tops] =
            world.slabs().map_or([world.colors(); 4], |maps| maps.each_ref());
        [world.colors(), world.far_colors(), bottoms, tops]
    }
}

/// A [`Surface`] and a band of fog, in one byte.
#[derive(Clone, Copy, Debug)]
pub struct Look(u8);

impl Look {
    #[inline(always)]
    pub const fn new(surface: Surface, band: usize) -> Self {
        Self((surface as u8) << 6 | band as u8)
    }

    #[inline(always)]
    pub fn surface(self) -> usize {
        usize::from(self.0 >> 6)
    }

    #[inline(always)]
    pub fn band(self) -> usize {
        usize::from(self.0 & 31)
    }
}

/// Rows of a line that show one stretch of the map.
#[derive(Clone, Debug)]
pub struct Span {
    /// The row after its last.
    pub end: u8,
    /// The place that the first row shows.
    pub place: Place<i16>,
    /// How it moves from row to row.
    pub step: Place<i16>,
    /// Its depth code.
    pub depth: u8,
    pub look: Look,
}

impl Span {
    pub const EMPTY: Self =
        Self { end: 0, place: Place::ZERO, step: Place::ZERO, depth: 0, look: Look(0) };

    /// Becomes the part `rows` of the surface from `low` up the screen to `high`.
    #[inline(always)]
    pub fn set(&mut self, lens: &Lens, [low, high]: [&Vertex; 2], rows: Range<i32>, look: Look) {
        let tall = high.row - low.row;
        let per_row = match lens.by_depth[..1 << 14].get(tall as usize) {
            Some(entry) => entry.reciprocal.into(),
            None => {
                core::hint::cold_path();
                if low.row == Vertex::NONE.row { 0 } else { (1 << 21) / exact(tall).max(1) }
            }
        };
        let step = low.place.way_to(high.place).scaled(per_row, 15);
        let first_row = (exact(rows.start + 1) << 6) - high.row;
        // The half cell undoes the shift of the view's place.
        self.place.store(high.place.plus(step.scaled(first_row, 6)).map(|part| part + 128));
        self.step.store(step);
        (self.end, self.depth, self.look) = (rows.end as u8, high.depth, look);
    }
}

/// A line's spans, each at its first row. Together they cover each of its rows once.
pub type Spans = [Span; MAX_ROWS];

/// The spans that cover `rows`, each with its own rows.
#[inline(always)]
pub fn covering(
    spans: &Spans,
    mut rows: Range<usize>,
) -> impl Iterator<Item = (Range<usize>, &Span)> {
    core::iter::from_fn(move || {
        let span = spans.get(rows.start).filter(|_| !rows.is_empty())?;
        let end = usize::from(span.end);
        Some((core::mem::replace(&mut rows.start, end)..end, span))
    })
}

/// Copies the spans of `rows`, which count from the top of [`MAX_ROWS`], the right way up.
#[inline(never)]
pub fn flip(from: &Spans, rows: Range<usize>, to: &mut Spans) {
    for (rows, span) in covering(from, rows) {
        let (flipped, step) = (&mut to[MAX_ROWS - rows.end], span.step.load());
        flipped
            .place
            .store(span.place.load().plus(step.scaled((rows.end - rows.start) as i32 - 1, 0)));
        flipped.step.store(step.map(|part| -part));
        (flipped.end, flipped.depth, flipped.look) =
            ((MAX_ROWS - rows.start) as u8, span.depth, span.look);
    }
}
