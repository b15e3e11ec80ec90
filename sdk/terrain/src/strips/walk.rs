//! Walking out through one fan of slices, along one line.

use super::gaps::Gaps;
use super::lens::{Lens, Vertex, blend};
use super::slabs::Slabs;
use super::slices::{Fan, Slice};
use super::spans::{Look, Spans};
use super::tables::{BY_DEPTH, SKY};
use super::view::{Line, View};
use super::{MAX_ROWS, ray};
use crate::world::{Map, SlabMaps};
use core::ops::Range;

/// Rows under a crest that the floor must sink before following a ray pays for its set-up.
const WELL_HIDDEN: i32 = 2;

/// A line leans if it moves sideways by more than its leeway within this height.
const TALL: i32 = 32 << 8;

/// Walks out through a fan's slices until they or the rows run out. What is left is sky.
#[inline(always)]
pub fn walk(
    spans: &mut Spans,
    view: &View,
    line: &Line,
    fan: &Fan,
    rows: Range<usize>,
    centre: i32,
) {
    let lens = Lens {
        sideways: line.sideways,
        sin: view.coarse_sin,
        rise_by_height: fan.rise_by_height,
        centre,
        leeway: line.leeway,
        by_depth: &BY_DEPTH,
    };
    let leans = lens.lift(TALL).abs() > lens.leeway;
    let gaps = Gaps::new(rows.start as u8..rows.end as u8);
    let (slices, guess) = (fan.slices(), lens.lift(view.ground));
    let mut walk = Walk { view, lens, slices, guess, last: Vertex::NONE, spans, gaps };
    while !walk.gaps.lowest().is_empty() {
        let least = if fan.is_behind { walk.slices.len() } else { walk.skip() };
        match view.world.slabs() {
            _ if walk.slices.is_empty() => break,
            None if leans => walk.over_floor::<true>(least),
            None => walk.over_floor::<false>(least),
            Some(maps) if leans => walk.through_slabs::<true>(maps, least),
            Some(maps) => walk.through_slabs::<false>(maps, least),
        }
    }
    for gap in walk.gaps.open() {
        let span = &mut walk.spans[usize::from(gap.start)];
        (span.end, span.depth) = (gap.end, SKY);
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
    spans: &'a mut Spans,
    pub gaps: Gaps,
}

impl Walk<'_> {
    /// Moves on to just before the lowest open row's ray meets the terrain, and gives how many
    /// slices lead up to that.
    #[inline(always)]
    fn skip(&mut self) -> usize {
        let row = ((i32::from(self.gaps.lowest().start) + 1) << 6) - self.lens.centre;
        let (cleared, height) = ray::follow(self.view, self.lens.sideways, row, self.slices);
        if cleared >= self.slices.len() {
            self.slices = &[];
        } else if cleared > 1 {
            self.slices = &self.slices[cleared - 1..];
            (self.guess, self.last) = (self.lens.lift(height), Vertex::NONE);
        }
        cleared.min(1) + 1
    }

    /// The floor's vertex at a slice. It improves `guess` for the next.
    #[inline(always)]
    fn floor<const LEANS: bool>(
        &self,
        lens: &Lens,
        heights: &Map,
        slice: &Slice,
        guess: &mut i32,
    ) -> Vertex {
        let mut place = lens.crossing(slice, *guess);
        let mut height = blend(heights, place);
        let mut lift = lens.lift(height);
        if LEANS && (*guess - lift).abs() > lens.leeway {
            (place, *guess, height) = self.lens.settle(slice, heights, *guess, height);
            lift = lens.lift(height);
        }
        let vertex = lens.vertex(slice, place, *guess, (height, lift));
        // Meeting the last guess half way keeps it from swinging to and fro on steep ground.
        *guess = (*guess + lift) >> 1;
        vertex
    }

    /// Projects at least `least` slices, and goes on while the floor is not well hidden.
    /// With no slabs there is one gap, and it only shrinks from below.
    #[inline(never)]
    fn over_floor<const LEANS: bool>(&mut self, least: usize) {
        let (lens, heights) = (self.lens, self.view.world.heights());
        let (mut guess, mut last, gap) = (self.guess, self.last, self.gaps.lowest());
        let (mut start, end) = (i32::from(gap.start), i32::from(gap.end.min(MAX_ROWS as u8)));
        let (may_stop_at, mut slices) =
            (self.slices.len().saturating_sub(least), self.slices.iter());
        while let Some(slice) = slices.next() {
            let floor = self.floor::<LEANS>(&lens, heights, slice, &mut guess);
            let (before, top) = (core::mem::replace(&mut last, floor), floor.row >> 6);
            if top > start {
                let rows = start..top.min(end);
                self.spans[start as usize].set(&lens, [&before, &floor], rows.clone(), slice.look);
                start = rows.end;
                if start == end {
                    break;
                }
            } else if top + WELL_HIDDEN < start && slices.len() <= may_stop_at {
                break;
            }
        }
        self.gaps.raise_floor(start as u8);
        (self.slices, self.guess, self.last) = (slices.as_slice(), guess, last);
    }

    /// The same for a world with slabs. It also goes on while they are near.
    #[inline(never)]
    fn through_slabs<const LEANS: bool>(&mut self, maps: &'static SlabMaps, least: usize) {
        let (lens, heights) = (self.lens, self.view.world.heights());
        let (mut guess, mut last) = (self.guess, self.last);
        let (may_stop_at, mut slices) =
            (self.slices.len().saturating_sub(least), self.slices.iter());
        let mut slabs = Slabs::<LEANS>::new(maps);
        while let Some(slice) = slices.next() {
            let floor = self.floor::<LEANS>(&lens, heights, slice, &mut guess);
            let (before, top) = (core::mem::replace(&mut last, floor), floor.row >> 6);
            let (start, end) = (i32::from(self.gaps.lowest().start), self.gaps.lowest().end.into());
            if top >= end {
                self.cover(
                    [&Vertex { row: before.row.min(start << 6), ..before }, &{ floor }],
                    slice.look,
                );
            } else if top > start {
                self.spans[start as usize].set(&lens, [&before, &floor], start..top, slice.look);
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
        (self.slices, self.guess, self.last) = (slices.as_slice(), guess, last);
    }

    /// Draws the surface between two vertices into the gaps.
    #[inline(never)]
    pub fn cover(&mut self, ends: [&Vertex; 2], look: Look) {
        let [start, end] = ends.map(|vertex| (vertex.row >> 6).clamp(0, 255) as u8);
        self.gaps.cover(start..end, |rows| {
            let span = &mut self.spans[usize::from(rows.start)];
            span.set(&self.lens, ends, rows.start.into()..rows.end.into(), look);
        });
    }
}
