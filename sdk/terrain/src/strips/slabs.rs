//! Tracing the slabs that hang over the floor.

use super::lens::{Vertex, blend};
use super::narrow::Place;
use super::slices::Slice;
use super::spans::{Look, Surface};
use super::trace::Walk;
use super::view::View;

/// The slab that a line is passing through.
pub struct Slabs {
    /// Whether the last slice had one. If so, the rest describes it.
    is_open: bool,
    bottom: Vertex,
    top: Vertex,
    /// The lift expected at the next slice.
    guess: i32,
}

impl Default for Slabs {
    #[inline(always)]
    fn default() -> Self {
        Self { is_open: false, bottom: Vertex::NONE, top: Vertex::NONE, guess: 0 }
    }
}

impl Slabs {
    /// Whether there may be a slab where the line crosses the floor at `place`.
    #[inline(always)]
    pub fn is_near(&self, view: &View, place: Place) -> bool {
        self.is_open || view.world.slabs.is_some_and(|[_, tops, ..]| tops[place.cell()] != 0)
    }

    /// Draws what shows of the slab at a slice.
    #[inline(never)]
    pub fn trace_if_near(&mut self, walk: &mut Walk, slice: &Slice, floor: Place) {
        let (lens, eye) = (walk.lens, walk.view.eye);
        let Some([bottoms, tops, ..]) = walk.view.world.slabs else { return };
        // Of the two surfaces, the one that can be seen is the one nearer to the eye's height.
        let facing = |a: i32, b: i32| lens.lift(eye.max(a.min(b)).min(a.max(b)));
        let was_open = core::mem::take(&mut self.is_open);
        if !was_open {
            let cell = floor.cell();
            self.guess = facing(i32::from(bottoms[cell]) << 8, i32::from(tops[cell]) << 8);
        }
        let place = lens.crossing(slice, self.guess);
        // Away from slabs, a top and a bottom are the same.
        let cell = place.cell();
        if tops[cell] == bottoms[cell] {
            return;
        }
        let (low, high) = (blend(bottoms, place), blend(tops, place));
        if high <= low {
            return;
        }
        let bottom = lens.vertex(slice, place, self.guess, (low, lens.lift(low)));
        let top = lens.vertex(slice, place, self.guess, (high, lens.lift(high)));
        let mut cover = |from: &Vertex, to: &Vertex, surface| {
            if walk.gaps.touches(from.row >> 6..to.row >> 6) {
                walk.cover([&{ *from }, &{ *to }], Look::new(surface, slice.look.band()));
            }
        };
        if was_open {
            cover(&self.top, &top, Surface::SlabTop);
            cover(&bottom, &self.bottom, Surface::SlabBottom);
        } else {
            cover(&bottom, &top, Surface::SlabTop);
        }
        *self = Self { is_open: true, bottom, top, guess: facing(low, high) };
    }
}
