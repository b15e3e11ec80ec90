//! Tracing the slabs that hang over the floor.

use super::ground::{Ground, Pages};
use super::lens::{Lens, Vertex};
use super::place::Place;
use super::slices::Slice;
use super::spans::Look;
use super::walk::Walk;
use crate::units::{HEIGHT, ROW};
use crate::world::{SlabHeights, Surface};
use core::marker::PhantomData;

/// The slab that a line is passing through.
pub struct Slabs<'a, G> {
    heights: &'a SlabHeights,
    pages: &'a Pages,
    /// A line that leans may cross a slab well to the side of where it crosses the floor.
    leans: bool,
    /// Whether the last slice had one. If so, the rest describes it.
    is_open: bool,
    bottom: Vertex,
    top: Vertex,
    /// The lift expected at the next slice.
    guess: i32,
    ground: PhantomData<G>,
}

impl<'a, G: Ground> Slabs<'a, G> {
    #[inline(always)]
    pub fn new(heights: &'a SlabHeights, pages: &'a Pages, leans: bool) -> Self {
        let (bottom, top) = (Vertex::NONE, Vertex::NONE);
        Self { heights, pages, leans, is_open: false, bottom, top, guess: 0, ground: PhantomData }
    }

    /// The bottoms and tops of the four cells around a place.
    #[inline(always)]
    fn corners(&self, place: Place) -> [[u8; 2]; 4] {
        if G::IS_PAGED {
            let cell = place.cells().plus(self.pages.origin);
            return self.heights.corners(cell.x, cell.y);
        }
        let SlabHeights::Whole([bottoms, tops]) = self.heights else { return [[0; 2]; 4] };
        let first = place.cell() as u16;
        // The index wraps from the last row to the first by itself, and a column needs a mask.
        let east = first & 0xFF00 | first.wrapping_add(1) & 0xFF;
        [first, east, first.wrapping_add(256), east.wrapping_add(256)]
            .map(|cell| [bottoms[usize::from(cell)], tops[usize::from(cell)]])
    }

    /// Whether there may be a slab where the line crosses the floor at `place`.
    #[inline(always)]
    pub fn is_near(&self, place: Place) -> bool {
        self.is_open || {
            let [bottom, top] = self.corners(place)[0];
            top != 0 && (self.leans || top != bottom)
        }
    }

    /// Draws what shows of the slab at a slice.
    #[inline(always)]
    pub fn trace(&mut self, walk: &mut Walk, lens: &Lens, slice: &Slice, floor: Place) {
        let eye = walk.view.eye;
        let heights_of = |cell: [u8; 2]| cell.map(|height| i32::from(height) << HEIGHT);
        // Of the two surfaces, the one that can be seen is the one nearer to the eye's height.
        let facing = |[a, b]: [i32; 2]| lens.lift(eye.max(a.min(b)).min(a.max(b)));
        let was_open = core::mem::take(&mut self.is_open);
        let guess = if was_open { self.guess } else { facing(heights_of(self.corners(floor)[0])) };
        let place = lens.crossing(slice, guess);
        let corners = self.corners(place);
        let [cell_low, cell_high] = heights_of(corners[0]);
        // Away from slabs, a top and a bottom are the same.
        if cell_low == cell_high {
            return;
        }
        let blend = |field: usize| place.blend(corners.map(|cell| cell[field].into()));
        let vertex = |height| {
            // Edits have moved the slice for the floor's sake, and leave slabs where they are.
            let height = height - slice.raised();
            lens.vertex(slice, place, guess, height, lens.lift(height))
        };
        let low = blend(0);
        let bottom = vertex(low);
        // In a tunnel, all is drawn above the roof already, so its top does not matter.
        let is_roof = was_open
            && cell_high > low
            && !walk.gaps.reach_above(bottom.row.max(self.bottom.row) >> ROW);
        let high = if is_roof { cell_high } else { blend(1) };
        if high <= low {
            return;
        }
        let top = if is_roof { bottom } else { vertex(high) };
        let mut cover = |from: &Vertex, to: &Vertex, surface| {
            if walk.gaps.touches(from.row >> ROW..to.row >> ROW) {
                walk.cover([&{ *from }, &{ *to }], Look::new(surface, slice.look.band.into()));
            }
        };
        if !is_roof {
            cover(if was_open { &self.top } else { &bottom }, &top, Surface::SlabTop);
        }
        if was_open {
            cover(&bottom, &self.bottom, Surface::SlabBottom);
        }
        self.is_open = true;
        self.bottom = bottom;
        self.top = top;
        self.guess = facing([low, high]);
    }
}
