//! Seas, lakes and rivers: the bed shows through the shallows, and foam lines the shore.

use crate::terrain::color::Color;
use crate::terrain::grid::Grid;
use crate::terrain::math::{along, ease, mix};
use crate::terrain::noise::Noise;
use crate::terrain::values::{Share, Stops, Within};
use serde::Deserialize;

/// The depth at which the bed no longer shows, in height units.
const CLEAR_DEPTH: f32 = 1.5;
const FOAM: Color = Color(0.97, 0.99, 1.0);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Water {
    pub level: Within<0, 255>,
    /// By depth.
    colors: Stops<Color>,
    #[serde(default)]
    foam: Share,
    #[serde(default)]
    ripples: Share,
}

impl Water {
    /// Paints over the colours of the cells whose `bed` is under water.
    pub fn flood(&self, bed: &Grid<f32>, colors: &mut Grid<Color>, noise: Noise) {
        let shore = bed.map(|&height| f32::from(height >= *self.level)).blurred().blurred();
        let swell = noise.mottled(8.0);
        for (x, y) in bed.cells() {
            let depth = *self.level - bed[(x, y)];
            if depth <= 0.0 {
                continue;
            }
            // Read askew and squeezed, the noise forms crests.
            let wave = swell[(x + y, 2 * y - x)];
            let body = along(&self.colors.0, depth) * (1.0 + 0.2 * *self.ripples * wave);
            let water = mix(colors[(x, y)], body, mix(0.5, 1.0, ease(0.0, CLEAR_DEPTH, depth)));
            let surf = ease(0.05, 0.45, shore[(x, y)] * (1.0 + swell[(x, y)]));
            colors[(x, y)] = mix(water, FOAM, *self.foam * surf);
        }
    }
}
