//! Fitting a map of any size and range to a world.
//!
//! A map that tiles fills the world. Any other is kept whole, in proportion and in the middle, and
//! across the margin the mirror image of each edge fades into that of the opposite edge.

use super::plane::Plane;
use crate::terrain::grid::{Grid, UNITS_PER_CELL};
use crate::terrain::math::{ease, length, mix};
use axel8_terrain::world::SIZE;

/// The mean slope that land is scaled to. Real land is flatter, but would show nothing at this size.
const MEAN_SLOPE: f32 = 0.5;
/// The most height units from the lowest land to the highest, which leaves room to fly over it.
const MAX_RELIEF: f32 = 120.0;
/// The narrowest and the widest margin, in cells.
const MARGINS: (f32, f32) = (24.0, 96.0);
/// How many times rougher than the land beside it a seam may be, in a map that tiles.
const SEAM_TOLERANCE: f32 = 1.5;

/// Where a map lies in the world.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    width: usize,
    height: usize,
}

impl Layout {
    /// The layout for `heights`, which stand for a map whose width is `aspect` times its height.
    pub fn new(heights: &Plane, aspect: f32) -> Self {
        let turned = heights.transposed();
        if aspect == 1.0 && tiles(heights) && tiles(&turned) {
            return Self { width: SIZE, height: SIZE };
        }
        let with_margin = |margin: f32| {
            let side = |share: f32| ((SIZE as f32 - margin) * share.min(1.0)).ceil() as usize;
            Self { width: side(aspect), height: side(1.0 / aspect) }
        };
        // The margin is as wide as it takes to climb the greatest step between opposite edges.
        let step = gaps(heights, 0, heights.height - 1).chain(gaps(&turned, 0, turned.height - 1));
        let cells =
            step.fold(0.0, f32::max) * with_margin(MARGINS.0).scale(heights) / UNITS_PER_CELL;
        with_margin(cells.clamp(MARGINS.0, MARGINS.1))
    }

    /// Height units for each unit of `heights`. Only the land's shape decides it, and not the
    /// units of its file, so that every form of one terrain gives one world.
    pub fn scale(self, heights: &Plane) -> f32 {
        let map = heights.resized(self.width, self.height);
        let slopes = Plane::from_fn(map.width - 1, map.height - 1, |x, y| {
            length(map.at(x + 1, y) - map.at(x, y), map.at(x, y + 1) - map.at(x, y))
        });
        let (lowest, highest) = range(map.values.iter().copied());
        // Seas and lakes are level, and say nothing of how steep the land is.
        let land = slopes.values.iter().filter(|&&slope| slope > 1e-4 * (highest - lowest));
        let mean_slope = land.clone().sum::<f32>() / land.count() as f32;
        let scale = (MEAN_SLOPE * UNITS_PER_CELL / mean_slope).min(MAX_RELIEF / (highest - lowest));
        if highest - lowest > 1e-4 { scale } else { 0.0 }
    }

    pub fn place(self, map: &Plane) -> Grid<f32> {
        let map = map.resized(self.width, self.height);
        Grid(widened(&widened(&map).transposed()).transposed().values)
    }
}

/// The least and the greatest of some values, leaving out voids.
pub fn range(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::MAX, f32::MIN), |(low, high), value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

/// The differences between two rows.
fn gaps(map: &Plane, first: usize, second: usize) -> impl Iterator<Item = f32> {
    (0..map.width).map(move |x| (map.at(x, first) - map.at(x, second)).abs())
}

/// Whether the last row leads into the first as smoothly as their neighbours lead into them.
fn tiles(map: &Plane) -> bool {
    let last = map.height - 1;
    let roughness =
        |first, second| gaps(map, first, second).map(|gap| gap * gap).sum::<f32>().sqrt();
    let beside = roughness(0, last.min(1)).max(roughness(last, last.saturating_sub(1)));
    map.height > 2 && roughness(0, last) <= SEAM_TOLERANCE * beside
}

/// The map in the middle of rows as wide as the world.
fn widened(map: &Plane) -> Plane {
    let margin = SIZE - map.width;
    let mirrored = |x: usize, y| {
        let x = x % (2 * map.width);
        map.at(x.min(2 * map.width - 1 - x), y)
    };
    Plane::from_fn(SIZE, map.height, |x, y| match (x + SIZE - margin / 2) % SIZE {
        x if x < map.width => map.at(x, y),
        x => {
            let share = ease(map.width as f32 - 1.0, SIZE as f32, x as f32);
            mix(mirrored(x, y), mirrored(SIZE - 1 - x, y), share)
        }
    })
}
