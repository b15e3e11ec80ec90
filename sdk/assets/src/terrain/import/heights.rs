//! What a map's samples mean: heights from 0 to 1, and the sea among them.

use super::fit::range;
use super::plane::Plane;
use super::raster::{Cause, Encoding, Raster};
use super::{MapOptions, WORKING_SIDE};

/// A map has a sea if this share of it lies at exactly one height,
const SEA_SHARE: f32 = 0.02;
/// and no more than this share of it lies lower.
const BELOW_SEA_SHARE: f32 = 0.02;

/// A map's heights, with no voids, from 0 at its lowest to 1 at its highest.
#[derive(Debug)]
pub struct Heights {
    pub plane: Plane,
    /// The map's width over its height.
    pub aspect: f32,
    pub sea: Option<Sea>,
}

#[derive(Debug)]
pub struct Sea {
    pub level: f32,
    /// 1 where the map is sea, and 0 where it is land.
    pub cover: Plane,
}

impl Heights {
    pub fn new(raster: &Raster, options: &MapOptions) -> Result<Self, Cause> {
        check_colors(raster, options.terrain_rgb)?;
        let row = |y| match options.terrain_rgb {
            true => raster.row(y, |color| terrain_rgb(color, raster.white)),
            false => raster.row(y, brightness),
        };
        let rows = || (0..raster.height).map(row);
        let extremes = rows().map(|row| range(row.into_iter())).filter(|(low, high)| low <= high);
        let (lowest, highest) = range(extremes.flat_map(<[f32; 2]>::from));
        if lowest > highest {
            return Err("it has no heights: every sample is a void, or transparent".into());
        }
        // One exact division, which gives the same bits whatever the file's range and offset.
        let share = |height: f32| (height - lowest) / (highest - lowest).max(f32::MIN_POSITIVE);
        let size = (raster.width, raster.height);
        let shares = rows().map(|row| row.into_iter().map(share).collect());
        let plane = Plane::shrunk(size, WORKING_SIDE, shares).filled();

        let survey = raster.surveyed_rows().flat_map(row);
        let level = options.sea_level.or_else(|| find_sea(survey.collect(), highest));
        let sea = level.filter(|&level| level >= lowest).map(|level| {
            let level = share(level).min(1.0);
            let is_wet = |x, y| f32::from(plane.at(x, y) <= level + 1e-6);
            Sea { level, cover: Plane::from_fn(plane.width, plane.height, is_wet) }
        });
        Ok(Self { plane, aspect: raster.width as f32 / raster.height as f32, sea })
    }
}

/// The weights are in 256ths, so that a grey gives exactly its own value.
fn brightness([red, green, blue]: [f32; 3]) -> f32 {
    (54.0 * red + 183.0 * green + 19.0 * blue) / 256.0
}

/// Metres, from tenths of a metre above -10,000 in 24 bits.
fn terrain_rgb(color: [f32; 3], white: f32) -> f32 {
    let [red, green, blue] = color.map(|channel| (channel * 255.0 / white + 0.5) as i32);
    ((red << 16 | green << 8 | blue) - 100_000) as f32 / 10.0
}

/// Refuses to read Terrain-RGB as brightness, or grey as Terrain-RGB: both give nonsense.
fn check_colors(raster: &Raster, is_terrain_rgb: bool) -> Result<(), Cause> {
    let all = |test: &dyn Fn([f32; 3]) -> bool| {
        let mut samples =
            raster.surveyed_rows().flat_map(|y| raster.row(y, |color| test(color).into()));
        samples.all(|passed| passed != 0.0)
    };
    let is_grey = raster.channels < 3 || all(&|[red, green, blue]| red == green && green == blue);
    // Every height on dry land has a red of 1 or 2.
    let is_earthly = |[red, ..]: [f32; 3]| red == 1.0 || red == 2.0;
    match (is_terrain_rgb, is_grey) {
        (true, true) => Err("it is grey, so it is not Terrain-RGB".into()),
        (false, false) if raster.encoding == Encoding::Byte && all(&is_earthly) => {
            Err("its colours are Terrain-RGB: pass --terrain-rgb (in cart.ron, terrain_rgb: true)"
                .into())
        }
        _ => Ok(()),
    }
}

/// The height of a wide, level area at the bottom of the map, if it has land above it.
fn find_sea(mut heights: Vec<f32>, highest: f32) -> Option<f32> {
    heights.retain(|height| !height.is_nan());
    heights.sort_unstable_by(f32::total_cmp);
    let count = |share: f32| (share * heights.len() as f32) as usize;
    let level = *heights.get(count(BELOW_SEA_SHARE))?;
    let mut levels = heights.chunk_by(|a, b| a == b).skip_while(|run| run[0] < level);
    let (sea, shore) = (levels.next()?.len(), levels.next()?.len());
    // In a map with few different heights every one covers a wide area, so a sea must stand out.
    (sea > count(SEA_SHARE).max(3 * shore).max(8) && level < highest).then_some(level)
}
