//! Seeded noise that tiles with the world.

use super::grid::Grid;
use super::math::{ease, mix};

/// A source of randomness. The same seed always gives the same values.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    seed: u32,
    /// Of the world that it covers.
    pub side: i32,
}

impl Noise {
    pub fn new(seed: u32, side: i32) -> Self {
        Self { seed, side }
    }

    /// Another source, unrelated to this one.
    pub fn branch(self, number: usize) -> Self {
        Self { seed: self.hash(number as i32, -1), ..self }
    }

    /// From -1 to 1, unrelated from cell to cell.
    pub fn white(self, x: i32, y: i32) -> f32 {
        (self.hash(x, y) >> 8) as f32 / (1 << 23) as f32 - 1.0
    }

    /// Gradient noise from about -1 to 1, with features about `size` cells apart.
    fn smooth(self, size: f32) -> Grid<f32> {
        let period = (self.side as f32 / size).round().clamp(1.0, self.side as f32) as i32;
        let (across, down) = (self.branch(0), self.branch(1));
        let corners = (0..period * period).map(|index| (index % period, index / period));
        let gradients: Vec<_> =
            corners.map(|(x, y)| (across.white(x, y), down.white(x, y))).collect();
        // The noise is 0 on its lattice, so each source shifts the lattice to a place of its own.
        let axis = |shift: f32| -> Vec<_> {
            let locate = |cell| {
                let position = (cell * period) as f32 / self.side as f32 + shift.abs();
                let (corner, offset) = (position as i32, position.fract());
                (corner % period, (corner + 1) % period, offset, ease(0.0, 1.0, offset))
            };
            (0..self.side).map(locate).collect()
        };
        let (columns, rows) = (axis(self.white(0, 0)), axis(self.white(1, 0)));
        Grid::from_fn(self.side, |x, y| {
            let (left, right, dx, x_share) = columns[x as usize];
            let (top, bottom, dy, y_share) = rows[y as usize];
            let line = |row, dy| {
                let first = gradients[(row * period + left) as usize];
                let second = gradients[(row * period + right) as usize];
                mix(first.0 * dx + first.1 * dy, second.0 * (dx - 1.0) + second.1 * dy, x_share)
            };
            2.0 * mix(line(top, dy), line(bottom, dy - 1.0), y_share)
        })
    }

    /// Octaves of smooth noise from `size` down to two cells, each passed through `fold` and
    /// `roughness` times as strong as the one before.
    pub fn layered(self, size: f32, roughness: f32, fold: fn(f32) -> f32) -> Grid<f32> {
        let mut sum = self.smooth(size).map(|&value| fold(value));
        let mut octave = 2;
        let mut size = size / 2.0;
        let mut strength = roughness;
        while size >= 2.0 && strength > 0.01 {
            for (sum, value) in sum.0.iter_mut().zip(self.branch(octave).smooth(size).0) {
                *sum += strength * fold(value);
            }
            octave += 1;
            size /= 2.0;
            strength *= roughness;
        }
        sum
    }

    /// Layered noise like clouds, from about -1 to 1.
    pub fn cloudy(self, size: f32) -> Grid<f32> {
        self.layered(size, 0.5, |value| value)
    }

    /// Layered noise with more fine detail, for the edges of forests and the like.
    pub fn mottled(self, size: f32) -> Grid<f32> {
        self.layered(size, 0.7, |value| value)
    }

    /// `grid` with every cell pushed up to about `distance` cells aside, in swirls of `size`.
    pub fn warp(self, grid: &Grid<f32>, size: f32, distance: f32) -> Grid<f32> {
        let (east, south) = (self.branch(0).cloudy(size), self.branch(1).cloudy(size));
        Grid::from_fn(self.side, |x, y| {
            grid.between(x as f32 + distance * east[(x, y)], y as f32 + distance * south[(x, y)])
        })
    }

    fn hash(self, x: i32, y: i32) -> u32 {
        let stir = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x9E37_79B1);
        stir(stir(stir(stir(self.seed ^ 0x5BD1_E995) ^ x as u32) ^ y as u32))
    }
}
