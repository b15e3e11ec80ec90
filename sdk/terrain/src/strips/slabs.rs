//! Tracing the slabs that hang over the floor.

use super::ground::Ground;
use super::lens::Vertex;
use super::place::Place;
use super::sight::Sight;
use super::slices::Slice;
use super::spans::Look;
use super::view::View;
use crate::units::{HEIGHT, ROW};
use crate::world::{SlabHeights, Surface};

/// The slab that a line is passing through.
pub struct Slabs {
    /// A line that leans may cross a slab well to the side of where it crosses the floor.
    leans: bool,
    /// Whether the last slice had one. If so, the rest describes it.
    is_open: bool,
    bottom: Vertex,
    top: Vertex,
    /// The lift expected at the next slice.
    guess: i32,
}

/// The bottoms and tops of the four cells around a place.
#[inline(always)]
fn corners<G: Ground>(view: &View, place: Place) -> [[u8; 2]; 4] {
    match &view.slabs {
        Some(tiled @ SlabHeights::Tiled { .. }) if G::IS_PAGED => {
            let cell = place.cells().plus(view.pages.origin);
            tiled.corners(cell.x, cell.y)
        }
        Some(SlabHeights::Whole([bottoms, tops])) if !G::IS_PAGED => {
            let first = place.cell() as u16;
            // The index wraps from the last row to the first by itself, and a column needs a mask.
            let east = first & 0xFF00 | first.wrapping_add(1) & 0xFF;
            [first, east, first.wrapping_add(256), east.wrapping_add(256)]
                .map(|cell| [bottoms[usize::from(cell)], tops[usize::from(cell)]])
        }
        _ => [[0; 2]; 4],
    }
}

impl Slabs {
    #[inline(always)]
    pub fn new(leans: bool) -> Self {
        Self { leans, is_open: false, bottom: Vertex::NONE, top: Vertex::NONE, guess: 0 }
    }

    /// Whether there may be a slab where the line crosses the floor at `place`, which the ground's quick
    /// test says that there `may_be`.
    #[inline(always)]
    pub fn is_near<G: Ground>(&self, view: &View, place: Place, may_be: bool) -> bool {
        if !may_be && !self.is_open {
            return false;
        }
        core::hint::cold_path();
        self.is_open || {
            let [bottom, top] = corners::<G>(view, place)[0];
            top != 0 && (self.leans || top != bottom)
        }
    }

    /// Draws what shows of the slab at a slice.
    #[inline(always)]
    pub fn trace<G: Ground>(
        &mut self,
        sight: &mut Sight<G>,
        view: &View,
        slice: &Slice,
        floor: Place,
    ) {
        let lens = &{ sight.lens };
        let eye = view.eye;
        let heights_of = |cell: [u8; 2]| cell.map(|height| i32::from(height) << HEIGHT);
        // Of the two surfaces, the one that can be seen is the one nearer to the eye's height.
        let facing = |[a, b]: [i32; 2]| lens.lift(eye.max(a.min(b)).min(a.max(b)));
        let was_open = core::mem::take(&mut self.is_open);
        let guess =
            if was_open { self.guess } else { facing(heights_of(corners::<G>(view, floor)[0])) };
        let place = lens.crossing(slice, guess);
        let corners = corners::<G>(view, place);
        let [cell_low, cell_high] = heights_of(corners[0]);
        // Away from slabs, a top and a bottom are the same.
        if cell_low == cell_high {
            return;
        }
        let blend = |field: usize| place.blend(corners.map(|cell| cell[field].into()));
        let vertex = |height| {
            // Edits have moved the slice for the floor's sake, and leave slabs where they are.
            let height = height - slice.raised();
            let lift = lens.lift(height);
            lens.vertex(slice, lens.corrected(place, guess, lift), height, lift)
        };
        let low = blend(0);
        let bottom = vertex(low);
        // In a tunnel, all is drawn above the roof already, so its top does not matter.
        let is_roof = was_open
            && cell_high > low
            && !sight.gaps.reach_above(bottom.row.max(self.bottom.row) >> ROW);
        let high = if is_roof { cell_high } else { blend(1) };
        if high <= low {
            return;
        }
        let top = if is_roof { bottom } else { vertex(high) };
        let mut cover = |from: &Vertex, to: &Vertex, surface| {
            if sight.gaps.touches(from.row >> ROW..to.row >> ROW) {
                sight.cover([&{ *from }, &{ *to }], Look::new(surface, slice.look.band.into()));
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
