//! Darkening a painted strip where it shows edits. Two rows share their values, to halve the cost.

use super::stamp::{SHADOW, SIDE};
use super::{Crossing, InView, centre_of, slices_of};
use crate::depth::{MAX_ROWS, RECIPROCALS};
use crate::narrow::{exact, scale};
use crate::strips::paint::Job;
use crate::strips::place::Place;
use crate::strips::rows::{Row, Rows, Sample};
use crate::strips::target::Target;
use crate::units::{DISTANCE, PLACE, RECIPROCAL};
use crate::world::{Edit, FOG_BANDS, Kind};
use axel8_sdk::SCREEN_WIDTH;
use core::ops::Range;

/// The most values of darkness across a strip.
const MOST_READS: usize = 4;
/// A place on a stamp counts this many to its side.
const SPAN: i32 = 256;
/// The fractional bits of how strongly a stamp is pressed.
const STRENGTH: u32 = 4;
/// A dither of 2 x 2 pixels.
const DITHER: [[u8; 2]; 2] = [[2, 10], [14, 6]];

/// The darkness across each pair of rows, from the right. Between strips it is all 0.
#[repr(align(4))]
pub struct Shades([[u8; MOST_READS]; MAX_ROWS / 2]);

impl Shades {
    pub const CLEAR: Self = Self([[0; _]; _]);
}

impl Crossing {
    /// The pairs of a strip's rows that may show it.
    #[inline(always)]
    fn pairs(&self, rows: &Range<usize>) -> Range<usize> {
        let start = rows.start.max(self.rows[0].into());
        let end = rows.end.min(self.rows[1].into());
        start.div_ceil(2)..end.div_ceil(2)
    }
}

impl InView<'_> {
    /// Keeps what the left line shows where a strip may show edits, before painting forgets it.
    #[inline(never)]
    pub fn keep_left(&self, rows: &mut Rows, range: &Range<usize>) {
        for crossing in &self.crossings[..self.crossed] {
            let pairs = rows.as_chunks_mut().0.get_mut(crossing.pairs(range));
            pairs.into_iter().flatten().for_each(|[row, _]| row.before = row.shown);
        }
    }
}

/// Darkens a strip of `WIDTH` pixels, with `READS` values across it.
#[inline(never)]
pub fn darken<const WIDTH: usize, const READS: usize>(
    target: &mut Target,
    rows: &Rows,
    job: &Job,
    in_view: &mut InView,
) {
    let mut touched = Range { start: MAX_ROWS, end: 0 };
    for crossing in &in_view.crossings[..in_view.crossed] {
        let pairs = crossing.pairs(&job.rows);
        if pairs.is_empty() {
            continue;
        }
        touched = touched.start.min(pairs.start)..touched.end.max(pairs.end);
        let sighting = &in_view.sightings[usize::from(crossing.sighting)];
        let edit = &in_view.edits[usize::from(sighting.edit)];
        let (_, slices) = slices_of(sighting, in_view.fans);
        let press = Press {
            edit,
            stamp: &in_view.stamps[edit.kind as usize],
            strength: strength(edit, slices[slices.len() / 2].look.band),
            tolerance: target.layout.same_surface,
        };
        press.on::<READS>(&mut in_view.shades.0[pairs.clone()], &rows.as_chunks().0[pairs]);
    }
    let shades = &mut in_view.shades;
    match target.layout.is_on_end() {
        true => apply::<WIDTH, READS, SCREEN_WIDTH>(target, rows, job, shades, touched),
        false => apply::<WIDTH, READS, 1>(target, rows, job, shades, touched),
    }
}

/// Gentle slopes catch less shadow. And the pixels are fogged already, so it must fade as they have.
#[inline(always)]
fn strength(edit: &Edit, band: u8) -> i32 {
    const FULL: i32 = 1 << STRENGTH;
    let steepness = match edit.kind {
        Kind::Scorch => FULL,
        _ if edit.height >= edit.radius => FULL,
        _ => FULL / 4 + i32::from(edit.height) * (FULL * 3 / 4) / i32::from(edit.radius),
    };
    steepness * (FOG_BANDS as i32 - i32::from(band)) / FOG_BANDS as i32
}

/// One edit's stamp, ready to press.
struct Press<'a> {
    edit: &'a Edit,
    stamp: &'a [u8; SIDE * SIDE],
    strength: i32,
    /// See `Layout::same_surface`.
    tolerance: u8,
}

impl Press<'_> {
    /// Presses it on some pairs of rows. Where edits overlap, the darkest counts.
    #[inline(always)]
    fn on<const READS: usize>(&self, shades: &mut [[u8; MOST_READS]], pairs: &[[Row; 2]]) {
        let centre = centre_of(self.edit).within_page().load();
        let per_radius = exact(
            i32::from(RECIPROCALS[usize::from(self.edit.radius) << DISTANCE])
                >> (RECIPROCAL - DISTANCE - SPAN.ilog2()),
        );
        for (shades, [row, _]) in shades.iter_mut().zip(pairs) {
            let Row { before: left, shown: right, .. } = row;
            if !right.key.is_floor() {
                continue;
            }
            let on_stamp =
                |sample: &Sample| centre.way_to(sample.place.load()).scaled(per_radius, PLACE + 1);
            let mut place = on_stamp(right);
            let step = match left.key.depth().abs_diff(right.key.depth()) > self.tolerance {
                true => Place::ZERO,
                false if READS.is_power_of_two() => {
                    on_stamp(left).minus(place).map(|part| part >> READS.ilog2())
                }
                false => on_stamp(left).minus(place).scaled(exact(256 / READS as i32), 8),
            };
            place = place.map(|part| part + SPAN / 2);
            for shade in &mut shades[..READS] {
                if ((place.x | place.y) as u32) < SPAN as u32 {
                    let index =
                        exact(place.y & !(SIDE as i32 - 1) | exact(place.x >> SIDE.ilog2())) as u8;
                    let darkness =
                        scale(self.stamp[usize::from(index)].into(), self.strength, STRENGTH);
                    *shade = (*shade).max(darkness as u8);
                }
                place = place.plus(step);
            }
        }
    }
}

/// Puts pixels through the shadow table up to twice, and clears their `shades`.
#[inline(never)]
fn apply<const WIDTH: usize, const READS: usize, const ACROSS: usize>(
    target: &mut Target,
    rows: &Rows,
    job: &Job,
    shades: &mut Shades,
    pairs: Range<usize>,
) {
    let target = &mut target.reborrow();
    let dither =
        DITHER.map(|[even, odd]| if target.offset % 2 == 0 { [even, odd] } else { [odd, even] });
    let shadow = job.world.shadow();
    for pair in pairs.start..pairs.end.min(shades.0.len()) {
        if shades.0[pair][..READS].iter().fold(0, |any, shade| any | exact((*shade).into())) == 0 {
            continue;
        }
        let darkness = core::mem::take(&mut shades.0[pair]).map(|shade| exact(shade.into()));
        let [lower, upper] = rows.as_chunks().0[pair].each_ref().map(|row| row.shown.key.depth());
        let is_one_surface = lower.abs_diff(upper) <= target.layout.same_surface;
        let count = if is_one_surface && 2 * pair + 1 < job.rows.end { 2 } else { 1 };
        for (row, dither) in (2 * pair..).zip(&dither[..count]) {
            target.change::<WIDTH, ACROSS>(row, |offset, pixel| {
                let excess = darkness[((WIDTH - offset) * READS - 1) / WIDTH]
                    - i32::from(dither[offset % 2]);
                if excess > 0 {
                    let darker = shadow[usize::from(*pixel)];
                    *pixel = if excess > SHADOW { shadow[usize::from(darker)] } else { darker };
                }
            });
        }
    }
}
