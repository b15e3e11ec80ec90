//! Finding the sea in a map, whose heights are shares of its range.

use super::heights::quantile;
use super::plane::Plane;
use super::regions::take_region;

/// A map has a sea if this share of it lies at exactly one height,
const SEA_SHARE: f32 = 0.02;
/// and no more than this share of it lies lower, unless that height is the file's 0.
const BELOW_SEA_SHARE: f32 = 0.02;
/// Heights this close are the same, but for the rounding of an average.
const ROUNDING: f32 = 1e-6;

/// The height of a wide, level area among sorted `heights`, with land above it: at their bottom,
/// or at `zero`.
pub fn find_level(heights: &[f32], zero: f32) -> Option<f32> {
    if heights.is_empty() {
        return None;
    }
    let is_sea = |&level: &f32| {
        let from_level = &heights[heights.partition_point(|&height| height < level)..];
        let mut levels = from_level.chunk_by(|a, b| a == b);
        let (Some(sea), Some(shore)) = (levels.next(), levels.next()) else { return false };
        let wide = (SEA_SHARE * heights.len() as f32) as usize;
        // In a map with few different heights every one covers a wide area, so a sea must stand out.
        sea[0] == level && sea.len() > wide.max(3 * shore.len()).max(8)
    };
    [quantile(heights, BELOW_SEA_SHARE), zero].into_iter().find(is_sea)
}

/// 1 wherever the land is no higher than `level`.
pub fn flooded(land: &Plane, level: f32) -> Plane {
    land.map(|height| (height <= level + ROUNDING).into())
}

/// The same, but for hollows that lie mostly under `level`, such as fields behind a dyke. A survey
/// shows water as level, so those are dry.
pub fn open_water(land: &Plane, level: f32) -> Plane {
    let mut sea = flooded(land, level);
    let mut unvisited: Vec<_> = sea.values.iter().map(|&sea| sea > 0.0).collect();
    let mut hollow = Vec::new();
    for start in 0..unvisited.len() {
        hollow.clear();
        take_region(&mut unvisited, land.width, start, |place| hollow.push(place));
        let lower = hollow.iter().filter(|&&place| land.values[place] < level - ROUNDING).count();
        if 2 * lower > hollow.len() {
            hollow.iter().for_each(|&place| sea.values[place] = 0.0);
        }
    }
    sea
}

/// Where the land starts among sorted `heights`. A "sea" far below all of it is the blank around a
/// region that was cut out, and no reason to stand the region on a cliff.
pub fn shore(heights: &[f32], sea_level: f32) -> f32 {
    match heights[heights.partition_point(|&height| height <= sea_level)..] {
        [lowest, .., highest] if lowest < highest && lowest - sea_level > highest - lowest => {
            lowest
        }
        _ => sea_level,
    }
    .clamp(0.0, 1.0)
}
