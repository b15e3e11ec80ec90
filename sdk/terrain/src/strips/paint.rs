//! Painting a strip, by stepping across the map from one line's places to the next line's.

use super::narrow::{Place, exact};
use super::spans::{Span, Spans, covering};
use super::strip::{Row, Strip};
use super::tables::SKY;
use super::view::{Line, View};
use super::{Column, MAX_ROWS, STRIP};
use crate::sky;
use crate::world::{ColorTable, FOG_BANDS, Map};
use axel8_sdk::math::Fixed;
use core::mem::{replace, swap};
use core::ops::Range;

/// Rows from the line of sight to the furthest that the middle of a line can be, and on to its end.
const SKY_REACH: usize = 144;

/// A dither that repeats with the strips, in sixteenths: each row is the last, moved on by two.
const DITHER: [[i8; STRIP]; STRIP] =
    [[2, 5, 8, 11, 14], [8, 11, 14, 2, 5], [14, 2, 5, 8, 11], [5, 8, 11, 14, 2], [11, 14, 2, 5, 8]];

/// What the last line showed in a row.
#[derive(Clone, Copy, Debug)]
struct Sample {
    place: Place<i16>,
    depth: u8,
}

/// Paints strips from left to right.
#[derive(Debug)]
#[repr(C)]
pub struct Painter {
    samples: [Sample; MAX_ROWS],
    /// The rows of the last strip that an outline crosses.
    outlines: [u8; 256],
    outline_count: u8,
    /// The sky in each row around the line of sight.
    sky: [[u8; STRIP]; 2 * SKY_REACH],
    /// The fog tables, which are cheaper to read from RAM, and the last again.
    fog: [ColorTable; FOG_BANDS + 1],
    /// The address that they came from.
    fog_source: usize,
}

/// How finely to read a strip's colours.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Terrain with a lower depth code is read three times for five pixels, which suits wide cells.
    pub pairs_below: u8,
    /// Whether to read it only once.
    pub is_flat: bool,
}

impl Painter {
    pub const NEW: Self = Self {
        samples: [Sample { place: Place::ZERO, depth: 0 }; _],
        outlines: [0; _],
        outline_count: 0,
        sky: [[0; _]; _],
        fog: [[0; _]; _],
        fog_source: 0,
    };

    /// Gets the fog and the sky ready for a picture.
    #[inline(never)]
    pub fn prepare(&mut self, view: &View) {
        let fog = view.world.fog();
        if replace(&mut self.fog_source, fog.as_ptr().addr()) != fog.as_ptr().addr() {
            self.fog[..FOG_BANDS].copy_from_slice(fog);
            self.fog[FOG_BANDS] = fog[FOG_BANDS - 1];
        }
        let reach = (((view.widest * view.focal) >> 20) as usize + 4).min(SKY_REACH);
        let step = (view.inverse_focal * view.cos) >> 14;
        let mut sine = -(view.sin << 6) - step * reach as i32;
        let haze = [view.world.sky()[0]; STRIP];
        for row in SKY_REACH - reach..SKY_REACH + reach {
            self.sky[row] = match sine {
                1.. => sky::dithered(&view.world, Fixed::from_bits(sine >> 4), DITHER[row % STRIP]),
                _ => haze,
            };
            sine += step;
        }
    }

    /// The rows of the last strip that were painted in one colour, as an outline crosses them.
    pub fn outlines(&self) -> &[u8] {
        &self.outlines[..self.outline_count.into()]
    }

    /// Takes in the first line, which has no strip.
    #[inline(never)]
    pub fn begin(&mut self, line: &Line, spans: &Spans, depths: &mut Column) {
        for (rows, span) in covering(spans, line.rows.clone()) {
            let (mut place, step) = (span.place.load(), span.step.load());
            for row in rows {
                self.samples[row].place.store(place);
                (self.samples[row].depth, depths[row]) = (span.depth, span.depth);
                place = place.plus(step);
            }
        }
    }

    /// Paints the strip that ends at `line`, and notes that line's `depths`.
    #[inline(never)]
    pub fn paint<S: Strip>(
        &mut self,
        mut strip: S,
        line: &Line,
        spans: &Spans,
        depths: &mut Column,
        maps: &[&Map; 4],
        grain: Grain,
    ) {
        self.outline_count = 0;
        for (rows, span) in covering(spans, line.rows.start..line.rows.end.min(S::ROWS)) {
            let strip = &mut strip;
            let job = (span, maps[span.look.surface()], line);
            match (span.depth < grain.pairs_below, span.look.band() > 0) {
                (true, true) if grain.is_flat => {
                    self.terrain::<S, 1, true>(strip, rows, job, depths)
                }
                (true, false) if grain.is_flat => {
                    self.terrain::<S, 1, false>(strip, rows, job, depths)
                }
                (true, false) => self.terrain::<S, 3, false>(strip, rows, job, depths),
                (true, true) => self.terrain::<S, 3, true>(strip, rows, job, depths),
                _ if span.depth == SKY => self.sky(strip, rows, line, depths),
                (_, false) => self.terrain::<S, 5, false>(strip, rows, job, depths),
                (_, true) => self.terrain::<S, 5, true>(strip, rows, job, depths),
            }
        }
    }

    /// Stretches the last strip over this one: the last resort when time runs out.
    #[inline(never)]
    pub fn repeat<S: Strip>(&mut self, mut strip: S, line: &Line) {
        let haze = self.sky[SKY_REACH];
        for (row, to) in Row::all(line.rows.clone()) {
            let left = strip.left_of(row);
            strip.put(to, left.map_or(haze, |color| [color; STRIP]));
        }
    }

    #[inline(always)]
    fn note_outline(outlines: &mut [u8; 256], count: &mut u8, row: usize) {
        core::hint::cold_path();
        outlines[usize::from(*count)] = row as u8;
        *count += 1;
    }

    /// Paints a span, reading `READS` colours a row, from right to left.
    #[inline(always)]
    fn terrain<S: Strip, const READS: usize, const FOG: bool>(
        &mut self,
        strip: &mut S,
        rows: Range<usize>,
        (span, colors, line): (&Span, &Map, &Line),
        depths: &mut Column,
    ) {
        let (mut place, step, depth) = (span.place.load(), span.step.load(), span.depth);
        let same_surface = u32::from(strip.same_surface());
        let nearest = exact(i32::from(depth) - same_surface as i32);
        // Two bands in a chequer hide the steps between bands. A flat strip has no time for that.
        let (mut even, mut odd) = (&self.fog[span.look.band()], &self.fog[span.look.band() + 1]);
        if READS > 1 && line.is_odd != (rows.start % 2 == 1) {
            swap(&mut even, &mut odd);
        }
        let fogged =
            |color: u8, fog: &ColorTable| if FOG { fog[usize::from(color)] } else { color };
        // A fifth of the way across the strip, in 64ths.
        let fifth = if READS == STRIP { exact(13) } else { 0 };
        let read = |place: Place| colors[place.cell()];
        for (row, to) in Row::all(rows) {
            let sample = &mut self.samples[row];
            let last = read(place);
            let left_depth = i32::from(replace(&mut sample.depth, depth));
            let [a, b, c, d] = if (left_depth - nearest) as u32 > 2 * same_surface {
                Self::note_outline(&mut self.outlines, &mut self.outline_count, row);
                [last; STRIP - 1]
            } else if READS == 1 {
                [last; STRIP - 1]
            } else if READS == STRIP {
                let (back, mut at) = (place.way_to(sample.place.load()).scaled(fifth, 6), place);
                let mut next = || {
                    at = at.plus(back);
                    read(at)
                };
                let (d, c, b) = (next(), next(), next());
                [next(), b, c, d]
            } else {
                let left = sample.place.load();
                let quarter = place.way_to(left).scaled(1, 2);
                let (near, far) = (read(place.plus(quarter)), read(left.minus(quarter)));
                [far, far, near, near]
            };
            sample.place.store(place);
            depths[row] = depth;
            if READS == 1 {
                strip.put(to, [fogged(last, even); STRIP]);
            } else {
                strip.put(
                    to,
                    [
                        fogged(a, even),
                        fogged(b, odd),
                        fogged(c, even),
                        fogged(d, odd),
                        fogged(last, even),
                    ],
                );
                swap(&mut even, &mut odd);
            }
            place = place.plus(step);
        }
    }

    #[inline(always)]
    fn sky<S: Strip>(
        &mut self,
        strip: &mut S,
        rows: Range<usize>,
        line: &Line,
        depths: &mut Column,
    ) {
        let shift = SKY_REACH
            .wrapping_add_signed(-(line.centre >> 6) as isize)
            .min(2 * SKY_REACH - S::ROWS);
        let sky = &self.sky[shift..][..S::ROWS];
        for (row, to) in Row::all(rows) {
            strip.put(to, core::array::from_fn(|offset| exact(sky[row][offset].into()) as u8));
            depths[row] = SKY;
            if replace(&mut self.samples[row].depth, SKY) != SKY {
                Self::note_outline(&mut self.outlines, &mut self.outline_count, row);
            }
        }
    }
}
