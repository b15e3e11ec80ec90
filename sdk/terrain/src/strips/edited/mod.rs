//! Drawing a world's edits, at no cost to the ground around them.
//!
//! A test at every sample would be too dear. So `sighting` finds the lines and slices that each edit
//! lies across. Before such a line is traced, those slices are moved up or down by the edit's shape, and
//! the usual walk does the rest. Once the strip is painted, `shade` darkens the rows that they filled by
//! the edit's `stamp` of light, which `press` reads.

mod press;
mod shade;
mod sighting;
mod stamp;

pub use shade::darken;
pub use sighting::{Room, sight};

use super::lens::Lens;
use super::place::Place;
use super::rows::Rows;
use super::slices::Fan;
use super::spans::flipped;
use super::view::{Line, View};
use crate::narrow::exact;
use crate::units::{HEIGHT, PLACE};
use crate::world::{CENTRE, Edit, MAX_EDITS};
use core::ops::Range;
use shade::Shades;
use sighting::Sighting;
use stamp::Stamps;

/// The edits in one picture.
pub struct InView<'a> {
    edits: &'a [Edit; MAX_EDITS],
    /// Those that the line being drawn crosses, and then those that later lines will.
    sightings: &'a mut [Sighting],
    crossed: usize,
    line: u8,
    /// The next line that crosses other edits than the one before it.
    next_change: u8,
    stamps: &'static Stamps,
    view: &'a View,
    fans: &'a [Fan<'a>; 2],
    shades: Shades,
}

impl<'a> InView<'a> {
    #[inline(always)]
    pub fn new(
        edits: &'a [Edit; MAX_EDITS],
        sightings: &'a mut [Sighting],
        view: &'a View,
        fans: &'a [Fan; 2],
    ) -> Self {
        let stamps = stamp::lit_from(view.world.sun());
        Self {
            edits,
            sightings,
            crossed: 0,
            line: 0,
            next_change: 0,
            stamps,
            view,
            fans,
            shades: Shades::CLEAR,
        }
    }

    /// Moves on to a line, and gives whether it crosses any edit.
    #[inline(always)]
    pub fn begin_line(&mut self, line: usize) -> bool {
        self.line = line as u8;
        if self.line >= self.next_change {
            self.regroup();
        }
        self.crossed > 0
    }

    /// Drops the sightings that the line has passed, and brings forward those that it has reached.
    #[inline(never)]
    fn regroup(&mut self) {
        let line = self.line;
        let sightings = core::mem::take(&mut self.sightings);
        let mut next_change = u8::MAX;
        let mut passed = 0;
        let mut reached = 0;
        for index in 0..sightings.len() {
            let [first, last] = sightings[index].lines;
            if line < first {
                next_change = next_change.min(first);
                continue;
            }
            if index != reached {
                sightings.swap(index, reached);
            }
            if line > last {
                sightings[reached] = sightings[passed];
                passed += 1;
            } else {
                next_change = next_change.min(last + 1);
            }
            reached += 1;
        }
        self.sightings = &mut sightings[passed..];
        self.crossed = reached - passed;
        self.next_change = next_change;
    }

    /// Has `trace` trace a line over the edited ground. It is told whether the line crosses a heap.
    #[inline(never)]
    pub fn trace(&mut self, rows: &mut Rows, line: &Line, trace: impl FnOnce(&mut Rows, bool)) {
        trace(rows, self.raise_slices(line));
        self.restore_slices(line, rows);
    }

    /// Moves the slices by what the edits add where a line crosses them, and gives whether any is a heap.
    #[inline(always)]
    fn raise_slices(&self, line: &Line) -> bool {
        let mut has_heaps = false;
        for sighting in &self.sightings[..self.crossed] {
            let (fan, slices) = sighting.slices_in(self.fans);
            let edit = sighting.edit_in(self.edits);
            slices.iter().for_each(|slice| slice.rows.set(NO_ROWS));
            // The last line passes beside the edit, and only ends its last strip.
            if edit.height == 0 || line.number == usize::from(sighting.lines[1]) {
                continue;
            }
            let lens = Lens::new(self.view, line, fan, 0);
            // The floor under the edit's centre stands for that under all of it.
            let floor = i32::from(sighting.floor) << HEIGHT;
            let lift = lens.lift(floor);
            // A walk's places are half a cell short.
            let centre = centre_of(edit).minus(Place::HALF_CELL).within_page().load();
            for slice in &slices[..sighting.changed.into()] {
                let offset = centre.way_to(lens.crossing(slice, lift));
                let Some(rise) = edit.rise(offset.x, offset.y) else { continue };
                let before = slice.raised();
                if before != 0 {
                    core::hint::cold_path();
                    lens.lower(slice, before);
                }
                let height = (floor + before + rise).clamp(0, i32::from(u8::MAX) << HEIGHT);
                slice.set_raised(height - floor);
                lens.raise(slice, slice.raised());
                has_heaps |= slice.is_heap();
            }
        }
        has_heaps
    }

    /// Puts the slices back once the line is traced, and finds the rows in which each edit may show.
    /// It keeps what the line before showed there, which painting is about to forget.
    #[inline(always)]
    fn restore_slices(&mut self, line: &Line, rows: &mut Rows) {
        for sighting in &mut self.sightings[..self.crossed] {
            let (fan, slices) = sighting.slices_in(self.fans);
            let lens = Lens::new(self.view, line, fan, 0);
            let mut filled = NO_ROWS.map(i32::from);
            for slice in slices {
                filled = hull(filled, slice.rows.get());
                if slice.raised() != 0 {
                    lens.lower(slice, slice.raised());
                    slice.set_raised(0);
                }
            }
            if fan.is_behind && filled[0] < filled[1] {
                let upright = flipped(filled[0] as usize..filled[1] as usize);
                filled = [upright.start as i32, upright.end as i32];
            }
            let [start, end] = hull(filled, sighting.rows).map(|row| row as usize);
            sighting.rows = filled.map(|row| row as u8);
            let Range { start, end } = start.max(line.rows.start)..end.min(line.rows.end);
            sighting.pairs = [start, end].map(|row| row.div_ceil(2) as u8);
            if let Some(pairs) = rows.as_chunks_mut().0.get_mut(sighting.pairs()) {
                pairs.iter_mut().for_each(|[row, _]| row.before = row.shown);
            }
        }
    }
}

/// A range of rows that adds nothing to a [`hull`].
const NO_ROWS: [u8; 2] = [u8::MAX, 0];

/// The least range of rows that holds two others.
#[inline(always)]
fn hull(one: [i32; 2], other: [u8; 2]) -> [i32; 2] {
    [one[0].min(exact(other[0].into())), one[1].max(exact(other[1].into()))]
}

/// An edit's centre, as far as its place within a page goes.
#[inline(always)]
fn centre_of(edit: &Edit) -> Place {
    Place { x: exact(edit.x.into()), y: exact(edit.y.into()) }.map(|part| part << (PLACE - CENTRE))
}
