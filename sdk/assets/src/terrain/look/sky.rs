//! The sky's gradient, and the fog that fades the land into it.

use crate::terrain::color::Color;
use crate::terrain::math::{along, ease, mix, sine};
use crate::terrain::values::{Share, Stops};
use axel8_terrain::world::{FOG_BANDS, SKY_SHADES};
use serde::Deserialize;
use std::array;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    /// By degrees above the horizon.
    colors: Stops<Color>,
    /// What the middle distance turns towards, before it fades into the horizon.
    haze: Color,
    density: Share,
}

impl Sky {
    /// From the horizon up, evenly spaced in the sine of the elevation.
    pub fn shades(&self) -> [Color; SKY_SHADES] {
        let by_sine = |&(degrees, color): &(f32, Color)| (sine(degrees.clamp(0.0, 90.0)), color);
        let stops: Vec<_> = self.colors.0.iter().map(by_sine).collect();
        array::from_fn(|shade| along(&stops, shade as f32 / (SKY_SHADES - 1) as f32))
    }

    /// How `color` looks through a band of fog: unchanged in the first, the horizon in the last.
    pub fn fogged(&self, color: Color, band: usize) -> Color {
        let depth = band as f32 / (FOG_BANDS - 1) as f32;
        let hazy = mix(color, self.haze, *self.density * depth);
        mix(hazy, along(&self.colors.0, 0.0), ease(0.0, 1.0, depth * depth * depth.sqrt()))
    }
}
