//! A value for every cell of a world.

use super::math::{Blend, mix};
use axel8_terrain::world::{SIZE, cell_index};
use std::ops::{Index, IndexMut};

/// Cells along each side of a world.
pub const SIDE: i32 = SIZE as i32;
/// Height units in the width of a cell.
pub const UNITS_PER_CELL: f32 = axel8_terrain::UNITS_PER_CELL as f32;
/// The way to each of a cell's eight neighbours.
pub const NEIGHBORS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// Indexed by `(x, y)`, which wrap: x runs east and y south, as in a picture of the map.
#[derive(Clone, Debug)]
pub struct Grid<T>(pub Vec<T>);

/// Every cell, in the order that a grid stores them.
pub fn cells() -> impl Iterator<Item = (i32, i32)> {
    (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE))
}

impl<T> Grid<T> {
    pub fn from_fn(mut value: impl FnMut(i32, i32) -> T) -> Self {
        Self(cells().map(|(x, y)| value(x, y)).collect())
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid(self.0.iter().map(change).collect())
    }
}

impl Grid<f32> {
    /// The value between cells.
    pub fn between(&self, x: f32, y: f32) -> f32 {
        let (left, top) = (x.floor(), y.floor());
        let (column, row) = (left as i32, top as i32);
        let across = |row| mix(self[(column, row)], self[(column + 1, row)], x - left);
        mix(across(row), across(row + 1), y - top)
    }
}

impl<T: Blend> Grid<T> {
    /// Each value averaged with its neighbours.
    pub fn blurred(&self) -> Self {
        let pass = |grid: &Self, dx, dy| {
            Self::from_fn(|x, y| {
                mix(mix(grid[(x - dx, y - dy)], grid[(x + dx, y + dy)], 0.5), grid[(x, y)], 0.5)
            })
        };
        pass(&pass(self, 1, 0), 0, 1)
    }
}

impl<T> Index<(i32, i32)> for Grid<T> {
    type Output = T;
    fn index(&self, (x, y): (i32, i32)) -> &T {
        &self.0[cell_index(x, y)]
    }
}

impl<T> IndexMut<(i32, i32)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (i32, i32)) -> &mut T {
        &mut self.0[cell_index(x, y)]
    }
}
