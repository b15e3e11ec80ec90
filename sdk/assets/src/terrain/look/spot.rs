//! A place on the land's surface, with what paint and light need to know of its shape.

use crate::terrain::grid::{NEIGHBORS, UNITS_PER_CELL};
use crate::terrain::land::Land;
use crate::terrain::math::length;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub cell: (i32, i32),
    pub height: f32,
    /// How fast it rises to the east and to the south: 1 is 45 degrees.
    gradient: (f32, f32),
    /// How far it stands above its neighbours, in height units.
    pub bulge: f32,
}

impl Spot {
    /// On a floor or a slab's top. It joins whichever of each neighbour's two is nearer its height.
    pub fn on_top(land: &Land, cell: (i32, i32), height: f32) -> Self {
        Self::among(cell, height, |cell| match (land.floor[cell], land.slabs[cell]) {
            (floor, Some(slab)) if slab.top - height < height - floor => slab.top,
            (floor, _) => floor,
        })
    }

    /// On a slab's underside.
    pub fn underneath(land: &Land, cell: (i32, i32), height: f32) -> Self {
        Self::among(cell, height, |cell| land.slabs[cell].map_or(height, |slab| slab.bottom))
    }

    /// On the surface of water.
    pub fn level(cell: (i32, i32), height: f32) -> Self {
        Self::among(cell, height, |_| height)
    }

    fn among((x, y): (i32, i32), height: f32, neighbor: impl Fn((i32, i32)) -> f32) -> Self {
        let around = NEIGHBORS.map(|(dx, dy)| neighbor((x + dx, y + dy)));
        let [east, _, south, _, west, _, north, _] = around;
        let run = 2.0 * UNITS_PER_CELL;
        let bulge = height - around.iter().sum::<f32>() / around.len() as f32;
        Self { cell: (x, y), height, gradient: ((east - west) / run, (south - north) / run), bulge }
    }

    /// How fast it rises in its steepest direction.
    pub fn slope(self) -> f32 {
        length(self.gradient.0, self.gradient.1)
    }

    /// The cosine of the angle between its upward normal and a direction.
    pub fn facing(self, [east, south, up]: [f32; 3]) -> f32 {
        (up - self.gradient.0 * east - self.gradient.1 * south) / length(1.0, self.slope())
    }
}
