//! Tracing one line: walking out through the slices, to find what each of its rows shows.

use super::gaps::Gaps;
use super::ground::Ground;
use super::lens::{Lens, Vertex};
use super::ray;
use super::rows::Rows;
use super::sight::Sight;
use super::slabs::Slabs;
use super::slices::{Fan, Slice};
use super::spans::{Writer, flipped};
use super::view::{Line, View};
use crate::depth::MAX_ROWS;
use crate::units::{HEIGHT, ROW};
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
            let writer = Writer { rows: all_rows, ground, is_flipped: fan.is_behind };
            Walk::new(view, line, fan, writer, rows, centre).finish(has_heaps);
        }
    }
}

/// A walk through a fan.
struct Walk<'a, G> {
    view: &'a View,
    /// Those still to come.
    slices: &'a [Slice],
    /// Whether the line leans, or lies behind the eye. Most do neither, and can be walked more simply.
    is_steep: bool,
    /// The lift expected of the floor at the next slice.
    guess: i32,
    /// The floor at the last slice.
    last: Vertex,
    /// The floor at the slice before that. It is kept only for closing a gap.
    before: Vertex,
    /// The distance up to which slices are projected even if they are hidden.
    needed: u16,
    slabs: Slabs,
    sight: Sight<'a, G>,
}

impl<'a, G: Ground> Walk<'a, G> {
    #[inline(always)]
    fn new(
        view: &'a View,
        line: &Line,
        fan: &Fan<'a>,
        writer: Writer<'a, G>,
        rows: Range<usize>,
        centre: i32,
    ) -> Self {
        let lens = Lens::new(view, line, fan, centre);
        let gaps = Gaps::new(rows.start as u8..rows.end as u8);
        let leans = lens.lift(TALL).abs() > lens.leeway;
        Self {
            view,
            slices: fan.slices,
            is_steep: leans || fan.is_behind,
            guess: lens.lift(view.ground),
            last: Vertex::NONE,
            before: Vertex::NONE,
            needed: 0,
            slabs: Slabs::new(leans),
            sight: Sight { lens, gaps, writer },
        }
    }

    /// Walks until the slices or the rows run out. What is left is sky.
    #[inline(always)]
    fn finish(&mut self, has_heaps: bool) {
        let project = match (self.is_steep, self.view.slabs.is_some()) {
            (false, false) => Self::project::<false, false>,
            (false, true) => Self::project::<false, true>,
            (true, false) => Self::project::<true, false>,
            (true, true) => Self::project::<true, true>,
        };
        while !self.sight.gaps.lowest().is_empty() && !self.slices.is_empty() {
            let least = self.skip(has_heaps);
            let Some(last_needed) = self.slices.get(least - 1).or(self.slices.last()) else {
                break;
            };
            self.needed = last_needed.distance;
            project(self);
        }
        for gap in self.sight.gaps.open() {
            self.sight.writer.sky(gap.start.into()..gap.end.into());
        }
    }

    /// Moves on to just before the lowest open row's ray meets the terrain, or comes to a heap. Gives how
    /// many slices must be projected from there.
    #[inline(always)]
    fn skip(&mut self, has_heaps: bool) -> usize {
        let Sight { lens, gaps, writer } = &self.sight;
        if writer.is_flipped {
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
        let row = ((i32::from(gaps.lowest().start) + 1) << ROW) - lens.centre;
        let follow = if G::IS_PAGED { ray::follow::<true> } else { ray::follow::<false> };
        let (cleared, height) = follow(self.view, lens.sideways, row, &self.slices[..ahead]);
        let cleared = cleared.min(ahead);
        if cleared == self.slices.len() {
            self.slices = &[];
        } else if cleared > 1 {
            self.slices = &self.slices[cleared - 1..];
            self.guess = height.map_or(self.guess, |height| lens.lift(height));
            self.last = Vertex::NONE;
        }
        cleared.min(1) + 1
    }

    /// Projects slices until the floor is well hidden and no slab is near.
    #[inline(never)]
    fn project<const IS_STEEP: bool, const HAS_SLABS: bool>(&mut self) {
        while let Some((stop, slice)) = self.over_floor::<IS_STEEP, HAS_SLABS>() {
            match stop {
                Stop::WellHidden => break,
                Stop::ClosesGap => self.close_gap(slice),
                Stop::NearSlab => {}
            }
            if HAS_SLABS {
                self.meet_slab(slice);
            }
            if self.sight.gaps.lowest().is_empty() {
                break;
            }
        }
    }

    /// Projects the floor for as long as it only shrinks the lowest gap from below, which is most of the
    /// time. This loop calls nothing, since a call would drive its values out of the registers.
    #[inline(always)]
    fn over_floor<const IS_STEEP: bool, const HAS_SLABS: bool>(
        &mut self,
    ) -> Option<(Stop, &'a Slice)> {
        let lens = self.sight.lens;
        let mut open = self.sight.lowest_gap();
        let mut writer = self.sight.writer.reborrow();
        writer.is_flipped &= IS_STEEP;
        let mut guess = self.guess;
        let mut before = self.last;
        let mut slices = self.slices.iter();
        let stopped = 'slices: loop {
            let Some(slice) = slices.next() else { break None };
            let (floor, may_be_near_slab) =
                lens.floor::<IS_STEEP>(slice, writer.ground, &mut guess);
            let top = floor.row >> ROW;
            let stop = 'stop: {
                if top > open.start {
                    if top >= open.end {
                        core::hint::cold_path();
                        self.before = Vertex { depth: 0, ..before };
                        break 'stop Stop::ClosesGap;
                    }
                    slice.note_rows(open.start, top);
                    writer.span(&lens, [&before, &floor], open.start..top, &slice.look);
                    open.start = top;
                }
                if HAS_SLABS && self.slabs.is_near::<G>(self.view, floor.place, may_be_near_slab) {
                    break 'stop Stop::NearSlab;
                }
                if top + WELL_HIDDEN < open.start && slice.distance >= self.needed {
                    break 'stop Stop::WellHidden;
                }
                before = floor;
                continue 'slices;
            };
            self.guess = guess;
            self.last = floor;
            break Some((stop, slice));
        };
        self.sight.gaps.raise_floor(open.start as u8);
        self.slices = slices.as_slice();
        stopped
    }

    /// Draws the floor up to the last slice, where it has risen past the lowest gap.
    #[inline(always)]
    fn close_gap(&mut self, slice: &Slice) {
        let start = self.sight.lowest_gap().start;
        slice.note_rows(start, (self.last.row >> ROW).min(MAX_ROWS as i32));
        self.before.row = self.before.row.min(start << ROW);
        self.sight.cover([&self.before, &self.last], slice.look);
    }

    #[inline(never)]
    fn meet_slab(&mut self, slice: &Slice) {
        self.slabs.trace(&mut self.sight, self.view, slice, self.last.place);
    }
}

/// Why a walk over the floor has stopped at a slice.
enum Stop {
    WellHidden,
    /// The floor has risen past the lowest gap, and is still to be drawn.
    ClosesGap,
    NearSlab,
}
