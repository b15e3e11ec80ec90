//! Keeping a plain low and green, when it lies near the top of its map's range.

use super::heights::{quantile, sorted};
use crate::terrain::grid::{Grid, UNITS_PER_CELL};
use crate::terrain::math::length;

/// Every so many cells are looked at. It is prime, so they do not fall in columns.
const STRIDE: usize = 7;
/// Land is a plain if its middle half lies within this share of its relief.
const PLAIN_SPREAD: f32 = 0.1;
/// In the natural look, the shares of the relief up to which there are meadows, and no snow.
const MEADOW_LINE: f32 = 0.22;
const SNOW_LINE: f32 = 0.8;
/// The most land that lies above the snow line.
const SNOW_COVER: f32 = 0.2;
/// The slope of the steepest banks of what is dug into a plain.
const BANK_SLOPE: f32 = 1.5;

/// How the heights of dry land are spread, as shares of the highest.
#[derive(Debug)]
pub struct Spread {
    /// The height of the plain, if the land is one.
    plain: Option<f32>,
    /// The height above which [`SNOW_COVER`] of the land lies.
    upland: f32,
}

impl Spread {
    pub fn of(relief: &Grid<f32>, sea: &Grid<f32>) -> Self {
        let cells = relief.0.iter().zip(&sea.0).step_by(STRIDE);
        let dry = sorted(cells.filter(|(_, sea)| **sea <= 0.5).map(|(&height, _)| height));
        let Some(&highest) = dry.last().filter(|&&highest| highest > 0.0) else {
            return Self { plain: None, upland: 0.0 };
        };
        let above = |share| quantile(&dry, share) / highest;
        let is_plain = above(0.75) - above(0.25) < PLAIN_SPREAD;
        Self { plain: is_plain.then(|| above(0.5)), upland: above(1.0 - SNOW_COVER) }
    }

    /// How far up the natural look's colours the land should reach, from 0 to 1.
    pub fn painted_share(&self) -> f32 {
        let below = |line: f32, height: f32| line / height.max(line);
        below(SNOW_LINE, self.upland).min(below(MEADOW_LINE, self.plain.unwrap_or(0.0)))
    }

    /// The most height units for each unit of `relief`. A plain's mean slope is so slight that
    /// scaling by it would turn a ditch into a chasm.
    pub fn greatest_scale(&self, relief: &Grid<f32>) -> f32 {
        if !self.plain.is_some_and(|height| height > 0.5) {
            return f32::MAX;
        }
        let slope = |(x, y)| {
            let here = relief[(x, y)];
            length(relief[(x + 1, y)] - here, relief[(x, y + 1)] - here)
        };
        let slopes = sorted(relief.cells().step_by(STRIDE).map(slope));
        BANK_SLOPE * UNITS_PER_CELL / quantile(&slopes, 0.995)
    }
}
