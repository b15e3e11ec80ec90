//! Samples that are not heights: voids, the blank around a region that was cut out, and outliers.

use super::coding::Coding;
use super::fit::range;
use super::heights::{quantile, sorted};
use super::raster::{Cause, Raster};
use super::regions::take_region;

/// What tools write for "no data" in formats that cannot say so.
const USUAL_BLANKS: [f32; 7] = [65535.0, 32768.0, 32767.0, -32767.0, -32768.0, -9999.0, -99999.0];
/// No height is this far from 0. Tools write the largest float for "no data".
const BEYOND_ANY_HEIGHT: f32 = 1e30;
/// Blanks that join the map's edge lie outside the land, if they cover this share of the map.
const OUTSIDE_SHARE: f32 = 0.02;
/// The share of the samples at each end of the range that may be outliers.
const TAIL: f32 = 0.01;
/// A map with fewer different heights was drawn, and its steps are meant.
const MEASURED_LEVELS: usize = 16;

/// A map with nothing in it but heights and voids.
#[derive(Debug)]
pub struct Cleaned<'a> {
    raster: &'a Raster,
    coding: Coding,
    blanks: Vec<f32>,
    /// For each sample, whether it lies outside the land. It is empty if none does.
    outside: Vec<bool>,
    /// The height that those are given, which makes them a sea.
    outside_height: f32,
    /// The least and the greatest height. Any sample beyond them is an outlier.
    pub range: (f32, f32),
}

impl<'a> Cleaned<'a> {
    pub fn new(raster: &'a Raster, coding: Coding) -> Result<Self, Cause> {
        let mut map = Self {
            raster,
            coding,
            blanks: raster.blank.into_iter().collect(),
            outside: Vec::new(),
            outside_height: 0.0,
            range: (-BEYOND_ANY_HEIGHT, BEYOND_ANY_HEIGHT),
        };
        let unmarked = map.unmarked_blanks();
        map.blanks.extend(unmarked);
        let survey = sorted(raster.surveyed_rows().flat_map(|y| map.row(y)));
        map.range = map.range_without_outliers(&survey);
        if map.range.0 > map.range.1 {
            return Err("it has no heights: every sample is a void, or transparent".into());
        }
        let surveyed = raster.surveyed_rows().count() * raster.width;
        if survey.len() < surveyed && !survey.is_empty() {
            map.outside = map.find_outside();
        }
        if !map.outside.is_empty() {
            let is_above_zero = quantile(&survey, 0.25) > 0.0;
            map.outside_height = if is_above_zero { 0.0 } else { map.range.0 };
            map.range.0 = map.range.0.min(map.outside_height);
        }
        Ok(map)
    }

    /// The heights of a row, with NaN for voids.
    pub fn row(&self, y: usize) -> Vec<f32> {
        let mut row = self.coding.row(self.raster, y);
        for &mark in self.blanks.iter().chain(&self.raster.void) {
            for height in &mut row {
                *height = if *height == mark { f32::NAN } else { *height };
            }
        }
        let (lowest, highest) = self.range;
        for height in &mut row {
            *height = if (lowest..=highest).contains(height) { *height } else { f32::NAN };
        }
        let outside = self.outside.get(y * self.raster.width..).unwrap_or_default();
        for (height, _) in row.iter_mut().zip(outside).filter(|(_, outside)| **outside) {
            *height = self.outside_height;
        }
        row
    }

    /// The usual blanks that this map has. Land may be at such a height too, but it slopes up to
    /// it, where a blank is ringed by a cliff.
    fn unmarked_blanks(&self) -> Vec<f32> {
        let rows: Vec<_> = self.raster.surveyed_rows().map(|y| self.row(y)).collect();
        let heights = || rows.iter().flatten().copied();
        if !heights().any(|height| USUAL_BLANKS.contains(&height)) {
            return Vec::new();
        }
        let land = sorted(heights().filter(|height| !USUAL_BLANKS.contains(height)));
        if levels(&land) < MEASURED_LEVELS {
            return Vec::new();
        }
        let relief = quantile(&land, 1.0 - TAIL) - quantile(&land, TAIL);
        let is_ringed = |&blank: &f32| {
            let pairs = rows.iter().flat_map(|row| row.windows(2));
            let edges = pairs.filter(|pair| (pair[0] == blank) != (pair[1] == blank));
            let steps = sorted(edges.map(|pair| (pair[0] - pair[1]).abs()));
            let is_beyond_land = !(land[0]..=land[land.len() - 1]).contains(&blank);
            is_beyond_land && !steps.is_empty() && quantile(&steps, 0.5) > relief / 4.0
        };
        USUAL_BLANKS.into_iter().filter(is_ringed).collect()
    }

    fn range_without_outliers(&self, survey: &[f32]) -> (f32, f32) {
        let rows = (0..self.raster.height).map(|y| self.row(y));
        if survey.is_empty() {
            return range(rows.flatten());
        }
        let low = quantile(survey, TAIL);
        let high = quantile(survey, 1.0 - TAIL);
        let tails = sorted(rows.flatten().filter(|&height| height < low || height > high));
        let (below, above) = tails.split_at(tails.partition_point(|&height| height < low));
        let start = survey.partition_point(|&height| height < low);
        let end = survey.partition_point(|&height| height <= high);
        let bulk = Bulk {
            relief: high - low,
            levels: levels(&survey[start..end]),
            samples: self.raster.width * self.raster.height,
        };
        (bulk.reach(low, below.iter().rev()), bulk.reach(high, above.iter()))
    }

    fn find_outside(&self) -> Vec<bool> {
        let Raster { width, height, channels, .. } = *self.raster;
        // A float file may have NaN for no data. In a picture that is a transparent void.
        let is_blank = |sample: f32| {
            self.blanks.contains(&sample)
                || sample.abs() > BEYOND_ANY_HEIGHT
                || sample.is_nan() && channels == 1
        };
        let samples = (0..height).flat_map(|y| self.coding.row(self.raster, y));
        let mut blanks: Vec<_> = samples.map(is_blank).collect();
        let mut outside = vec![false; blanks.len()];
        let north_and_south = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
        let west_and_east = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
        for edge in north_and_south.chain(west_and_east) {
            take_region(&mut blanks, width, edge, |place| outside[place] = true);
        }
        let count = outside.iter().filter(|&&outside| outside).count();
        if count as f32 >= OUTSIDE_SHARE * outside.len() as f32 { outside } else { Vec::new() }
    }
}

/// How many different heights there are among sorted ones.
fn levels(heights: &[f32]) -> usize {
    heights.chunk_by(|a, b| a == b).count()
}

/// The middle of a map's range, which is surely land.
#[derive(Clone, Copy, Debug)]
struct Bulk {
    relief: f32,
    levels: usize,
    /// In the whole map.
    samples: usize,
}

impl Bulk {
    /// The last true height in a `tail`, which leads away from the bulk's `edge`. Land passes through
    /// every height on its way to a peak, so what lies beyond a gap is an outlier: a few samples
    /// beyond a modest gap, or the whole tail beyond a vast one.
    fn reach<'a>(mut self, mut edge: f32, tail: impl ExactSizeIterator<Item = &'a f32>) -> f32 {
        let few = (self.samples / 5000).max(8);
        for (beyond, &height) in (1..=tail.len()).rev().zip(tail) {
            let gap = (height - edge).abs();
            let widest = if beyond <= few { self.relief / 4.0 } else { 4.0 * self.relief };
            if self.levels >= MEASURED_LEVELS && gap > widest {
                break;
            }
            self.levels += usize::from(gap > 0.0);
            self.relief += gap;
            edge = height;
        }
        edge
    }
}
