//! What a map's samples mean: heights from 0 to 1, and the sea among them.

use super::blanks::Cleaned;
use super::coding::Coding;
use super::plane::Plane;
use super::raster::{Cause, Raster};
use super::{MapOptions, sea, working_side};
use crate::terrain::WorldSize;

/// A map's heights, as shares of its range.
#[derive(Debug)]
pub struct Heights {
    /// Above the shore, with no voids.
    pub plane: Plane,
    /// The map's width over its height, on the ground.
    pub aspect: f32,
    /// The least difference between two of the file's heights.
    pub step: f32,
    /// 1 where the map is sea, and 0 where it is land.
    pub sea: Plane,
    /// Of the world that it is for.
    pub size: WorldSize,
    /// How the file was read, for its user.
    pub reading: String,
}

impl Heights {
    pub fn new(raster: &Raster, options: &MapOptions) -> Result<Self, Cause> {
        if let Some(level) = options.sea_level.filter(|level| !level.is_finite()) {
            return Err(format!("the sea level is {level}, which is not a height"));
        }
        let coding = Coding::of(raster, options)?;
        let map = Cleaned::new(raster, coding)?;
        let (lowest, highest) = map.range;
        // One exact division, which gives the same bits whatever the file's range and offset.
        let share = |height: f32| (height - lowest) / (highest - lowest).max(f32::MIN_POSITIVE);

        let size = options.size.unwrap_or(WorldSize::keeping(raster.width.max(raster.height)));
        let mut voids = 0;
        let rows = (0..raster.height).map(|y| {
            let mut row = map.row(y);
            voids += row.iter().filter(|height| height.is_nan()).count();
            row.iter_mut().for_each(|height| *height = share(*height));
            row
        });
        let plane = Plane::shrunk((raster.width, raster.height), working_side(size), rows).filled();

        let survey = sorted(raster.surveyed_rows().flat_map(|y| map.row(y)).map(share));
        let rises = survey.windows(2).map(|pair| pair[1] - pair[0]).filter(|&rise| rise > 0.0);
        let found_level = sea::find_level(&survey, share(0.0));
        let sea_level = options.sea_level.map(share).or(found_level);
        let sea = match (options.sea_level, found_level) {
            (Some(level), _) => sea::flooded(&plane, share(level)),
            (None, Some(level)) => sea::open_water(&plane, level),
            (None, None) => plane.map(|_| 0.0),
        };
        let shore = sea_level.map_or(0.0, |level| sea::shore(&survey, level));

        let Raster { format, width, height, .. } = raster;
        let stored = coding.name(raster);
        let mut reading =
            format!("{width} x {height} {format}, {stored}, heights {lowest} to {highest}");
        if voids > 0 {
            reading += &format!(", {voids} voids or outliers filled");
        }
        if let Some(level) = sea_level {
            let level = lowest + level * (highest - lowest);
            reading += &format!(", sea at {}", (level * 100.0).round() / 100.0 + 0.0);
        }
        if raster.sample_aspect != 1.0 {
            reading += &format!(", samples {:.2} as wide as long", raster.sample_aspect);
        }
        Ok(Self {
            plane: plane.map(|height| (height - shore).max(0.0)),
            aspect: raster.sample_aspect * raster.width as f32 / raster.height as f32,
            step: rises.reduce(f32::min).unwrap_or(0.0),
            sea,
            size,
            reading,
        })
    }
}

/// Heights from the lowest up, leaving out voids.
pub fn sorted(heights: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut heights: Vec<_> = heights.filter(|height| height.is_finite()).collect();
    heights.sort_unstable_by(f32::total_cmp);
    heights
}

/// The height that `share` of some sorted heights lie below. There must be some.
pub fn quantile(sorted: &[f32], share: f32) -> f32 {
    sorted[((share * sorted.len() as f32) as usize).min(sorted.len() - 1)]
}
