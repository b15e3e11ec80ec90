//! Shapes of ground to test renderers on.

use axel8_sdk::Rgb;
use axel8_terrain::world::{SIZE, Source};
use axel8_terrain::{Slab, VIEW_DEPTH, World};
use std::array;

/// The one colour of a test world's sky.
pub(super) const SKY: u8 = 255;

/// A world's shape, without its colours.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Cells along each side.
    pub size: usize,
    /// Cells from a camera to the end of its view.
    pub distance: f64,
    /// Each cell's floor.
    pub heights: Vec<u8>,
    /// The bottom and top of each cell's slab.
    pub slabs: Vec<Option<(u8, u8)>>,
}

fn map<T>(size: usize, mut value: impl FnMut(i32, i32) -> T) -> Vec<T> {
    (0..size * size).map(|cell| value((cell % size) as i32, (cell / size) as i32)).collect()
}

impl Terrain {
    /// Ground with this height at each `x` and `y`.
    pub fn from_fn(height: impl FnMut(i32, i32) -> u8) -> Self {
        Self::of_size(SIZE, height)
    }

    /// The same, with so many cells a side.
    pub fn of_size(size: usize, height: impl FnMut(i32, i32) -> u8) -> Self {
        let slabs = vec![None; size * size];
        Self { size, distance: VIEW_DEPTH.into(), heights: map(size, height), slabs }
    }

    /// The shape of a stored world.
    pub fn of(world: &World) -> Self {
        let whole = axel8_sdk::math::Fixed::from_int;
        let slabs = map(world.size(), |x, y| {
            world.slab_at(whole(x), whole(y)).map(|slab| (slab.bottom, slab.top))
        });
        Self { slabs, ..Self::of_size(world.size(), |x, y| world.floor_at(whole(x), whole(y))) }
    }

    /// Every cell at a random height.
    pub fn noise(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self::from_fn(|_, _| random.u8(..))
    }

    /// Fractal hills, with heights within 0 to 127.
    pub fn hills(seed: u64) -> Self {
        Self::hills_of_size(SIZE, seed)
    }

    /// The same, with so many cells a side.
    pub fn hills_of_size(side: usize, seed: u64) -> Self {
        let octaves = [64, 32, 16, 8, 4].map(|size| (size, Self::noise(seed * 100 + size as u64)));
        let octave = |(size, lattice): &(i32, Self), x: i32, y: i32| {
            let at = |i: i32, j: i32| {
                let [x, y] = [i, j].map(|at| at * size % side as i32);
                // Each page of a large world reads the lattice from a place of its own.
                f64::from(lattice.floor(x + x / 256, y + y / 256)) / 255.0
            };
            let mix = |from: f64, to: f64, place: i32| {
                let share = f64::from(place % size) / f64::from(*size);
                from + (to - from) * share * share * (3.0 - 2.0 * share)
            };
            let row = |j| mix(at(x / size, j), at(x / size + 1, j), x);
            mix(row(y / size), row(y / size + 1), y) * f64::from(*size)
        };
        Self::of_size(side, |x, y| octaves.iter().map(|each| octave(each, x, y)).sum::<f64>() as u8)
    }

    /// The height of a cell's floor. Coordinates wrap.
    pub fn floor(&self, x: i32, y: i32) -> u8 {
        self.heights[self.index(x, y)]
    }

    /// Where a cell is in `heights` and `slabs`. Coordinates wrap.
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y as usize & (self.size - 1)) * self.size + (x as usize & (self.size - 1))
    }

    /// The same land, repeated to fill a larger world.
    pub fn repeated(&self, size: usize) -> Self {
        let slabs = map(size, |x, y| self.slabs[self.index(x, y)]);
        Self { slabs, ..Self::of_size(size, |x, y| self.floor(x, y)) }
    }

    /// A stored world of this shape, with a colour for each `x` and `y`, and fog that changes nothing.
    pub fn painted(&self, color: impl Fn(u8, u8) -> u8) -> Vec<u8> {
        self.colored(|x, y| color(x as u8, y as u8))
    }

    /// The same, by whole coordinates.
    pub fn colored(&self, color: impl Fn(i32, i32) -> u8) -> Vec<u8> {
        let colors = map(self.size, color);
        let slab = |(slab, &color): (&Option<(u8, u8)>, &u8)| {
            slab.map(|(bottom, top)| Slab { bottom, top, bottom_color: color, top_color: color })
        };
        let unchanged = array::from_fn(|color| color as u8);
        let source = Source {
            heights: self.heights.clone(),
            slabs: self.slabs.iter().zip(&colors).map(slab).collect(),
            colors,
            far_colors: Vec::new(),
            palette: unchanged.map(|grey| Rgb::new(grey, grey, grey)),
            fog: [unchanged; _],
            shadow: unchanged,
            sky: [SKY; _],
        };
        source.encode()
    }
}
