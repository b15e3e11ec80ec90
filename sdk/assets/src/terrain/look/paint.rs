//! What the ground is made of: coats of colour, chosen by height, slope and chance.

use super::spot::Spot;
use crate::terrain::color::Color;
use crate::terrain::grid::Grid;
use crate::terrain::math::{along, ease, mix};
use crate::terrain::noise::Noise;
use crate::terrain::values::{Height, Share, Size, Stops, Within};
use serde::Deserialize;

/// How far the borders between heights wander, as a share of their height.
const WANDER: f32 = 0.07;
/// The colour of what no coat covers.
const BARE: Color = Color(0.5, 0.5, 0.5);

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

/// Coats, with the noise that places them.
#[derive(Debug)]
pub struct Painter<'a> {
    coats: Vec<(&'a Coat, Noise, Option<Grid<f32>>)>,
    wander: Grid<f32>,
}

impl<'a> Painter<'a> {
    pub fn new(coats: &'a [Coat], noise: Noise) -> Self {
        let prepare = |(number, coat): (usize, &'a Coat)| {
            let noise = noise.branch(number);
            (coat, noise, coat.patches.as_ref().map(|patches| patches.spread(noise)))
        };
        Self { coats: (100..).zip(coats).map(prepare).collect(), wander: noise.mottled(16.0) }
    }

    /// The colour of a spot in white light, painted as if it were at `height`.
    pub fn color(&self, spot: Spot, height: f32) -> Color {
        let wander = self.wander[spot.cell];
        let slope = spot.slope();
        self.coats.iter().fold(BARE, |under, (coat, noise, patches)| {
            let cover = coat.cover(height * (1.0 + WANDER * wander), slope)
                * patches.as_ref().map_or(1.0, |patches| patches[spot.cell]);
            if cover == 0.0 {
                return under;
            }
            let brightness = 1.0 + *coat.grain * noise.white(spot.cell.0, spot.cell.1);
            mix(under, along(&coat.colors.0, height + wander) * brightness, cover)
        })
    }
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
        let clouds = noise.mottled(*self.size);
        clouds.map(|&value| ease(threshold - 0.15, threshold + 0.15, value))
    }
}
