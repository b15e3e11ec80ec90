//! A value for every cell of a world.

use super::math::{Blend, mix};
use std::num::NonZero;
use std::ops::{Index, IndexMut};
use std::thread;

/// Height units in the width of a cell.
pub const UNITS_PER_CELL: f32 = axel8_terrain::UNITS_PER_CELL as f32;
/// The way to each of a cell's eight neighbours.
pub const NEIGHBORS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
/// Fewer rows than these are not worth a thread.
const ROWS_PER_THREAD: usize = 256;

/// A square whose side is a power of two. It is indexed by `(x, y)`, which wrap: x runs east and
/// y south, as in a picture of the map.
#[derive(Clone, Debug)]
pub struct Grid<T>(pub Vec<T>);

impl<T> Grid<T> {
    /// Cells along each side.
    pub fn side(&self) -> i32 {
        1 << self.side_bits()
    }

    fn side_bits(&self) -> u32 {
        self.0.len().trailing_zeros() / 2
    }

    /// Every cell, in the order that they are stored.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> + use<T> {
        let side = self.side();
        (0..side).flat_map(move |y| (0..side).map(move |x| (x, y)))
    }

    /// Where a cell is stored.
    pub fn place(&self, (x, y): (i32, i32)) -> usize {
        let last = self.side() - 1;
        ((y & last) << self.side_bits() | x & last) as usize
    }

    fn row(&self, y: i32) -> &[T] {
        &self.0[self.place((0, y))..][..self.side() as usize]
    }
}

impl<T: Copy + Default + Send> Grid<T> {
    pub fn from_fn(side: i32, value: impl Fn(i32, i32) -> T + Sync) -> Self {
        Self::from_rows(side, |y, row| {
            for (x, cell) in (0..side).zip(row) {
                *cell = value(x, y);
            }
        })
    }

    /// Has `fill` write each row. The host's cores share the rows of a large grid.
    fn from_rows(side: i32, fill: impl Fn(i32, &mut [T]) + Sync) -> Self {
        let width = side as usize;
        let mut values = vec![T::default(); width * width];
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let band_rows = width.div_ceil(cores).max(ROWS_PER_THREAD);
        let fill_band = |number: usize, band: &mut [T]| {
            for (y, row) in (number * band_rows..).zip(band.chunks_mut(width)) {
                fill(y as i32, row);
            }
        };
        let (first, rest) = values.split_at_mut(band_rows.min(width) * width);
        thread::scope(|scope| {
            for (number, band) in (1..).zip(rest.chunks_mut(band_rows * width)) {
                scope.spawn(move || fill_band(number, band));
            }
            fill_band(0, first);
        });
        Self(values)
    }
}

impl<T: Sync> Grid<T> {
    pub fn map<U: Copy + Default + Send>(&self, change: impl Fn(&T) -> U + Sync) -> Grid<U> {
        Grid::from_rows(self.side(), |y, row| {
            for (cell, value) in row.iter_mut().zip(self.row(y)) {
                *cell = change(value);
            }
        })
    }
}

impl Grid<f32> {
    /// The value between cells.
    pub fn between(&self, x: f32, y: f32) -> f32 {
        let [column, row] = [x, y].map(floor);
        let across = |row| mix(self[(column, row)], self[(column + 1, row)], x - column as f32);
        mix(across(row), across(row + 1), y - row as f32)
    }
}

/// `f32::floor` is a call to the library on most hosts, and shadows need millions.
fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated - i32::from(truncated as f32 > value)
}

impl<T: Blend + Default + Send + Sync> Grid<T> {
    /// Each value averaged with its neighbours.
    pub fn blurred(&self) -> Self {
        let blend = |before, middle, after| mix(mix(before, after, 0.5), middle, 0.5);
        let across = Self::from_rows(self.side(), |y, row| {
            let source = self.row(y);
            let last = row.len() - 1;
            for (cell, near) in row[1..].iter_mut().zip(source.windows(3)) {
                *cell = blend(near[0], near[1], near[2]);
            }
            row[0] = blend(source[last], source[0], source[1]);
            row[last] = blend(source[last - 1], source[last], source[0]);
        });
        Self::from_rows(self.side(), |y, row| {
            let [north, middle, south] = [y - 1, y, y + 1].map(|y| &across.row(y)[..row.len()]);
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = blend(north[x], middle[x], south[x]);
            }
        })
    }
}

impl<T> Index<(i32, i32)> for Grid<T> {
    type Output = T;
    fn index(&self, cell: (i32, i32)) -> &T {
        &self.0[self.place(cell)]
    }
}

impl<T> IndexMut<(i32, i32)> for Grid<T> {
    fn index_mut(&mut self, cell: (i32, i32)) -> &mut T {
        let place = self.place(cell);
        &mut self.0[place]
    }
}
