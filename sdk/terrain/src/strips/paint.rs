//! Painting a strip, by stepping across the map from one line's samples to the next line's.

use super::place::Place;
use super::samples::{Key, Sample, Samples};
use super::target::{Nib, Sheared, Target, Upright};
use crate::World;
use crate::depth::{Column, MAX_ROWS, SKY};
use crate::fog::LAST_BAND;
use crate::narrow::exact;
use crate::world::{ColorTable, FOG_BANDS, Page};
use axel8_sdk::SCREEN_WIDTH;
use core::ops::Range;

/// Some of a strip's rows, lowest first.
pub struct Rows {
    rows: [u8; 256],
    count: u8,
}

impl Rows {
    pub const NONE: Self = Self { rows: [0; _], count: 0 };

    #[inline(always)]
    fn push(&mut self, row: usize) {
        self.rows[usize::from(self.count)] = row as u8;
        self.count += 1;
    }

    /// The rows, which it then forgets.
    pub fn take(&mut self) -> &[u8] {
        &self.rows[..core::mem::take(&mut self.count).into()]
    }
}

/// What painting one strip takes.
pub struct Job<'a> {
    pub world: &'a World,
    pub rows: Range<usize>,
    /// The samples of the lines before and after it.
    pub left: &'a Samples,
    pub right: &'a Samples,
    /// Where to note the right line's depths.
    pub depths: &'a Column,
    /// The sky's colours at even and odd pixels of the strip.
    pub sky: [&'a [u8; MAX_ROWS]; 2],
    /// Which way round the fog's chequer starts.
    pub parity: usize,
    /// The rows that an outline crosses, which are painted in the right line's one colour.
    pub outlines: &'a mut Rows,
    /// The rows that cross from one page to another, which are left unpainted.
    pub borders: &'a mut Rows,
}

/// Paints a strip of `WIDTH` pixels, with `FINE` colours a row, or `COARSE` where that is enough.
pub fn paint<const WIDTH: usize, const FINE: usize, const COARSE: usize>(
    target: &mut Target,
    job: &mut Job,
) {
    if let Some(nib) = Upright::new(target) {
        paint_with::<_, WIDTH, FINE, COARSE>(nib, target, job);
    } else if target.layout.is_on_end() {
        paint_with::<_, WIDTH, FINE, COARSE>(Sheared::<SCREEN_WIDTH>::new(target), target, job);
    } else {
        paint_with::<_, WIDTH, FINE, COARSE>(Sheared::<1>::new(target), target, job);
    }
}

#[inline(never)]
fn paint_with<N: Nib, const WIDTH: usize, const FINE: usize, const COARSE: usize>(
    nib: N,
    target: &mut Target,
    job: &mut Job,
) {
    let target = &mut target.reborrow();
    let Job { left, right, depths, parity, .. } = *job;
    let fog = job.world.fog();
    let tolerance = i32::from(target.layout.same_surface);
    let is_close = |a: i32, b: i32| (a - b + tolerance) as u32 <= 2 * tolerance as u32;
    let end = job.rows.end.min(MAX_ROWS);
    let mut row = job.rows.start;
    while row < end {
        // The rows that follow are painted from one page of colours, or are all sky.
        let patch = right[row].key.patch();
        let Some(surface) = right[row].key.surface() else {
            row = paint_sky::<N, WIDTH>(nib, target, job, row..end);
            continue;
        };
        let colors = job.world.color_grid(surface).page(right[row].key.page());
        while row < end && right[row].key.patch() == patch {
            let Sample { key, look, .. } = right[row];
            let left_key = left[row].key;
            depths[row].set(key.depth());
            let brush = Brush { colors, fog, band: look.band(), place: right[row].place.load() };
            if !is_close(left_key.0.into(), key.0.into()) {
                core::hint::cold_path();
                if !is_close(left_key.depth().into(), key.depth().into()) {
                    job.outlines.push(row);
                    nib.put(target, row, brush.stroke::<WIDTH, 1>(Place::ZERO, 0));
                    row += 1;
                    continue;
                } else if left_key.page() != key.page() {
                    job.borders.push(row);
                    row += 1;
                    continue;
                }
            }
            let way = brush.place.way_to(left[row].place.load());
            let is_alike =
                |samples: &Samples| is_close(samples[row + 1].key.0.into(), key.0.into());
            if !look.is_wide() {
                nib.put(target, row, brush.stroke::<WIDTH, FINE>(way, row + parity));
            } else if look.is_tall()
                && row % 2 == 0
                && row + 1 < end
                && is_alike(right)
                && is_alike(left)
            {
                let colors = brush.stroke::<WIDTH, COARSE>(way, row / 2 + parity);
                nib.put(target, row, colors);
                row += 1;
                nib.put(target, row, colors);
                depths[row].set(key.depth());
            } else {
                nib.put(target, row, brush.stroke::<WIDTH, COARSE>(way, row + parity));
            }
            row += 1;
        }
    }
}

/// Paints sky from the first of `rows`, and gives the row where it ends.
#[inline(always)]
fn paint_sky<N: Nib, const WIDTH: usize>(
    nib: N,
    target: &mut Target,
    job: &mut Job,
    rows: Range<usize>,
) -> usize {
    let Job { left, right, depths, sky, .. } = *job;
    for row in rows.clone() {
        if right[row].key.patch() != Key::SKY.patch() {
            return row;
        }
        let pair = sky.map(|colors| exact(colors[row].into()) as u8);
        nib.put::<WIDTH>(target, row, core::array::from_fn(|offset| pair[offset % 2]));
        depths[row].set(SKY);
        if left[row].key.depth() != SKY {
            core::hint::cold_path();
            job.outlines.push(row);
        }
    }
    rows.end
}

/// What colours one row.
struct Brush {
    colors: Page,
    fog: &'static [ColorTable; FOG_BANDS],
    band: usize,
    /// The place that the right line shows.
    place: Place,
}

impl Brush {
    /// A row's pixels, from `READS` colours that are evenly spread along the `way` to the left line.
    #[inline(always)]
    fn stroke<const WIDTH: usize, const READS: usize>(
        &self,
        way: Place,
        parity: usize,
    ) -> [u8; WIDTH] {
        let step = match READS.is_power_of_two() {
            true => way.map(|part| part >> READS.ilog2()),
            false => way.scaled(exact((256 + READS as i32 / 2) / READS as i32), 8),
        };
        let mut place = self.place;
        let mut colors: [u8; READS] = core::array::from_fn(|read| {
            if read > 0 {
                place = place.plus(step);
            }
            self.colors.at(place.x, place.y)
        });
        if self.band > 0 {
            // Two bands in a chequer hide the steps between bands.
            let band = self.band.min(LAST_BAND);
            let tables = [&self.fog[band + (parity & 1)], &self.fog[band + 1 - (parity & 1)]];
            colors = core::array::from_fn(|read| tables[read % 2][usize::from(colors[read])]);
        }
        core::array::from_fn(|pixel| colors[((WIDTH - pixel) * READS - 1) / WIDTH])
    }
}
