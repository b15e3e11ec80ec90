//! How land looks: its paint, water, light and sky.

mod light;
mod paint;
mod sky;
mod water;

pub use sky::Sky;

use super::color::Color;
use super::grid::{Grid, cells};
use super::land::Land;
use super::noise::Noise;
use super::values::{Height, List};
use crate::files;
use light::{Light, Lighting, Spot};
use serde::Deserialize;
use std::path::Path;

/// Water glows from within and mirrors the sky, so shadows take only this share of its sunlight.
const SHADOW_ON_WATER: f32 = 0.55;

/// The part of a description that leaves the land's shape alone, but for filling it with water.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    paint: List<paint::Coat, 1>,
    /// Paints the land as if it were stretched to reach this height.
    #[serde(default)]
    summit: Option<Height>,
    #[serde(default)]
    water: Option<water::Water>,
    light: Light,
    pub sky: Sky,
}

/// The colours of a world's surfaces.
#[derive(Debug)]
pub struct Surfaces {
    pub floor: Grid<Color>,
    pub slabs: Grid<Option<SlabColors>>,
}

#[derive(Clone, Copy, Debug)]
pub struct SlabColors {
    pub top: Color,
    pub bottom: Color,
}

impl Look {
    /// Green lowlands, rock and snow on a clear afternoon, with a sea at height 8.
    pub fn natural() -> Self {
        let text = include_bytes!("natural.ron");
        files::parse_ron(text, Path::new("natural.ron")).expect("the built-in look is valid")
    }

    /// The height of the water's surface, which is 0 if there is none.
    pub fn water_level(&self) -> f32 {
        self.water.as_ref().map_or(0.0, |water| *water.level)
    }

    /// Paints `land`, whose floor under water is `bed`.
    pub fn paint(&self, land: &Land, bed: &Grid<f32>, noise: Noise) -> Surfaces {
        let level = self.water_level();
        let relief = land.floor.0.iter().fold(1.0_f32, |relief, height| relief.max(height - level));
        let stretch = self.summit.map_or(1.0, |summit| (*summit - level) / relief);
        let paint = |ground: &Grid<f32>| {
            let altitudes = ground.map(|height| level + (height - level) * stretch);
            paint::paint(&self.paint.0, ground, &altitudes, noise)
        };
        let mut surfaces = Surfaces::bare(paint(&land.floor));
        if let Some(water) = &self.water {
            water.flood(bed, &mut surfaces.floor, noise);
        }
        if land.slabs.0.iter().any(Option::is_some) {
            let (tops, bottoms) = (paint(&land.tops()), paint(&land.bottoms()));
            surfaces.slabs = Grid::from_fn(|x, y| {
                land.slabs[(x, y)]
                    .map(|_| SlabColors { top: tops[(x, y)], bottom: bottoms[(x, y)] })
            });
        }
        surfaces
    }

    /// Bakes the light into the colours of `land`.
    pub fn light(&self, land: &Land, surfaces: &mut Surfaces) {
        let lighting = Lighting::new(&self.light, land);
        let (tops, bottoms) = (land.tops(), land.bottoms());
        for cell in cells() {
            let on = |ground| Spot::on(ground, cell);
            let is_water = self.water.is_some() && land.floor[cell] <= self.water_level();
            let (spot, shadow) = match on(&land.floor) {
                spot if is_water => (spot.afloat(), SHADOW_ON_WATER),
                spot => (spot, 1.0),
            };
            surfaces.floor[cell] = lighting.shade(surfaces.floor[cell], spot, shadow);
            if let Some(slab) = &mut surfaces.slabs[cell] {
                slab.top = lighting.shade(slab.top, on(&tops), 1.0);
                slab.bottom = lighting.shade_underside(slab.bottom, on(&bottoms));
            }
        }
    }
}

impl Surfaces {
    /// A floor with no slabs.
    pub fn bare(floor: Grid<Color>) -> Self {
        Self { slabs: floor.map(|_| None), floor }
    }

    /// The colour of every surface.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        let slabs = self.slabs.0.iter().flatten().flat_map(|slab| [slab.top, slab.bottom]);
        self.floor.0.iter().copied().chain(slabs)
    }
}
