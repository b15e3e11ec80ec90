//! Drawing a world's edits, at no cost to the ground around them.
//!
//! A test at every sample would be too dear. So `sighting` finds the lines and slices that each edit
//! lies across. Before such a line is traced, those slices are moved up or down by the edit's shape, and
//! the usual walk does the rest. Once the strip is painted, `shade` darkens the rows that they filled by
//! the edit's `stamp` of light.

mod shade;
mod sighting;
mod stamp;

pub use shade::darken;
pub use sighting::{Sighting, sight};

use super::lens::Lens;
use super::place::Place;
use super::slices::{Fan, Slice};
use super::spans::flipped;
use super::view::{Line, View};
use crate::units::{HEIGHT, PLACE};
use crate::world::{CENTRE, Edit, MAX_EDITS};
use shade::Shades;
use stamp::Stamps;

/// The edits in one picture.
pub struct InView<'a> {
    edits: &'a [Edit],
    sightings: &'a mut [Sighting],
    stamps: &'static Stamps,
    view: &'a View,
    fans: &'a [Fan<'a>; 2],
    /// Those that the line being drawn crosses.
    crossings: [Crossing; MAX_EDITS],
    crossed: usize,
    shades: Shades,
}

#[derive(Clone, Copy)]
struct Crossing {
    sighting: u8,
    /// The rows in which it may show, in this line or the one before.
    rows: [u8; 2],
}

impl<'a> InView<'a> {
    #[inline(always)]
    pub fn new(
        edits: &'a [Edit],
        sightings: &'a mut [Sighting],
        view: &'a View,
        fans: &'a [Fan; 2],
    ) -> Self {
        Self {
            edits,
            sightings,
            stamps: stamp::lit_from(view.world.sun()),
            view,
            fans,
            crossings: [Crossing { sighting: 0, rows: [0; 2] }; _],
            crossed: 0,
            shades: Shades::CLEAR,
        }
    }

    /// Moves on to a line, and gives whether it crosses any edit.
    #[inline(never)]
    pub fn begin_line(&mut self, line: usize) -> bool {
        let mut crossed = 0;
        for (index, sighting) in self.sightings.iter().enumerate() {
            if line >= sighting.lines[0].into() && line <= sighting.lines[1].into() {
                self.crossings[crossed] = Crossing { sighting: index as u8, rows: sighting.rows };
                crossed += 1;
            }
        }
        self.crossed = crossed;
        crossed > 0
    }

    /// Moves the slices by what the edits add where a line crosses them, and gives whether any is a heap.
    #[inline(never)]
    pub fn raise_slices(&self, line: &Line) -> bool {
        let mut has_heaps = false;
        for crossing in &self.crossings[..self.crossed] {
            let sighting = &self.sightings[usize::from(crossing.sighting)];
            let edit = self.edits[usize::from(sighting.edit)];
            let (fan, slices) = slices_of(sighting, self.fans);
            slices.iter().for_each(|slice| slice.rows.set(Sighting::NO_ROWS));
            // The last line passes beside the edit, and only ends its last strip.
            if edit.height == 0 || line.number == usize::from(sighting.lines[1]) {
                continue;
            }
            // The floor under the edit's centre stands for that under all of it.
            let lens = Lens::new(self.view, line, fan, 0);
            let floor = i32::from(edit.floor_in(&self.view.world)) << HEIGHT;
            let lift = lens.lift(floor);
            // A walk's places are half a cell short.
            let centre = centre_of(&edit).minus(Place::HALF_CELL).within_page().load();
            for slice in slices {
                let offset = centre.way_to(lens.crossing(slice, lift));
                let rise = edit.rise(offset.x, offset.y);
                if rise != 0 {
                    let before = slice.raised();
                    if before != 0 {
                        lens.lower(slice, before);
                    }
                    slice.set_raised(
                        (before + rise).clamp(-floor, (i32::from(u8::MAX) << HEIGHT) - floor),
                    );
                    lens.raise(slice, slice.raised());
                    has_heaps |= slice.is_heap();
                }
            }
        }
        has_heaps
    }

    /// Puts the slices back once the line is traced, and notes the rows that each edit's filled.
    #[inline(never)]
    pub fn restore_slices(&mut self, line: &Line) {
        for crossing in &mut self.crossings[..self.crossed] {
            let sighting = &mut self.sightings[usize::from(crossing.sighting)];
            let (fan, slices) = slices_of(sighting, self.fans);
            let lens = Lens::new(self.view, line, fan, 0);
            let mut rows = Sighting::NO_ROWS;
            for slice in slices {
                rows = hull(rows, slice.rows.get());
                if slice.raised() != 0 {
                    lens.lower(slice, slice.raised());
                    slice.set_raised(0);
                }
            }
            if fan.is_behind && rows != Sighting::NO_ROWS {
                let upright = flipped(rows[0].into()..rows[1].into());
                rows = [upright.start as u8, upright.end as u8];
            }
            sighting.rows = rows;
            crossing.rows = hull(crossing.rows, rows);
        }
    }
}

/// The least range of rows that holds two others.
#[inline(always)]
fn hull(one: [u8; 2], other: [u8; 2]) -> [u8; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

#[inline(always)]
fn slices_of<'a>(sighting: &Sighting, fans: &'a [Fan<'a>; 2]) -> (&'a Fan<'a>, &'a [Slice]) {
    let [start, end] = sighting.slices.map(usize::from);
    let fan = &fans[usize::from(start >= fans[1].first)];
    (fan, &fan.slices[start - fan.first..end - fan.first])
}

/// An edit's centre, as far as its place within a page goes.
#[inline(always)]
fn centre_of(edit: &Edit) -> Place {
    Place { x: edit.x.into(), y: edit.y.into() }.map(|part| part << (PLACE - CENTRE))
}
