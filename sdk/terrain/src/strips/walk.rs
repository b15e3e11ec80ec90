//! Tracing one line: walking out through the slices, to find what each of its rows shows.

use super::gaps::Gaps;
use super::ground::Ground;
use super::lens::{Lens, Vertex};
use super::ray;
use super::rows::Rows;
use super::slabs::Slabs;
use super::slices::{Fan, Slice};
use super::spans::{Look, Writer, flipped};
use super::view::{Line, View};
use crate::depth::MAX_ROWS;
use crate::units::{HEIGHT, ROW};
use crate::world::SlabHeights;
use core::ops::Range;

/// Rows under a crest that the floor must sink before following a ray pays for its set-up.
const WELL_HIDDEN: i32 = 2;
/// A line leans if it moves sideways by more than its leeway within this height.
const TALL: i32 = 32 << HEIGHT;

/// Writes the spans of a line. If it `has_heaps`, edits have raised some slices well above the ceilings.
#[inline(always)]
pub fn trace(
    all_rows: &mut Rows,
    view: &View,
    ground: impl Ground,
    line: &Line,
    fans: &[Fan; 2],
    has_heaps: bool,
) {
    let low = line.rows.start..line.pole;
    let high = line.pole..line.rows.end;
    let (ahead, behind) = if view.sin < 0 { (low, high) } else { (high, low) };
    let centre = line.centre + (1 << (ROW - 1));
    let centre_behind = ((MAX_ROWS as i32 + 1) << ROW) - centre;
    for (fan, rows, centre) in
        [(&fans[0], ahead, centre), (&fans[1], flipped(behind), centre_behind)]
    {
        if !rows.is_empty() {
            let writer = Writer { rows: all_rows, pages: &view.pages, is_flipped: fan.is_behind };
            Walk::new(view, line, fan, writer, rows, centre).finish(ground, has_heaps);
        }
    }
}

/// A walk through a fan.
pub struct Walk<'a> {
    pub view: &'a View,
    lens: Lens,
    /// Those still to come.
    slices: &'a [Slice],
    /// The lift expected of the floor at the next slice.
    guess: i32,
    /// The floor at the last slice.
    last: Vertex,
    writer: Writer<'a>,
    pub gaps: Gaps,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(
        view: &'a View,
        line: &Line,
        fan: &Fan<'a>,
        writer: Writer<'a>,
        rows: Range<usize>,
        centre: i32,
    ) -> Self {
        let lens = Lens::new(view, line, fan, centre);
        let gaps = Gaps::new(rows.start as u8..rows.end as u8);
        let guess = lens.lift(view.ground);
        Self { view, lens, slices: fan.slices, guess, last: Vertex::NONE, writer, gaps }
    }

    /// Walks until the slices or the rows run out. What is left is sky.
    #[inline(always)]
    fn finish<G: Ground>(&mut self, ground: G, has_heaps: bool) {
        let leans = self.lens.lift(TALL).abs() > self.lens.leeway;
        while !self.gaps.lowest().is_empty() && !self.slices.is_empty() {
            let least = self.skip::<G>(has_heaps);
            match &self.view.slabs {
                _ if self.slices.is_empty() => break,
                None if leans => self.over_floor::<G, true>(ground, least),
                None => self.over_floor::<G, false>(ground, least),
                Some(slabs) => self.through_slabs(ground, slabs, leans, least),
            }
        }
        for gap in self.gaps.open() {
            self.writer.sky(gap.start.into()..gap.end.into());
        }
    }

    /// Moves on to just before the lowest open row's ray meets the terrain, or comes to a heap. Gives how
    /// many slices must be projected from there.
    #[inline(always)]
    fn skip<G: Ground>(&mut self, has_heaps: bool) -> usize {
        if self.writer.is_flipped {
            // Rays behind the eye are too steep to follow.
            return self.slices.len();
        }
        let mut ahead = self.slices.len();
        if has_heaps {
            ahead = self.slices.iter().take_while(|slice| !slice.is_heap()).count();
            if ahead == 0 {
                return self.slices.iter().take_while(|slice| slice.is_heap()).count();
            }
        }
        let row = ((i32::from(self.gaps.lowest().start) + 1) << ROW) - self.lens.centre;
        let follow = if G::IS_PAGED { ray::follow::<true> } else { ray::follow::<false> };
        let (cleared, height) = follow(self.view, self.lens.sideways, row, &self.slices[..ahead]);
        let cleared = cleared.min(ahead);
        if cleared == self.slices.len() {
            self.slices = &[];
        } else if cleared > 1 {
            self.slices = &self.slices[cleared - 1..];
            self.guess = height.map_or(self.guess, |height| self.lens.lift(height));
            self.last = Vertex::NONE;
        }
        cleared.min(1) + 1
    }

    /// The floor's vertex at a slice. It improves `guess` for the next.
    #[inline(always)]
    fn floor(
        &self,
        lens: &Lens,
        ground: impl Ground,
        slice: &Slice,
        guess: &mut i32,
        leans: bool,
    ) -> Vertex {
        let mut place = lens.crossing(slice, *guess);
        let mut height = ground.height(place);
        let mut lift = lens.lift(height);
        if leans && (*guess - lift).abs() > lens.leeway {
            (place, *guess, height) = self.lens.settle(slice, ground, *guess, height);
            lift = lens.lift(height);
        }
        let vertex = lens.vertex(slice, place, *guess, height, lift);
        // Meeting the last guess half way keeps it from swinging to and fro on steep ground.
        *guess = (*guess + lift) >> 1;
        vertex
    }

    /// Projects at least `least` slices, and goes on while the floor is not well hidden.
    /// With no slabs there is one gap, and it only shrinks from below.
    #[inline(never)]
    fn over_floor<G: Ground, const LEANS: bool>(&mut self, ground: G, least: usize) {
        let lens = self.lens;
        let mut guess = self.guess;
        let mut last = self.last;
        let mut start = i32::from(self.gaps.lowest().start);
        let end = i32::from(self.gaps.lowest().end.min(MAX_ROWS as u8));
        let may_stop_at = self.slices.len().saturating_sub(least);
        let mut slices = self.slices.iter();
        while let Some(slice) = slices.next() {
            let floor = self.floor(&lens, ground, slice, &mut guess, LEANS);
            let before = core::mem::replace(&mut last, floor);
            let top = floor.row >> ROW;
            if top > start {
                let rows = start..top.min(end);
                slice.note_rows(start, rows.end);
                start = rows.end;
                self.writer.span(&lens, [&before, &floor], rows, slice.look, G::IS_PAGED);
                if start == end {
                    break;
                }
            } else if top + WELL_HIDDEN < start && slices.len() <= may_stop_at {
                break;
            }
        }
        self.gaps.raise_floor(start as u8);
        self.slices = slices.as_slice();
        self.guess = guess;
        self.last = last;
    }

    /// The same for a world with slabs. It also goes on while they are near.
    #[inline(never)]
    fn through_slabs<G: Ground>(
        &mut self,
        ground: G,
        heights: &SlabHeights,
        leans: bool,
        least: usize,
    ) {
        let lens = self.lens;
        let mut guess = self.guess;
        let mut last = self.last;
        let may_stop_at = self.slices.len().saturating_sub(least);
        let mut slices = self.slices.iter();
        let mut slabs = Slabs::<G>::new(heights, &self.view.pages, leans);
        while let Some(slice) = slices.next() {
            let floor = self.floor(&lens, ground, slice, &mut guess, leans);
            let before = core::mem::replace(&mut last, floor);
            let top = floor.row >> ROW;
            let start = i32::from(self.gaps.lowest().start);
            if top > start {
                slice.note_rows(start, top.min(MAX_ROWS as i32));
            }
            if top >= self.gaps.lowest().end.into() {
                let before = Vertex { row: before.row.min(start << ROW), ..before };
                self.cover([&before, &{ floor }], slice.look);
            } else if top > start {
                self.writer.span(&lens, [&before, &floor], start..top, slice.look, G::IS_PAGED);
                self.gaps.raise_floor(top as u8);
            }
            if slabs.is_near(floor.place) {
                slabs.trace(self, &lens, slice, floor.place);
            } else if top + WELL_HIDDEN < start && slices.len() <= may_stop_at {
                break;
            }
            if self.gaps.lowest().is_empty() {
                break;
            }
        }
        self.slices = slices.as_slice();
        self.guess = guess;
        self.last = last;
    }

    /// Draws the surface between two vertices into the gaps.
    #[inline(never)]
    pub fn cover(&mut self, ends: [&Vertex; 2], look: Look) {
        let [start, end] = ends.map(|vertex| (vertex.row >> ROW).clamp(0, u8::MAX.into()) as u8);
        let is_paged = self.view.world.scale > 0;
        self.gaps.cover(start..end, |rows| {
            let rows = rows.start.into()..rows.end.into();
            self.writer.span(&self.lens, ends, rows, look, is_paged);
        });
    }
}
