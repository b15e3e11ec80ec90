//! Following one line through the slices, to find the spans of terrain that it shows.

use super::gaps::Gaps;
use super::lens::{Lens, Vertex, blend};
use super::slabs::Slabs;
use super::slices::{Fan, Slice};
use super::spans::{self, Look, Span, Spans};
use super::tables::{BY_DEPTH, SKY};
use super::view::{Line, View};
use super::{MAX_ROWS, ray};
use core::ops::Range;

/// Rows under a crest that the floor must sink before following a ray pays for its set-up.
const WELL_HIDDEN: i32 = 2;

/// Traces lines.
#[derive(Debug)]
pub struct Tracer {
    ahead: Fan,
    behind: Fan,
    spans: Spans,
    spans_behind: Spans,
}

impl Tracer {
    pub const NEW: Self = Self {
        ahead: Fan::EMPTY,
        behind: Fan::EMPTY,
        spans: [Span::EMPTY; _],
        spans_behind: [Span::EMPTY; _],
    };

    /// Cuts the slices that lines are followed through.
    pub fn cut(&mut self, view: &View, travelled: i32, fineness: i32) {
        self.ahead.cut(view, 1, travelled, fineness);
        self.behind.cut(view, -1, travelled, fineness);
    }

    /// The spans of a line.
    #[inline(always)]
    pub fn trace(&mut self, view: &View, line: &Line) -> &Spans {
        let (low, high) = (line.rows.start..line.pole, line.pole..line.rows.end);
        let (ahead, behind) = if view.sin < 0 { (low, high) } else { (high, low) };
        let centre = line.centre + 32;
        if !behind.is_empty() {
            let rows = MAX_ROWS - behind.end..MAX_ROWS - behind.start;
            let centre = (MAX_ROWS as i32 + 1) * 64 - centre;
            walk(&mut self.spans_behind, view, line, &self.behind, rows.clone(), centre);
            spans::flip(&self.spans_behind, rows, &mut self.spans);
        }
        if !ahead.is_empty() {
            walk(&mut self.spans, view, line, &self.ahead, ahead, centre);
        }
        &self.spans
    }
}

/// Walks out through a fan's slices until they or the rows run out. What is left is sky.
#[inline(always)]
fn walk(spans: &mut Spans, view: &View, line: &Line, fan: &Fan, rows: Range<usize>, centre: i32) {
    let lens = Lens {
        sideways: line.sideways,
        sin: view.coarse_sin,
        rise_by_height: fan.rise_by_height,
        centre,
        by_depth: &BY_DEPTH,
    };
    let gaps = Gaps::new(rows.start as u8..rows.end as u8);
    let (slices, guess) = (fan.slices(), lens.lift(view.ground));
    let mut walk = Walk { view, lens, slices, guess, last: Vertex::NONE, spans, gaps };
    while !walk.gaps.lowest().is_empty() {
        let least = if fan.is_behind { walk.slices.len() } else { walk.skip() };
        match view.world.slabs {
            _ if walk.slices.is_empty() => break,
            None => walk.project::<false>(least),
            Some(_) => walk.project::<true>(least),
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
    pub lens: Lens,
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

    /// Projects at least `least` slices, and goes on while the floor is not well hidden.
    #[inline(never)]
    fn project<const SLABS: bool>(&mut self, least: usize) {
        let (lens, heights) = (self.lens, self.view.world.heights());
        let (mut guess, mut last) = (self.guess, self.last);
        let may_stop_at = self.slices[least.min(self.slices.len())..].as_ptr();
        let mut slices = self.slices.iter();
        let mut slabs = Slabs::default();
        loop {
            // The lowest gap stays in registers while only the floor changes it.
            let gap = self.gaps.lowest();
            let (mut start, end) = (usize::from(gap.start), usize::from(gap.end).min(MAX_ROWS));
            let is_done = loop {
                let Some(slice) = slices.next() else { break true };
                let place = lens.crossing(slice, guess);
                let height = blend(heights, place);
                let lift = lens.lift(height);
                let floor = lens.vertex(slice, place, guess, (height, lift));
                // Meeting the last guess half way keeps it from swinging to and fro on a cliff.
                guess = (guess + lift) >> 1;
                let (before, top) = (core::mem::replace(&mut last, floor), floor.row >> 6);
                if top > start as i32 {
                    if SLABS && top >= end as i32 {
                        self.gaps.raise_floor(start as u8);
                        let before = Vertex { row: before.row.min((start as i32) << 6), ..before };
                        self.cover([&before, &{ floor }], slice.look);
                        slabs.trace_if_near(self, slice, floor.place);
                        start = self.gaps.lowest().start.into();
                        break self.gaps.lowest().is_empty();
                    }
                    let rows = start as i32..top.min(end as i32);
                    self.spans[start].set(&lens, [&before, &floor], rows.clone(), slice.look);
                    start = rows.end as usize;
                    if start >= end {
                        break true;
                    }
                } else if top + WELL_HIDDEN < start as i32
                    && slices.as_slice().as_ptr() >= may_stop_at
                    && !(SLABS && slabs.is_near(self.view, floor.place))
                {
                    break true;
                }
                if SLABS && slabs.is_near(self.view, floor.place) {
                    self.gaps.raise_floor(start as u8);
                    slabs.trace_if_near(self, slice, floor.place);
                    start = self.gaps.lowest().start.into();
                    break self.gaps.lowest().is_empty();
                }
            };
            self.gaps.raise_floor(start as u8);
            if is_done {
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
