//! Tracing the slabs that hang over the floor.

use super::lens::{Lens, Vertex, blend};
use super::narrow::Place;
use super::slices::Slice;
use super::spans::{Look, Surface};
use super::walk::Walk;
use crate::world::SlabMaps;

/// The slab that a line is passing through. A line that `LEANS` may cross a slab well to the side of
/// where it crosses the floor.
pub struct Slabs<const LEANS: bool> {
    maps: &'static SlabMaps,
    /// Whether the last slice had one. If so, the rest describes it.
    is_open: bool,
    bottom: Vertex,
    top: Vertex,
    /// The lift expected at the next slice.
    guess: i32,
}

impl<const LEANS: bool> Slabs<LEANS> {
    #[inline(always)]
    pub fn new(maps: &'static SlabMaps) -> Self {
        Self { maps, is_open: false, bottom: Vertex::NONE, top: Vertex::NONE, guess: 0 }
    }

    /// Whether there may be a slab where the line crosses the floor at `place`.
    #[inline(always)]
    pub fn is_near(&self, place: Place) -> bool {
        let [bottoms, tops, ..] = self.maps;
        self.is_open || {
            let cell = place.cell();
            tops[cell] != 0 && (LEANS || tops[cell] != bottoms[cell])
        }
    }

    /// Draws what shows of the slab at a slice.
    #[inline(always)]
    pub fn trace(&mut self, walk: &mut Walk, lens: &Lens, slice: &Slice, floor: Place) {
        let ([bottoms, tops, ..], eye) = (self.maps, walk.view.eye);
        let heights_of = |place: Place| {
            let cell = place.cell();
            (i32::from(bottoms[cell]) << 8, i32::from(tops[cell]) << 8)
        };
        // Of the two surfaces, the one that can be seen is the one nearer to the eye's height.
        let facing = |(a, b): (i32, i32)| lens.lift(eye.max(a.min(b)).min(a.max(b)));
        let was_open = core::mem::take(&mut self.is_open);
        let guess = if was_open { self.guess } else { facing(heights_of(floor)) };
        let place = lens.crossing(slice, guess);
        let (cell_low, cell_high) = heights_of(place);
        // Away from slabs, a top and a bottom are the same.
        if cell_low == cell_high {
            return;
        }
        let low = blend(bottoms, place);
        let vertex = |height| lens.vertex(slice, place, guess, (height, lens.lift(height)));
        let bottom = vertex(low);
        // In a tunnel, all is drawn above the roof already, so its top does not matter.
        let is_roof = was_open
            && cell_high > low
            && !walk.gaps.reach_above(bottom.row.max(self.bottom.row) >> 6);
        let high = if is_roof { cell_high } else { blend(tops, place) };
        if high <= low {
            return;
        }
        let top = if is_roof { bottom } else { vertex(high) };
        let mut cover = |from: &Vertex, to: &Vertex, surface| {
            if walk.gaps.touches(from.row >> 6..to.row >> 6) {
                walk.cover([&{ *from }, &{ *to }], Look::new(surface, slice.look.band()));
            }
        };
        if !is_roof {
            cover(if was_open { &self.top } else { &bottom }, &top, Surface::SlabTop);
        }
        if was_open {
            cover(&bottom, &self.bottom, Surface::SlabBottom);
        }
        (self.is_open, self.bottom, self.top, self.guess) =
            (true, bottom, top, facing((low, high)));
    }
}
