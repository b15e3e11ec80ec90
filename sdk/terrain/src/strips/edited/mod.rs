//! Drawing a world's edits, at no cost to the ground around them.
//!
//! A test at every sample would be too dear. So `sighting` finds the lines and slices that each edit
//! lies across, and only there does a line's walk add its shape. The walk notes which rows that filled,
//! and once the strip is painted, `shade` darkens them by the edit's `stamp` of light.

mod shade;
mod sighting;
mod stamp;

pub use shade::darken;
pub use sighting::{Sighting, sight};

use super::ground::{Ground, Pages};
use super::place::Place;
use super::slices::Fan;
use super::view::View;
use super::walk::Walk;
use crate::units::{HEIGHT, PLACE};
use crate::world::{CENTRE, Edit, MAX_EDITS};
use core::ops::Range;
use shade::Shades;
use stamp::Stamps;

/// A stretch of more slices than this is worth following a ray into.
const LONG_STRETCH: usize = 4;
/// The most edits whose shapes are added at one slice of one line.
const MAX_OVERLAP: usize = 32;

/// The edits in one picture.
pub struct InView<'a> {
    edits: &'a [Edit],
    sightings: &'a mut [Sighting],
    stamps: &'static Stamps,
    fans: &'a [Fan<'a>; 2],
    /// Those that the line being drawn crosses.
    crossings: [Crossing; MAX_EDITS],
    crossed: usize,
    shades: Shades,
}

#[derive(Clone, Copy)]
struct Crossing {
    sighting: u8,
    /// The rows in which the line before showed it.
    rows_before: [u8; 2],
}

impl<'a> InView<'a> {
    #[inline(always)]
    pub fn new(
        edits: &'a [Edit],
        sightings: &'a mut [Sighting],
        view: &View,
        fans: &'a [Fan; 2],
    ) -> Self {
        let crossings = [Crossing { sighting: 0, rows_before: [0; 2] }; _];
        Self {
            edits,
            sightings,
            stamps: stamp::lit_from(view.world.sun()),
            fans,
            crossings,
            crossed: 0,
            shades: [[0; _]; _],
        }
    }

    /// Moves on to a line, and gives whether it crosses any edit.
    #[inline(never)]
    pub fn begin_line(&mut self, line: usize) -> bool {
        let mut crossed = 0;
        for (index, sighting) in self.sightings.iter_mut().enumerate() {
            if line >= sighting.lines[0].into() && line <= sighting.lines[1].into() {
                let rows_before = core::mem::replace(&mut sighting.rows, Sighting::NO_ROWS);
                self.crossings[crossed] = Crossing { sighting: index as u8, rows_before };
                crossed += 1;
            }
        }
        self.crossed = crossed;
        crossed > 0
    }

    /// Takes a walk through its fan, a stretch at a time. Within a stretch the same edits apply.
    #[inline(never)]
    pub fn lead<'v>(&mut self, walk: &mut Walk<'v, '_>, fan: &'v Fan, ground: impl Ground) {
        let mut present = [0; MAX_OVERLAP];
        let mut start = 0;
        while start < fan.slices.len() && walk.is_open() {
            let (end, count) = self.stretch_from(fan.first + start, &mut present);
            let end = (end - fan.first).min(fan.slices.len());
            let slices = &fan.slices[start..end];
            start = end;
            if count == 0 {
                walk.hasten_through(slices, ground, end < fan.slices.len());
                continue;
            }
            let present = &present[..count];
            // These few slices do not earn a copy of the walk for worlds of one page.
            let edited = Edited {
                pages: &walk.view.pages,
                edits: self.edits,
                sightings: self.sightings,
                present,
            };
            let clearance = (slices.len() > LONG_STRETCH).then(|| edited.highest_rise());
            let rows = walk.step_through(slices, edited, clearance);
            for &index in present {
                self.sightings[usize::from(index)].note_rows(rows.clone());
            }
        }
    }

    /// Where the stretch that starts at a slice ends, and how many sightings it puts in `present`.
    #[inline(always)]
    fn stretch_from(&self, slice: usize, present: &mut [u8; MAX_OVERLAP]) -> (usize, usize) {
        let mut end = usize::from(u8::MAX);
        let mut count = 0;
        for crossing in &self.crossings[..self.crossed] {
            let slices = self.sightings[usize::from(crossing.sighting)].slices.map(usize::from);
            if slice < slices[0] {
                end = end.min(slices[0]);
            } else if slice < slices[1] && count < MAX_OVERLAP {
                end = end.min(slices[1]);
                present[count] = crossing.sighting;
                count += 1;
            }
        }
        (end, count)
    }
}

impl Sighting {
    fn note_rows(&mut self, rows: Range<usize>) {
        if !rows.is_empty() {
            self.rows = [self.rows[0].min(rows.start as u8), self.rows[1].max(rows.end as u8)];
        }
    }
}

/// An edit's centre, as far as its place within a page goes.
#[inline(always)]
fn centre_of(edit: &Edit) -> Place {
    Place { x: edit.x.into(), y: edit.y.into() }.map(|part| part << (PLACE - CENTRE))
}

/// Ground with some edits added.
#[derive(Clone, Copy)]
struct Edited<'a> {
    pages: &'a Pages,
    edits: &'a [Edit],
    sightings: &'a [Sighting],
    present: &'a [u8],
}

impl Edited<'_> {
    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = &Edit> {
        let edit = |&index: &u8| &self.edits[usize::from(self.sightings[usize::from(index)].edit)];
        self.present.iter().map(edit)
    }

    fn highest_rise(&self) -> i32 {
        self.each().map(|edit| edit.extremes()[0]).sum::<i32>() << HEIGHT
    }
}

impl Ground for Edited<'_> {
    const IS_PAGED: bool = true;

    #[inline(always)]
    fn height(self, place: Place) -> i32 {
        let mut height = self.pages.height(place);
        // A walk's places are half a cell short.
        let place = place.plus(Place::HALF_CELL);
        for edit in self.each() {
            let offset = centre_of(edit).way_to(place);
            height += edit.rise(offset.x, offset.y);
        }
        height.clamp(0, i32::from(u8::MAX) << HEIGHT)
    }
}
