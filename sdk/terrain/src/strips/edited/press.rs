//! Reading an edit's stamp where a row of a strip lies across it.

use super::centre_of;
use super::stamp::{SIDE, Stamps};
use crate::depth::RECIPROCALS;
use crate::narrow::{exact, scale};
use crate::strips::place::Place;
use crate::strips::rows::Row;
use crate::units::{DISTANCE, PLACE, RECIPROCAL};
use crate::world::{Edit, FOG_BANDS, Kind};

/// A place on a stamp counts this many to its side.
const SPAN: i32 = 256;
/// The fractional bits of how strongly a stamp is pressed.
const STRENGTH: u32 = 4;
/// The fractional bits of one over a radius, which then fits a byte.
const PER_RADIUS: u32 = 9;

/// Gentle slopes catch less shadow. And the pixels are fogged already, so it must fade as they have.
#[inline(always)]
pub fn strength(edit: &Edit, band: u8) -> u8 {
    const FULL: i32 = 1 << STRENGTH;
    let steepness = match edit.kind {
        Kind::Scorch => FULL,
        _ if edit.height >= edit.radius => FULL,
        _ => FULL / 4 + i32::from(edit.height) * (FULL * 3 / 4) / i32::from(edit.radius),
    };
    (steepness * (FOG_BANDS as i32 - i32::from(band)) / FOG_BANDS as i32) as u8
}

/// One edit's stamp, ready to press.
pub struct Press<'a> {
    stamp: &'a [u8; SIDE * SIDE],
    strength: i32,
    centre: Place,
    per_radius: i32,
}

impl<'a> Press<'a> {
    #[inline(always)]
    pub fn new(edit: &Edit, stamps: &'a Stamps, strength: u8) -> Self {
        let per_radius = RECIPROCALS[usize::from(edit.radius) << DISTANCE];
        Self {
            stamp: &stamps[edit.kind as usize],
            strength: strength.into(),
            centre: centre_of(edit).within_page().load(),
            per_radius: exact(i32::from(per_radius) >> (RECIPROCAL - DISTANCE - PER_RADIUS)),
        }
    }

    /// The darkness at `READS` places across a row, from the right, if there is any.
    #[inline(always)]
    pub fn on<const READS: usize>(&self, row: &Row, tolerance: i32) -> Option<[i32; READS]> {
        const TO_STAMP: u32 = PLACE + PER_RADIUS + 1 - SPAN.ilog2();
        let Row { before: left, shown: right, .. } = row;
        if !right.key.is_floor() {
            return None;
        }
        let seen = right.place.load();
        let from_centre = self.centre.way_to(seen).scaled(self.per_radius, TO_STAMP);
        let mut place = from_centre.map(|part| part + SPAN / 2);
        let mut step = Place::ZERO;
        if left.is_close(right, tolerance) {
            step = seen.way_to(left.place.load()).scaled(self.per_radius, TO_STAMP).over::<READS>();
        }
        let mut darkness = [0; READS];
        for (read, darkness) in darkness.iter_mut().enumerate() {
            if read > 0 {
                place = place.plus(step);
            }
            if exact((place.x | place.y) >> SPAN.ilog2()) == 0 {
                let index = place.y & !(SIDE as i32 - 1) | exact(place.x >> SIDE.ilog2());
                *darkness = scale(self.stamp[index as u8 as usize].into(), self.strength, STRENGTH);
            }
        }
        (darkness.iter().fold(0, |any, darkness| any | darkness) != 0).then_some(darkness)
    }
}
