//! Keeping edits, in order from west to east so that those near a place are quick to find.

use super::shape::{CENTRE, Edit};
use crate::units::PLACE;

/// The most edits that a world keeps.
pub const MAX_EDITS: usize = 128;
/// This many of one kind around one spot are a crowd. The cost of drawing grows with their number.
const CROWD: usize = 3;

#[derive(Debug)]
pub(crate) struct Edits {
    edits: [Edit; MAX_EDITS],
    count: u8,
    /// The greatest radius among them.
    pub widest: u8,
    /// Nowhere do they together add more height units than the first, or take more than the second.
    pub extremes: [u8; 2],
    /// The bits that a centre's coordinates have in this world.
    mask: u16,
}

impl Edits {
    pub const NONE: Self =
        Self { edits: [Edit::NONE; _], count: 0, widest: 0, extremes: [0; 2], mask: 0 };

    /// Empties it, for a world of `size` cells a side.
    pub fn clear(&mut self, size: usize) {
        self.count = 0;
        self.widest = 0;
        self.extremes = [0; 2];
        self.mask = ((size << CENTRE) - 1) as u16;
    }

    #[inline(always)]
    pub fn all(&self) -> &[Edit] {
        &self.edits[..self.count.into()]
    }

    /// The same, and then the unused room. Indexing this needs no check.
    #[inline(always)]
    pub fn slots(&self) -> &[Edit; MAX_EDITS] {
        &self.edits
    }

    pub fn add(&mut self, mut edit: Edit) {
        edit.x &= self.mask;
        edit.y &= self.mask;
        for older in &mut self.edits[..self.count.into()] {
            older.age = older.age.saturating_add(1);
        }
        if let Some(index) = self.nearest_of_crowd(&edit) {
            let nearest = self.remove(index);
            edit = Edit { height: nearest.height.saturating_add(edit.height), age: 0, ..nearest };
        } else if usize::from(self.count) == MAX_EDITS {
            let oldest = (0..MAX_EDITS).max_by_key(|&index| self.edits[index].age);
            self.remove(oldest.unwrap_or_default());
        }
        let index = self.all().partition_point(|other| other.x < edit.x);
        self.edits.copy_within(index..self.count.into(), index + 1);
        self.edits[index] = edit;
        self.count += 1;
        self.widest = self.widest.max(edit.radius);
        self.widen_extremes(&edit);
    }

    fn remove(&mut self, index: usize) -> Edit {
        let edit = self.edits[index];
        self.edits.copy_within(index + 1..self.count.into(), index);
        self.count -= 1;
        edit
    }

    /// Where the nearest is kept, if a crowd of its kind and radius lies within half its radius.
    fn nearest_of_crowd(&self, edit: &Edit) -> Option<usize> {
        let reach = i32::from(edit.radius) << (PLACE - 1);
        let mut count = 0;
        let mut nearest = (i32::MAX, 0);
        self.around(edit, 0, |other, east, south| {
            let distance = east.abs().max(south.abs());
            if other.kind == edit.kind && other.radius == edit.radius && distance <= reach {
                count += 1;
                nearest = nearest.min((distance, self.edits.element_offset(other).unwrap_or(0)));
            }
        });
        (count >= CROWD).then_some(nearest.1)
    }

    /// Only the ground under the newest edit has changed, and only those that touch it count there.
    fn widen_extremes(&mut self, newest: &Edit) {
        let mut sums = [0; 2];
        self.around(newest, newest.radius.into(), |edit, _, _| {
            sums.iter_mut().zip(edit.extremes()).for_each(|(sum, units)| *sum += units);
        });
        for (extreme, sum) in self.extremes.iter_mut().zip(sums) {
            *extreme = sum.clamp((*extreme).into(), u8::MAX.into()) as u8;
        }
    }

    fn around(&self, edit: &Edit, cells: i32, visit: impl FnMut(&Edit, i32, i32)) {
        let [x, y] = [edit.x, edit.y].map(|part| i32::from(part) << (PLACE - CENTRE));
        self.near(x, y, cells, visit);
    }

    /// Visits each edit whose square comes within so many `cells` of a place, with how far east and
    /// south of its centre the place is.
    #[inline(always)]
    pub fn near(&self, x: i32, y: i32, cells: i32, mut visit: impl FnMut(&Edit, i32, i32)) {
        const FINER: u32 = PLACE - CENTRE;
        let mask = i32::from(self.mask);
        let reach = (i32::from(self.widest) + cells) << CENTRE;
        let [west, north] = [x, y].map(|part| ((part >> FINER) - reach) & mask);
        let all = self.all();
        let first = all.partition_point(|edit| i32::from(edit.x) < west);
        // The search goes on from the world's east edge to its west.
        for part in [&all[first..], &all[..first]] {
            for edit in part {
                let across = (i32::from(edit.x) - west) & mask;
                if across > 2 * reach {
                    return;
                }
                let down = (i32::from(edit.y) - north) & mask;
                let [east, south] = [reach - across, reach - down];
                if south.abs().max(east.abs()) <= (i32::from(edit.radius) + cells) << CENTRE {
                    let finely =
                        |offset: i32, place: i32| offset << FINER | place & ((1 << FINER) - 1);
                    visit(edit, finely(east, x), finely(south, y));
                }
            }
        }
    }

    /// What they add to the floor's height at a place.
    #[inline(never)]
    pub fn rise(&self, x: i32, y: i32) -> i32 {
        let mut sum = 0;
        self.near(x, y, 0, |edit, east, south| sum += edit.rise(east, south).unwrap_or(0));
        sum
    }
}
