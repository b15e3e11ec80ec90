//! Tracing the slabs that hang over the floor.

use super::gaps::Gaps;
use super::slices::Slice;
use super::trace::{Lens, Spans, Vertex, blend, cell_at};
use super::view::View;

/// The slab that a line is passing through.
#[derive(Default)]
pub struct Slabs {
    /// Its bottom and top at the last slice, and the lift to guess at the next.
    last: Option<([Vertex; 2], i32)>,
}

impl Slabs {
    /// Whether the last slice had a slab.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.last.is_some()
    }

    /// Whether there may be a slab where the line crosses the floor at `place`.
    #[inline(always)]
    pub fn is_near(&self, view: &View, place: [i32; 2]) -> bool {
        self.is_open() || view.world.slabs.is_some_and(|[_, tops, ..]| tops[cell_at(place)] != 0)
    }

    /// Draws what shows of the slab at a slice.
    #[inline(never)]
    pub fn trace(
        &mut self,
        view: &View,
        lens: &Lens,
        slice: &Slice,
        floor_place: [i32; 2],
        spans: &mut Spans,
        gaps: &mut Gaps,
    ) {
        let Some([bottoms, tops, bottom_colors, top_colors]) = view.world.slabs else { return };
        // Of the two surfaces, the one that can be seen is the one nearer to the eye's height.
        let facing = |a: i32, b: i32| lens.lift(view.eye.max(a.min(b)).min(a.max(b)));
        let last = self.last.take();
        let guess = match last {
            Some((_, guess)) => guess,
            None => {
                let [bottom, top] = [bottoms, tops].map(|map| i32::from(map[cell_at(floor_place)]));
                facing(bottom << 8, top << 8)
            }
        };
        let place = lens.crossing(slice, guess);
        let cell = cell_at(place);
        // Further than a cell from any slab, a top and a bottom are the same.
        if tops[cell] == bottoms[cell] {
            return;
        }
        let (bottom, top) = (blend(bottoms, place), blend(tops, place));
        if top <= bottom {
            return;
        }
        let [low, high] = [bottom, top].map(|height| lens.vertex(slice, place, guess, height));
        self.last = Some(([low, high], facing(bottom, top)));
        let open = gaps.0[0].start;
        let mut cover = |from: &Vertex, to: &Vertex, colors| {
            if to.row >> 6 > (from.row >> 6).max(open.into()) {
                spans.cover(gaps, [from, to], slice.band, colors);
            }
        };
        match last {
            Some(([last_low, last_high], _)) => {
                cover(&last_high, &high, top_colors);
                cover(&low, &last_low, bottom_colors);
            }
            None => cover(&low, &high, top_colors),
        }
    }
}
