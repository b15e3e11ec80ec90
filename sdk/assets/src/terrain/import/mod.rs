//! Worlds from users' height maps.

mod blanks;
mod coding;
mod esri;
mod fit;
mod formats;
mod geotiff;
mod heights;
mod lowland;
mod netpbm;
mod plane;
mod raster;
mod raw;
mod regions;
mod sea;
mod tiff_chunks;

pub use raw::Samples;

use super::color::Color;
use super::encode::encode;
use super::grid::Grid;
use super::land::Land;
use super::look::{Look, Surfaces};
use super::math::mix;
use super::noise::Noise;
use super::{Converted, KeptColors, TerrainError, WorldSize};
use fit::Layout;
use heights::Heights;
use lowland::Spread;
use plane::Plane;
use raster::{Cause, Raster};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// Blurs for the sea's bed and for terraces, which spread a value over about seven cells.
const SMOOTHINGS: usize = 24;
/// A taller step between a file's heights, as a share of their range, is a cliff and not their rounding.
const TALLEST_TERRACE: f32 = 0.1;

/// How to read a height map.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapOptions {
    /// The world's size. With none, it is the smallest that keeps the map's detail.
    pub size: Option<WorldSize>,
    /// The entries of the palette that the world leaves alone. `cart.ron` sets it for all its worlds.
    #[serde(skip)]
    pub kept_colors: KeptColors,
    /// A picture of the same ground, of any size. With none, the land is painted and lit.
    pub colors: Option<PathBuf>,
    /// Adds sunlight and shadows to `colors`, for a picture that has none of its own.
    pub light: bool,
    /// The heights are stored as Terrain-RGB, whatever the colours suggest.
    pub terrain_rgb: bool,
    /// The heights are stored as Terrarium, whatever the colours suggest.
    pub terrarium: bool,
    /// Floods the land up to this height, in the file's units. With none, a wide level area at
    /// the bottom of the map is taken for the sea.
    pub sea_level: Option<f32>,
    /// Samples in each row of a raw map. With none, it is found from the samples.
    pub width: Option<usize>,
    /// What a raw map's samples are. With none, that is found too.
    pub samples: Option<Samples>,
}

impl MapOptions {
    /// Whether anything is set that a description has no use for.
    pub fn is_for_a_map(&self) -> bool {
        *self != Self { size: self.size, kept_colors: self.kept_colors, ..Self::default() }
    }
}

/// Whether a file is named as a height map would be.
pub fn is_height_map(path: &Path) -> bool {
    formats::EXTENSIONS.contains(&formats::extension(path).as_str())
}

/// The world that a height map shows. `docs/terrain.md` lists the formats.
pub fn from_height_map(path: &Path, options: &MapOptions) -> Result<Vec<u8>, TerrainError> {
    Ok(convert(path, options)?.world)
}

pub fn convert(path: &Path, options: &MapOptions) -> Result<Converted, TerrainError> {
    let heights = read(path, options, |raster| Heights::new(raster, options))?;
    let layout = Layout::new(&heights.plane, heights.aspect, heights.size);
    let read_colors =
        |path| read(path, &MapOptions::default(), |raster| colors(raster, layout, heights.size));
    let colors = options.colors.as_deref().map(read_colors).transpose()?;

    let relief = without_terraces(&layout.place_heights(&heights.plane), heights.step);
    let sea = layout.place(&heights.sea);
    let spread = Spread::of(&relief, &sea);
    let look = Look::natural().lowered(spread.painted_share());
    let scale = fit::scale(&relief).min(spread.greatest_scale(&relief));
    let bed = bed(&relief, scale, &sea, look.water_level());
    let land = Land::new(bed.clone()).settled(look.water_level());

    let needs_light = options.light || colors.is_none();
    let painted = || look.paint(&land, &bed, Noise::new(0, bed.side()));
    let mut surfaces = colors.map_or_else(painted, Surfaces::bare);
    if needs_light {
        look.light(&land, &mut surfaces);
    }
    let reading = format!("{}; a world of {} cells", heights.reading, bed.side());
    Ok(Converted {
        world: encode(&land, &surfaces, &look, options.kept_colors),
        reading: Some(reading),
    })
}

/// Reads a map and keeps only what `convert` makes of it.
fn read<T>(
    path: &Path,
    options: &MapOptions,
    convert: impl Fn(&Raster) -> Result<T, Cause>,
) -> Result<T, TerrainError> {
    let converted = formats::read(path, options).and_then(|raster| convert(&raster));
    converted.map_err(|cause| TerrainError::Map { path: path.into(), cause })
}

/// A larger map is first averaged down to this side.
fn working_side(size: WorldSize) -> usize {
    2 * size.side() as usize
}

/// The heights in the world's units: land above `water_level`, and the sea's bed below it.
fn bed(relief: &Grid<f32>, scale: f32, sea: &Grid<f32>, water_level: f32) -> Grid<f32> {
    // Few maps have a sea bed, so it deepens with the distance from land.
    let smoothings = if sea.0.iter().any(|&sea| sea > 0.5) { SMOOTHINGS } else { 0 };
    let offshore = (0..smoothings).fold(sea.clone(), |sea, _| sea.blurred());
    Grid::from_fn(sea.side(), |x, y| {
        let openness = (2.0 * offshore[(x, y)] - 1.0).clamp(0.0, 1.0);
        let sea_bed = mix(water_level - 1.0, 0.0, openness * openness);
        if sea[(x, y)] > 0.5 {
            sea_bed
        } else {
            water_level + 0.25 + scale * relief[(x, y)].max(0.0)
        }
    })
}

/// Smooths out the rounding of heights that were stored in multiples of `step`.
fn without_terraces(rounded: &Grid<f32>, step: f32) -> Grid<f32> {
    let slack = step.min(TALLEST_TERRACE) / 2.0;
    (0..SMOOTHINGS).fold(rounded.clone(), |land, _| {
        let mut smooth = land.blurred();
        for (smooth, rounded) in smooth.0.iter_mut().zip(&rounded.0) {
            *smooth = rounded + (*smooth - rounded).clamp(-slack, slack);
        }
        smooth
    })
}

fn colors(raster: &Raster, layout: Layout, size: WorldSize) -> Result<Grid<Color>, Cause> {
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let rows = (0..raster.height).map(|y| raster.row(y, |color| color[channel] / raster.white));
        let plane = Plane::shrunk((raster.width, raster.height), working_side(size), rows);
        layout.place(&plane.filled()).map(|value| value.clamp(0.0, 1.0))
    });
    if red.0[0].is_nan() {
        return Err("it has no colours: every sample is transparent".into());
    }
    Ok(Grid::from_fn(size.side(), |x, y| Color(red[(x, y)], green[(x, y)], blue[(x, y)])))
}
