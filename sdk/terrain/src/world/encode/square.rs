//! A square of values that wraps at its edges, and the ways to store one.

use crate::world::grid::locate;
use crate::world::{CELLS, SIZE};
use alloc::vec;
use alloc::vec::Vec;
use axel8_sdk::Palette;

/// A byte for each cell, row by row. Its side is a power of two.
#[derive(Clone)]
pub struct Square {
    pub side: usize,
    pub values: Vec<u8>,
}

impl Square {
    pub fn new(values: Vec<u8>) -> Self {
        Self { side: values.len().isqrt(), values }
    }

    pub fn from_fn(side: usize, mut value: impl FnMut(usize, usize) -> u8) -> Self {
        let mut values = Vec::with_capacity(side * side);
        for y in 0..side {
            values.extend((0..side).map(|x| value(x, y)));
        }
        Self { side, values }
    }

    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.values[(y & (self.side - 1)) * self.side + (x & (self.side - 1))]
    }

    /// A square of `side`, where each value is the highest of its own cells, of `before` more to the
    /// north and west, and of `after` more to the south and east.
    pub fn highest(&self, side: usize, before: usize, after: usize) -> Self {
        let cells = self.side / side;
        let around = |at: usize| {
            let first = self.side + at * cells;
            first - before..first + cells + after
        };
        let mut values = Vec::with_capacity(side * side);
        for y in 0..side {
            let mut tops = vec![0; self.side];
            for row in around(y) {
                let row = &self.values[row % self.side * self.side..][..self.side];
                tops.iter_mut().zip(row).for_each(|(top, &value)| *top = value.max(*top));
            }
            let top = |x| around(x).map(|x| tops[x & (self.side - 1)]).fold(0, u8::max);
            values.extend((0..side).map(top));
        }
        Self { side, values }
    }

    /// Halves it until its side is at most `side`, making each four values into one.
    fn shrunk(&self, side: usize, merge: &impl Fn([u8; 4]) -> u8) -> Self {
        if self.side <= side {
            return self.clone();
        }
        let half = Self::from_fn(self.side / 2, |x, y| {
            let north = 2 * (y * self.side + x);
            let south = north + self.side;
            let values = &self.values;
            merge([values[north], values[north + 1], values[south], values[south + 1]])
        });
        half.shrunk(side, merge)
    }

    /// Heights, averaged to a side of at most `side`.
    pub fn mean_heights(&self, side: usize) -> Self {
        self.shrunk(side, &|four| ((four.map(u16::from).iter().sum::<u16>() + 2) / 4) as u8)
    }

    /// Colours, shrunk to a side of at most `side`. Of each four, the nearest to their mean stays.
    pub fn typical_colors(&self, side: usize, palette: &Palette) -> Self {
        let parts = palette.map(|color| [color.red, color.green, color.blue].map(i32::from));
        self.shrunk(side, &|four| {
            let [a, b, c, d] = four.map(|color| parts[usize::from(color)]);
            let sum = [0, 1, 2].map(|part| a[part] + b[part] + c[part] + d[part]);
            let error = |&color: &u8| -> i32 {
                let own = parts[usize::from(color)];
                (0..3).map(|part| (4 * own[part] - sum[part]).pow(2)).sum()
            };
            four.into_iter().min_by_key(error).unwrap_or_default()
        })
    }

    /// The maps of a `Grid`, for a world of `size` cells a side.
    pub fn paged(&self, size: usize) -> Vec<u8> {
        let coarseness = (size / self.side).ilog2() as u8;
        let pages = size / SIZE;
        let page_side = SIZE >> coarseness;
        let mut maps = vec![0; self.values.len()];
        for (run, values) in self.values.chunks(page_side).enumerate() {
            let y = run / pages;
            let (map, start) = locate(y / page_side * pages + run % pages, coarseness);
            let first = map * CELLS + start + ((y % page_side * SIZE) << coarseness);
            for (x, &value) in values.iter().enumerate() {
                maps[first + (x << coarseness)] = value;
            }
        }
        maps
    }
}
