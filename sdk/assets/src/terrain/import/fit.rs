//! Fitting a map of any size and range to a world.
//!
//! A map that tiles fills the world. Any other is kept whole, in proportion and in the middle, and
//! across the margin the mirror image of each edge fades into that of the opposite edge. One
//! that has a sample for each cell of a large world keeps them there, and its edges bend to meet.

use super::plane::Plane;
use crate::terrain::grid::{Grid, UNITS_PER_CELL};
use crate::terrain::math::{ease, length, mix};
use crate::terrain::size::WorldSize;

/// The mean slope that land is scaled to. Real land is flatter, but would show nothing at this size.
const MEAN_SLOPE: f32 = 0.5;
/// The most height units from the lowest land to the highest, which leaves room to fly over it.
const MAX_RELIEF: f32 = 120.0;
/// The same in a large world, whose mountains are wider.
const MAX_LARGE_RELIEF: f32 = 200.0;
/// A share of the map's range that is too small to be anything but rounding.
const LEVEL: f32 = 1e-4;
/// The narrowest and the widest margin, in cells.
const MARGINS: (f32, f32) = (24.0, 96.0);
/// How many times rougher than the land beside it a seam may be, in a map that tiles.
const SEAM_TOLERANCE: f32 = 1.5;

/// Where a map lies in the world.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The world's side.
    side: usize,
    width: usize,
    height: usize,
    /// The map fills the world though its edges do not meet.
    has_seams: bool,
}

impl Layout {
    /// The layout for `heights`, which stand for a map whose width is `aspect` times its height.
    pub fn new(heights: &Plane, aspect: f32, size: WorldSize) -> Self {
        let side = size.side() as usize;
        let whole = Self { side, width: side, height: side, has_seams: false };
        let turned = heights.transposed();
        if aspect == 1.0 && tiles(heights) && tiles(&turned) {
            return whole;
        }
        if aspect == 1.0
            && size != WorldSize::default()
            && [heights.width, heights.height] == [side; 2]
        {
            return Self { has_seams: true, ..whole };
        }
        let with_margin = |margin: f32| {
            let cells = |share: f32| ((side as f32 - margin) * share.min(1.0)).ceil() as usize;
            Self { width: cells(aspect), height: cells(1.0 / aspect), ..whole }
        };
        // The margin is as wide as it takes to climb the greatest step between opposite edges.
        let step = gaps(heights, 0, heights.height - 1).chain(gaps(&turned, 0, turned.height - 1));
        let scale = scale(&with_margin(MARGINS.0).place(heights));
        let climb = step.fold(0.0, f32::max) * scale / UNITS_PER_CELL;
        with_margin(climb.clamp(MARGINS.0, MARGINS.1))
    }

    pub fn place(self, map: &Plane) -> Grid<f32> {
        let map = map.resized(self.width, self.height);
        if [map.width, map.height] == [self.side; 2] {
            return Grid(map.values);
        }
        let wide = widened(&map, self.side);
        Grid(widened(&wide.transposed(), self.side).transposed().values)
    }

    /// Places heights, which must leave no cliff where the world wraps.
    pub fn place_heights(self, map: &Plane) -> Grid<f32> {
        match self.has_seams {
            true => self.place(&joined(&joined(map).transposed()).transposed()),
            false => self.place(map),
        }
    }
}

/// Height units for each unit of `land`. Only its shape decides this, and not the units of its
/// file, so that every form of one terrain gives one world.
pub fn scale(land: &Grid<f32>) -> f32 {
    let (_, highest) = range(land.0.iter().copied());
    if highest < LEVEL {
        return 0.0;
    }
    let slope = |(x, y)| length(land[(x + 1, y)] - land[(x, y)], land[(x, y + 1)] - land[(x, y)]);
    // The sea says nothing of how steep the land is.
    let dry_cells = land.0.iter().filter(|&&height| height >= LEVEL).count();
    let mean_slope = land.cells().map(slope).sum::<f32>() / dry_cells as f32;
    let is_large = land.side() > WorldSize::default().side();
    let relief = if is_large { MAX_LARGE_RELIEF } else { MAX_RELIEF };
    (MEAN_SLOPE * UNITS_PER_CELL / mean_slope).min(relief / highest)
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

/// The map with both ends of each row eased to the height half way between them.
fn joined(map: &Plane) -> Plane {
    let last = map.width - 1;
    Plane::from_fn(map.width, map.height, |x, y| {
        let from_edge = x.min(last - x) as f32;
        mix(map.at(x, y), map.at(last - x, y), 0.5 * ease(MARGINS.0, 0.0, from_edge))
    })
}

/// The map in the middle of rows as wide as the world.
fn widened(map: &Plane, side: usize) -> Plane {
    let margin = side - map.width;
    let mirrored = |x: usize, y| {
        let x = x % (2 * map.width);
        map.at(x.min(2 * map.width - 1 - x), y)
    };
    Plane::from_fn(side, map.height, |x, y| match (x + side - margin / 2) % side {
        x if x < map.width => map.at(x, y),
        x => {
            let share = ease(map.width as f32 - 1.0, side as f32, x as f32);
            mix(mirrored(x, y), mirrored(side - 1 - x, y), share)
        }
    })
}
