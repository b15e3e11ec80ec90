//! Painting a strip, by stepping across the map from one line's places to the next line's.

use super::canvas::Strip;
use super::tables::{SKY, is_outline};
use super::trace::{Span, Spans, cell_at};
use super::view::{Line, View};
use super::{Column, MAX_ROWS, STRIP};
use crate::sky;
use crate::world::{ColorTable, FOG_BANDS};
use axel8_sdk::math::Fixed;
use core::mem::{replace, swap};

/// Rows from the line of sight to the furthest corner of the screen, and a few more.
const SKY_REACH: usize = 104;

/// What the last line showed in a row.
#[derive(Clone, Copy)]
struct Sample {
    place: [i16; 2],
    depth: u8,
}

/// Paints strips from left to right.
pub struct Painter<'a> {
    fog: &'a [ColorTable; FOG_BANDS],
    samples: [Sample; MAX_ROWS],
    /// The sky in each row around the line of sight.
    sky: [[u8; STRIP]; 2 * SKY_REACH],
    /// The rows of this strip that an outline crosses.
    outlines: [u8; 256],
    outline_count: u8,
}

impl<'a> Painter<'a> {
    #[inline(always)]
    pub fn new(fog: &'a [ColorTable; FOG_BANDS]) -> Self {
        let samples = [Sample { place: [0; 2], depth: 0 }; _];
        Self { fog, samples, sky: [[0; _]; _], outlines: [0; _], outline_count: 0 }
    }

    #[inline(never)]
    pub fn grade_sky(&mut self, view: &View) {
        let step = (view.inverse_focal * view.cos) >> 14;
        let mut sine = -(view.sin << 6) - step * SKY_REACH as i32;
        let haze = [view.world.sky()[0]; STRIP];
        let unseen = SKY_REACH.saturating_sub(((view.widest * view.focal) >> 20) as usize + 2);
        let seen =
            if view.focal > 138 * 64 { unseen..2 * SKY_REACH - unseen } else { 0..2 * SKY_REACH };
        for (row, colors) in self.sky.iter_mut().enumerate() {
            *colors = match sine > 0 && seen.contains(&row) {
                true => sky::pattern(&view.world, Fixed::from_bits(sine >> 4), row).to_le_bytes(),
                false => haze,
            };
            sine += step;
        }
    }

    /// The rows of the last strip that were painted in one colour, as an outline crosses them.
    pub fn outlines(&self) -> &[u8] {
        &self.outlines[..self.outline_count.into()]
    }

    /// Paints the strip that ends at `line`, and notes that line's `depths`. Terrain with a depth
    /// code under `pairs_below` is read once for two pixels, which suits cells that are wider.
    #[inline(never)]
    pub fn paint<S: Strip>(
        &mut self,
        strip: &mut S,
        line: &Line,
        spans: &Spans,
        depths: &mut Column,
        pairs_below: u8,
    ) {
        self.outline_count = 0;
        for span in spans.all() {
            if span.depth < pairs_below {
                self.terrain::<S, true>(strip, span, depths);
            } else if span.depth != SKY {
                self.terrain::<S, false>(strip, span, depths);
            } else {
                self.sky(strip, line, span, depths);
            }
        }
    }

    /// Stretches the last strip over this one: the last resort when time runs out.
    #[inline(never)]
    pub fn repeat<S: Strip>(&mut self, strip: &mut S, line: &Line) {
        let haze = self.sky[0];
        for row in line.rows.clone() {
            strip.put(row, haze);
            strip.spread(row, STRIP);
        }
    }

    #[inline(always)]
    fn note_outline(&mut self, row: usize) {
        self.outlines[usize::from(self.outline_count)] = row as u8;
        self.outline_count += 1;
    }

    #[inline(always)]
    fn terrain<S: Strip, const PAIRS: bool>(
        &mut self,
        strip: &mut S,
        span: &Span,
        depths: &mut Column,
    ) {
        let (colors, depth) = (span.colors, span.depth);
        let (mut place, step) = (span.place.map(i32::from), span.step.map(i32::from));
        // Two bands in a chequer hide the steps between bands.
        let band = |band: u8| &self.fog[usize::from(band).min(FOG_BANDS - 1)];
        let (mut even, mut odd) = (band(span.band.saturating_sub(1)), band(span.band));
        if !PAIRS && span.rows.start % 2 == 1 {
            swap(&mut even, &mut odd);
        }
        for row in usize::from(span.rows.start)..usize::from(span.rows.end).min(S::ROWS) {
            let color = |place, fog: &ColorTable| fog[usize::from(colors[cell_at(place)])];
            let here = Sample { place: place.map(|part| part as i16), depth };
            let left = replace(&mut self.samples[row], here);
            depths[row] = depth;
            let last = color(place, even);
            if is_outline(left.depth, depth) {
                strip.put(row, [last; STRIP]);
                self.note_outline(row);
            } else {
                let across =
                    [0, 1].map(|axis| i32::from(left.place[axis].wrapping_sub(here.place[axis])));
                let back =
                    |from: [i32; 2], shift| [0, 1].map(|axis| from[axis] + (across[axis] >> shift));
                if PAIRS {
                    let first = color(back(place, 1), even);
                    strip.put(row, [first, first, last, last]);
                } else {
                    let third = back(place, 2);
                    let second = back(third, 2);
                    strip.put(
                        row,
                        [color(back(second, 2), odd), color(second, even), color(third, odd), last],
                    );
                }
            }
            place = [place[0] + step[0], place[1] + step[1]];
            if !PAIRS {
                swap(&mut even, &mut odd);
            }
        }
    }

    #[inline(never)]
    fn sky<S: Strip>(&mut self, strip: &mut S, line: &Line, span: &Span, depths: &mut Column) {
        let start = usize::from(span.rows.start);
        let first = (start + SKY_REACH).wrapping_add_signed(-(line.centre >> 6) as isize);
        let mut shade = first.min(2 * SKY_REACH - span.rows.len());
        for row in start..usize::from(span.rows.end).min(S::ROWS) {
            strip.put(row, self.sky[shade]);
            shade += 1;
            depths[row] = SKY;
            if replace(&mut self.samples[row].depth, SKY) != SKY {
                self.note_outline(row);
            }
        }
    }
}
