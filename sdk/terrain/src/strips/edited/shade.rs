//! Darkening a painted strip where it shows edits. Two rows share their values, to halve the cost.

use super::stamp::{SHADOW, SIDE};
use super::{InView, centre_of};
use crate::depth::MAX_ROWS;
use crate::narrow::{exact, scale};
use crate::strips::paint::Job;
use crate::strips::place::Place;
use crate::strips::samples::Sample;
use crate::strips::target::{Nib, Sheared, Target};
use crate::units::PLACE;
use crate::world::{Edit, Kind};
use axel8_sdk::SCREEN_WIDTH;
use core::ops::Range;

/// The most values of darkness across a strip.
const MOST_READS: usize = 4;
/// A place on a stamp counts this many to its side.
const SPAN: i32 = 256;
/// The fractional bits of how strongly a stamp is pressed.
const STRENGTH: u32 = 4;
/// A dither of 2 x 2 pixels.
const DITHER: [[i32; 2]; 2] = [[2, 10], [14, 6]];

/// The darkness across each pair of rows, from the right. Between strips it is all 0.
pub type Shades = [[u8; MOST_READS]; MAX_ROWS / 2];

/// Darkens a strip of `WIDTH` pixels, with `READS` values across it.
#[inline(never)]
pub fn darken<const WIDTH: usize, const READS: usize>(
    target: &mut Target,
    job: &Job,
    in_view: &mut InView,
) {
    let mut touched = Range { start: MAX_ROWS, end: 0 };
    for crossing in &in_view.crossings[..in_view.crossed] {
        let sighting = &in_view.sightings[usize::from(crossing.sighting)];
        let start = job.rows.start.max(sighting.rows[0].min(crossing.rows_before[0]).into());
        let end = job.rows.end.min(sighting.rows[1].max(crossing.rows_before[1]).into());
        let pairs = start.div_ceil(2)..end.div_ceil(2);
        if !pairs.is_empty() {
            touched = touched.start.min(pairs.start)..touched.end.max(pairs.end);
            let tolerance = target.layout.same_surface;
            let edit = &in_view.edits[usize::from(sighting.edit)];
            let stamp = &in_view.stamps[edit.kind as usize];
            press::<READS>(&mut in_view.shades, pairs, job, tolerance, edit, stamp);
        }
    }
    let shades = &mut in_view.shades;
    match target.layout.is_on_end() {
        true => apply::<WIDTH, READS, SCREEN_WIDTH>(target, job, shades, touched),
        false => apply::<WIDTH, READS, 1>(target, job, shades, touched),
    }
}

/// Presses one edit's stamp on some pairs of rows. Where edits overlap, the darkest counts.
#[inline(never)]
fn press<const READS: usize>(
    shades: &mut Shades,
    pairs: Range<usize>,
    job: &Job,
    tolerance: u8,
    edit: &Edit,
    stamp: &[u8; SIDE * SIDE],
) {
    let radius = i32::from(edit.radius);
    // Gentle slopes catch less shadow.
    let strength = match edit.kind {
        Kind::Scorch => 1 << STRENGTH,
        _ => ((i32::from(edit.height) << STRENGTH) / radius + 4).min(1 << STRENGTH),
    };
    let centre = centre_of(edit).within_page().load();
    let per_radius = SPAN / radius;
    let on_stamp =
        |sample: &Sample| centre.way_to(sample.place.load()).scaled(per_radius, PLACE + 1);
    let lefts = job.left.as_chunks::<2>().0[pairs.clone()].iter();
    let rights = job.right.as_chunks::<2>().0[pairs.clone()].iter();
    for ((shades, [left, _]), [right, _]) in shades[pairs].iter_mut().zip(lefts).zip(rights) {
        if !right.key.is_floor() {
            continue;
        }
        let mut place = on_stamp(right);
        let step = match left.key.depth().abs_diff(right.key.depth()) > tolerance {
            true => Place::ZERO,
            false => on_stamp(left).minus(place).scaled(exact(256 / READS as i32), 8),
        };
        place = place.map(|part| part + SPAN / 2);
        for shade in &mut shades[..READS] {
            if ((place.x | place.y) as u32) < SPAN as u32 {
                let index = (place.y as u8 & !(SIDE as u8 - 1)) | (place.x as u8 >> SIDE.ilog2());
                let darkness = scale(stamp[usize::from(index)].into(), strength, STRENGTH);
                *shade = (*shade).max(darkness as u8);
            }
            place = place.plus(step);
        }
    }
}

/// Puts pixels through the shadow table up to twice, and clears their `shades`.
#[inline(never)]
fn apply<const WIDTH: usize, const READS: usize, const ACROSS: usize>(
    target: &mut Target,
    job: &Job,
    shades: &mut Shades,
    pairs: Range<usize>,
) {
    let target = &mut target.reborrow();
    let nib = Sheared::<ACROSS>::new(target);
    let shadow = job.world.shadow();
    for pair in pairs.start..pairs.end.min(shades.len()) {
        if shades[pair] == [0; _] {
            continue;
        }
        let [lower, upper] = job.right.as_chunks().0[pair];
        // The pixels are fogged already, so the darkness fades as they have.
        let clearness = 32 - lower.look.band() as i32;
        let darkness =
            core::mem::take(&mut shades[pair]).map(|shade| scale(shade.into(), clearness, 5));
        let is_one_surface =
            lower.key.depth().abs_diff(upper.key.depth()) <= target.layout.same_surface;
        let rows = if is_one_surface && 2 * pair + 1 < job.rows.end { 2 } else { 1 };
        for (row, dither) in (2 * pair..).zip(&DITHER[..rows]) {
            let thresholds = [dither[job.parity % 2], dither[1 - job.parity % 2]];
            nib.change::<WIDTH>(target, row, |offset, pixel| {
                let excess =
                    darkness[((WIDTH - offset) * READS - 1) / WIDTH] - thresholds[offset % 2];
                if excess > 0 {
                    let darker = shadow[usize::from(*pixel)];
                    *pixel = if excess > SHADOW { shadow[usize::from(darker)] } else { darker };
                }
            });
        }
    }
}
