//! The shape of a world, before it has colours.

use super::grid::Grid;

/// The greatest height that a world stores.
const MAX_HEIGHT: f32 = 255.0;

/// Rock with air under it.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub bottom: f32,
    pub top: f32,
}

/// Heights in height units, not yet rounded.
#[derive(Clone, Debug)]
pub struct Land {
    pub floor: Grid<f32>,
    pub slabs: Grid<Option<Slab>>,
}

impl Land {
    pub fn new(floor: Grid<f32>) -> Self {
        Self { slabs: floor.map(|_| None), floor }
    }

    /// The height of the highest floor or slab.
    pub fn highest(&self) -> f32 {
        let tops = self.slabs.0.iter().flatten().map(|slab| slab.top);
        tops.chain(self.floor.0.iter().copied()).fold(0.0, f32::max)
    }

    /// Fills the floor up to `level` and brings everything within the heights that a world stores.
    /// A slab that dips into the floor becomes part of it.
    pub fn settled(&self, level: f32) -> Self {
        let mut land = Self::new(self.floor.map(|height| height.max(level).clamp(0.0, MAX_HEIGHT)));
        for ((floor, kept), slab) in
            land.floor.0.iter_mut().zip(&mut land.slabs.0).zip(&self.slabs.0)
        {
            let Some(slab) = slab else { continue };
            let top = slab.top.min(MAX_HEIGHT);
            let bottom = slab.bottom.min(top - 1.5);
            if bottom >= *floor {
                *kept = Some(Slab { bottom, top });
            } else {
                *floor = floor.max(top);
            }
        }
        land
    }
}
