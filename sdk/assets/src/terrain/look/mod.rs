//! How land looks: its paint, water, light and sky.

mod glow;
mod light;
mod paint;
mod sky;
mod spot;
mod water;

pub use sky::Sky;

use super::color::Color;
use super::grid::Grid;
use super::land::Land;
use super::noise::Noise;
use super::values::{Height, List, Within};
use crate::files;
use light::{Light, Lighting};
use paint::{Coat, Painter};
use serde::Deserialize;
use spot::Spot;

/// Water glows from within and mirrors the sky, so shadows take only this share of its sunlight.
const SHADOW_ON_WATER: f32 = 0.7;

/// The part of a description that leaves the land's shape alone, but for filling it with water.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    paint: List<Coat, 1>,
    /// Paints the land as if it were stretched to reach this height.
    #[serde(default)]
    summit: Option<Height>,
    #[serde(default)]
    water: Option<water::Water>,
    light: Light,
    #[serde(default)]
    glows: Option<List<glow::Glow, 0>>,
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
        files::parse_ron(text, "natural.ron").expect("the built-in look is valid")
    }

    /// Paints the land as if it rose only `share` as far above the water.
    pub fn lowered(self, share: f32) -> Self {
        let level = self.water_level();
        let lower = |summit: Height| Within(level + (*summit - level) * share);
        Self { summit: self.summit.map(lower), ..self }
    }

    /// The way to the sun, as east, south and up.
    pub fn sun(&self) -> [f32; 3] {
        self.light.towards_sun()
    }

    /// The height of the water's surface, which is 0 if there is none.
    pub fn water_level(&self) -> f32 {
        self.water.as_ref().map_or(0.0, |water| *water.level)
    }

    /// Paints `land`, whose floor under water is `bed`.
    pub fn paint(&self, land: &Land, bed: &Grid<f32>, noise: Noise) -> Surfaces {
        let level = self.water_level();
        let relief = (land.highest() - level).max(1.0);
        let stretch = self.summit.map_or(1.0, |summit| (*summit - level) / relief);
        let painter = Painter::new(&self.paint.0, noise);
        let paint = |spot: Spot| painter.color(spot, level + (spot.height - level) * stretch);
        let mut floor =
            Grid::from_fn(noise.side, |x, y| paint(Spot::on_top(land, (x, y), land.floor[(x, y)])));
        if let Some(water) = &self.water {
            water.flood(bed, &mut floor, noise);
        }
        let slabs = Grid::from_fn(noise.side, |x, y| {
            let (top, bottom) = slab_spots(land, (x, y))?;
            Some(SlabColors { top: paint(top), bottom: paint(bottom) })
        });
        Surfaces { floor, slabs }
    }

    /// Bakes the light into the colours of `land`.
    pub fn light(&self, land: &Land, surfaces: &mut Surfaces) {
        let lighting = Lighting::new(&self.light, land);
        let side = land.floor.side();
        surfaces.floor = Grid::from_fn(side, |x, y| {
            let height = land.floor[(x, y)];
            let color = surfaces.floor[(x, y)];
            if self.water.is_some() && height <= self.water_level() {
                lighting.shade(color, Spot::level((x, y), height), SHADOW_ON_WATER)
            } else {
                lighting.shade(color, Spot::on_top(land, (x, y), height), 1.0)
            }
        });
        surfaces.slabs = Grid::from_fn(side, |x, y| {
            let colors = surfaces.slabs[(x, y)]?;
            let (top, bottom) = slab_spots(land, (x, y))?;
            Some(SlabColors {
                top: lighting.shade(colors.top, top, 1.0),
                bottom: lighting.shade_underside(colors.bottom, bottom),
            })
        });
        for glow in self.glows.iter().flat_map(|glows| &glows.0) {
            glow.shine(&mut surfaces.floor);
        }
    }
}

/// The top and the underside of a cell's slab.
fn slab_spots(land: &Land, cell: (i32, i32)) -> Option<(Spot, Spot)> {
    let slab = land.slabs[cell]?;
    Some((Spot::on_top(land, cell, slab.top), Spot::underneath(land, cell, slab.bottom)))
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
