//! Shaping land: a description's steps, applied in turn to a plain at height 0.

mod erosion;
mod features;
mod route;

use super::grid::Grid;
use super::land::Land;
use super::math::{along, ease};
use super::noise::Noise;
use super::values::{Cells, Height, Share, Size, Stops, Within};
use features::{Arch, Band, Peak, Tunnel};
use serde::Deserialize;

/// One change to the land. `docs/terrain.md` describes each.
#[derive(Debug, Deserialize)]
pub enum Step {
    Raise(Height),
    Hills(Relief),
    Crags(Relief),
    Warp(Warp),
    Curve(Stops<Height>),
    Erode(erosion::Erode),
    Crumble(erosion::Crumble),
    Peak(Peak),
    Ridge(Band),
    Valley(Band),
    Arch(Arch),
    Tunnel(Tunnel),
}

/// Noise added to the land.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relief {
    size: Size,
    height: Height,
    #[serde(default = "half")]
    roughness: Share,
    /// The heights between which it fades in.
    #[serde(default)]
    fade: Option<(Height, Height)>,
}

/// Swirls that hide the regularity of what came before.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warp {
    size: Size,
    distance: Cells,
}

fn half() -> Share {
    Within(0.5)
}

/// The land that `steps` make.
pub fn build(steps: &[Step], noise: Noise) -> Land {
    let mut land = Land::new(Grid::from_fn(noise.side, |_, _| 0.0));
    for (number, step) in steps.iter().enumerate() {
        step.apply(&mut land, noise.branch(number));
    }
    land
}

impl Step {
    fn apply(&self, land: &mut Land, noise: Noise) {
        let floor = &mut land.floor;
        match self {
            Self::Raise(rise) => *floor = floor.map(|height| height + **rise),
            Self::Hills(relief) => relief.add(floor, noise, |value| value),
            Self::Crags(relief) => relief.add(floor, noise, |value| 0.6 - 2.0 * value.abs()),
            Self::Warp(warp) => *floor = noise.warp(floor, *warp.size, *warp.distance),
            Self::Curve(Stops(stops)) => {
                let stops: Vec<_> = stops.iter().map(|&(from, to)| (from, *to)).collect();
                *floor = floor.map(|&height| along(&stops, height));
            }
            Self::Erode(erode) => erode.apply(floor, noise),
            Self::Crumble(crumble) => crumble.apply(floor),
            Self::Peak(peak) => peak.raise(floor, noise),
            Self::Ridge(ridge) => ridge.lay(floor, noise, f32::max),
            Self::Valley(valley) => valley.lay(floor, noise, f32::min),
            Self::Arch(arch) => arch.raise(land, noise),
            Self::Tunnel(tunnel) => tunnel.bore(land, noise),
        }
    }
}

impl Relief {
    fn add(&self, floor: &mut Grid<f32>, noise: Noise, fold: fn(f32) -> f32) {
        let relief = noise.layered(*self.size, *self.roughness, fold);
        for cell in relief.cells() {
            let share = self.fade.map_or(1.0, |(none, full)| ease(*none, *full, floor[cell]));
            floor[cell] += share * *self.height * relief[cell];
        }
    }
}
