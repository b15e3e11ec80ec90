//! What the ground is made of: coats of colour, chosen by height, slope and chance.

use crate::terrain::color::Color;
use crate::terrain::grid::{Grid, cells};
use crate::terrain::math::{along, ease, mix};
use crate::terrain::noise::Noise;
use crate::terrain::values::{Height, Share, Size, Stops, Within};
use serde::Deserialize;

/// How far the borders between heights wander, as a share of their height.
const WANDER: f32 = 0.07;

/// A colour for the cells that meet all of its conditions. Later coats cover earlier ones.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    /// By height.
    colors: Stops<Color>,
    #[serde(default)]
    heights: Option<(Height, Height)>,
    #[serde(default)]
    slopes: Option<(Within<0, 100>, Within<0, 100>)>,
    #[serde(default)]
    patches: Option<Patches>,
    /// How much brightness varies from cell to cell.
    #[serde(default)]
    grain: Share,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Patches {
    size: Size,
    cover: Share,
}

/// The colour of `ground` in white light, painted as if its heights were `altitudes`.
pub fn paint(
    coats: &[Coat],
    ground: &Grid<f32>,
    altitudes: &Grid<f32>,
    noise: Noise,
) -> Grid<Color> {
    let slopes = Grid::from_fn(|x, y| ground.slope(x, y));
    let wander = noise.layered(16.0, 0.7, |value| value);
    let mut colors = ground.map(|_| Color(0.5, 0.5, 0.5));
    for (number, coat) in coats.iter().enumerate() {
        let noise = noise.branch(100 + number);
        let patches = coat.patches.as_ref().map(|patches| patches.spread(noise));
        for cell in cells() {
            let height = altitudes[cell];
            let cover = coat.cover(height * (1.0 + WANDER * wander[cell]), slopes[cell])
                * patches.as_ref().map_or(1.0, |patches| patches[cell]);
            if cover > 0.0 {
                let brightness = 1.0 + *coat.grain * noise.white(cell.0, cell.1);
                let color = along(&coat.colors.0, height + wander[cell]) * brightness;
                colors[cell] = mix(colors[cell], color, cover);
            }
        }
    }
    colors
}

impl Coat {
    /// How well the coat covers a cell, from 0 to 1.
    fn cover(&self, height: f32, slope: f32) -> f32 {
        self.heights.map_or(1.0, |(low, high)| inside(*low, *high, height, 0.05))
            * self.slopes.map_or(1.0, |(low, high)| inside(*low, *high, slope, 0.2))
    }
}

/// 1 between `low` and `high`, fading at each over `softness` times its value.
fn inside(low: f32, high: f32, value: f32, softness: f32) -> f32 {
    let past = |edge: f32| ease(edge - softness * edge.abs(), edge + softness * edge.abs(), value);
    past(low) * (1.0 - past(high))
}

impl Patches {
    fn spread(&self, noise: Noise) -> Grid<f32> {
        let threshold = mix(1.1, -1.1, *self.cover);
        let clouds = noise.layered(*self.size, 0.7, |value| value);
        clouds.map(|&value| ease(threshold - 0.15, threshold + 0.15, value))
    }
}
