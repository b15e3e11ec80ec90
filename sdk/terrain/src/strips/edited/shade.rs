//! Darkening a painted strip where it shows edits. Two rows share their values, to halve the cost.

use super::InView;
use super::press::Press;
use super::stamp::SHADOW;
use crate::depth::MAX_ROWS;
use crate::strips::paint::Job;
use crate::strips::rows::Rows;
use crate::strips::target::Target;
use crate::world::ColorTable;
use core::ops::Range;

/// The most values of darkness across a strip.
const MOST_READS: usize = 4;
/// The thresholds of a dither of 2 x 2 pixels.
const DITHER: [[i32; 2]; 2] = [[2, 10], [14, 6]];

/// How dark a pair of rows has been made, from the right, in the strip that ends at a line.
#[derive(Clone, Copy)]
struct Shade {
    line: u8,
    darkness: [u8; MOST_READS],
}

/// What lets edits overlap: the darkest counts.
pub struct Shades([Shade; MAX_ROWS / 2]);

impl Shades {
    /// No strip ends at line 0.
    pub const CLEAR: Self = Self([Shade { line: 0, darkness: [0; _] }; _]);
}

/// Darkens a strip of `WIDTH` pixels, with `READS` values across it.
pub fn darken<const WIDTH: usize, const READS: usize>(
    target: &mut Target,
    rows: &Rows,
    job: &Job,
    in_view: &mut InView,
) {
    let InView { sightings, crossed, edits, stamps, shades, line, .. } = in_view;
    let line = *line;
    let tolerance = i32::from(target.layout.same_surface);
    let shadow = job.world.shadow();
    let is_odd = WIDTH % 2 == 1 && target.offset % 2 == 1;
    let dither = DITHER.map(|[even, odd]| if is_odd { [odd, even] } else { [even, odd] });
    let is_plain = target.is_plain(&job.rows);
    for sighting in &sightings[..*crossed] {
        let pairs = sighting.pairs();
        let Some(shown) = rows.as_chunks().0.get(pairs.clone()) else { continue };
        let press = Press::new(sighting.edit_in(edits), stamps, sighting.strength);
        for ((pair, [lower, upper]), shade) in pairs.clone().zip(shown).zip(&mut shades.0[pairs]) {
            let Some(darkness) = press.on::<READS>(lower, tolerance) else { continue };
            let has_upper =
                lower.shown.is_close(&upper.shown, tolerance) && 2 * pair + 1 < job.rows.end;
            let before = (shade.line == line).then_some(shade.darkness);
            shade.line = line;
            for (kept, darkness) in shade.darkness.iter_mut().zip(darkness) {
                *kept = darkness as u8;
            }
            if is_plain && before.is_none() {
                darken_row(target.plain_row::<WIDTH>(lower), darkness, dither[0], shadow);
                if has_upper {
                    darken_row(target.plain_row::<WIDTH>(upper), darkness, dither[1], shadow);
                }
            } else {
                core::hint::cold_path();
                let rows = 2 * pair..2 * pair + 1 + usize::from(has_upper);
                let before = before.unwrap_or_default();
                darken_further(target, rows, &before, &mut shade.darkness[..READS], shadow);
            }
        }
    }
}

/// Puts pixels through the shadow table up to twice.
#[inline(always)]
fn darken_row<const WIDTH: usize, const READS: usize>(
    pixels: &mut [u8; WIDTH],
    darkness: [i32; READS],
    dither: [i32; 2],
    shadow: &ColorTable,
) {
    let mut end = WIDTH;
    for (read, darkness) in darkness.into_iter().enumerate() {
        let start = first_offset(read, WIDTH, READS);
        for offset in start..end {
            let threshold = dither[offset % 2];
            if darkness > threshold {
                let mut color = shadow[usize::from(pixels[offset])];
                if darkness > threshold + SHADOW {
                    color = shadow[usize::from(color)];
                }
                pixels[offset] = color;
            }
        }
        end = start;
    }
}

/// The same for rows of any kind, which have a darkness from `before`. It leaves the greater in `darkness`.
#[inline(never)]
fn darken_further(
    target: &mut Target,
    rows: Range<usize>,
    before: &[u8; MOST_READS],
    darkness: &mut [u8],
    shadow: &ColorTable,
) {
    let target = &mut target.reborrow();
    let width = target.layout.strip;
    let reads = darkness.len();
    let parity = target.offset;
    let mut end = width as i32;
    for (read, (darkness, &before)) in darkness.iter_mut().zip(before).enumerate() {
        let start = first_offset(read, width, reads) as i32;
        *darkness = before.max(*darkness);
        let gained = i32::from(before)..i32::from(*darkness);
        for (row, dither) in rows.clone().zip(&DITHER).filter(|_| !gained.is_empty()) {
            target.each_pixel(row, start, end, |offset, pixel| {
                let threshold = dither[(parity + offset) as usize % 2];
                for threshold in [threshold, threshold + SHADOW] {
                    if gained.contains(&threshold) {
                        *pixel = shadow[usize::from(*pixel)];
                    }
                }
            });
        }
        end = start;
    }
}

/// The first pixel that takes one of a row's values. They count from the right.
#[inline(always)]
fn first_offset(read: usize, width: usize, reads: usize) -> usize {
    width - (read + 1) * width / reads
}
