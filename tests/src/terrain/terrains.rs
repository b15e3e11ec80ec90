//! Shapes of ground to test renderers on.

use axel8_sdk::Rgb;
use axel8_terrain::world::{CELLS, SIZE, Source, cell_index};
use axel8_terrain::{Slab, World};
use std::array;

/// The one colour of a test world's sky.
pub(super) const SKY: u8 = 255;

/// A world's shape, without its colours.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Each cell's floor.
    pub heights: Vec<u8>,
    /// The bottom and top of each cell's slab.
    pub slabs: Vec<Option<(u8, u8)>>,
}

fn map<T>(mut value: impl FnMut(i32, i32) -> T) -> Vec<T> {
    (0..CELLS).map(|cell| value((cell % SIZE) as i32, (cell / SIZE) as i32)).collect()
}

impl Terrain {
    /// Ground with this height at each `x` and `y`.
    pub fn from_fn(height: impl FnMut(i32, i32) -> u8) -> Self {
        Self { heights: map(height), slabs: vec![None; CELLS] }
    }

    /// The shape of a stored world.
    pub fn of(world: &World) -> Self {
        let whole = axel8_sdk::math::Fixed::from_int;
        let slabs =
            map(|x, y| world.slab_at(whole(x), whole(y)).map(|slab| (slab.bottom, slab.top)));
        Self { heights: world.heights().into(), slabs }
    }

    /// Every cell at a random height.
    pub fn noise(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self::from_fn(|_, _| random.u8(..))
    }

    /// Fractal hills, with heights within 0 to 127.
    pub fn hills(seed: u64) -> Self {
        let octaves = [64, 32, 16, 8, 4].map(|size| (size, Self::noise(seed * 100 + size as u64)));
        let octave = |(size, lattice): &(i32, Self), x: i32, y: i32| {
            let at = |i: i32, j: i32| f64::from(lattice.floor(i * size, j * size)) / 255.0;
            let mix = |from: f64, to: f64, place: i32| {
                let share = f64::from(place % size) / f64::from(*size);
                from + (to - from) * share * share * (3.0 - 2.0 * share)
            };
            let row = |j| mix(at(x / size, j), at(x / size + 1, j), x);
            mix(row(y / size), row(y / size + 1), y) * f64::from(*size)
        };
        Self::from_fn(|x, y| octaves.iter().map(|each| octave(each, x, y)).sum::<f64>() as u8)
    }

    /// The height of a cell's floor. Coordinates wrap.
    pub fn floor(&self, x: i32, y: i32) -> u8 {
        self.heights[cell_index(x, y)]
    }

    /// A stored world of this shape, with a colour for each `x` and `y`, and fog that changes nothing.
    pub fn painted(&self, color: impl Fn(u8, u8) -> u8) -> Vec<u8> {
        let colors = map(|x, y| color(x as u8, y as u8));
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
