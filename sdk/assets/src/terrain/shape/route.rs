//! Smooth lines across the land, for valleys, ridges and tunnels to follow.

use crate::terrain::math::{length, mix, spline_weight};
use crate::terrain::values::{Coordinate, Height, List};
use serde::Deserialize;
use std::array;

/// Straight pieces between two points of a route.
const PIECES: usize = 5;

/// x, y and height.
pub type Point = [f32; 3];

/// A spline through points. One that ends where it starts, here or across the map's edge, is a loop.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Route(List<(Coordinate, Coordinate, Height), 2>);

/// A cell, as seen from a straight piece of a route.
#[derive(Clone, Copy, Debug)]
pub struct Nearby {
    pub cell: (i32, i32),
    /// From the nearest point of the piece, in cells.
    pub distance: f32,
    /// The height of that point.
    pub height: f32,
    /// Where the cell lies along the piece: 0 beside its start and 1 beside its end.
    pub progress: f32,
}

impl Route {
    /// Visits the cells within `reach`, once for each piece that they are near, in a world of
    /// `side` cells.
    pub fn visit(&self, side: i32, reach: f32, mut visit: impl FnMut(Nearby)) {
        let pieces = (self.0.0.len() - 1) * PIECES;
        for piece in 0..pieces {
            visit_near(self.after(piece, side), self.after(piece + 1, side), reach, &mut visit);
        }
    }

    /// The point at the end of so many pieces.
    fn after(&self, pieces: usize, side: i32) -> Point {
        let span = (pieces / PIECES) as i32;
        let share = (pieces % PIECES) as f32 / PIECES as f32;
        let pull = |step, axis: usize| {
            self.point(span + step, side)[axis] * spline_weight(share - step as f32)
        };
        array::from_fn(|axis| (-1..=2).map(|step| pull(step, axis)).sum())
    }

    /// One of the points. Past its ends a loop goes round again, and another route stays put.
    fn point(&self, number: i32, side: i32) -> Point {
        let given = |number: i32| {
            let (x, y, height) = self.0.0[number as usize];
            [*x, *y, *height]
        };
        let last = self.0.0.len() as i32 - 1;
        let lap: Point = array::from_fn(|axis| given(last)[axis] - given(0)[axis]);
        if lap[..2].iter().any(|distance| distance % side as f32 != 0.0) {
            return given(number.clamp(0, last));
        }
        let laps = number.div_euclid(last);
        let point = given(number.rem_euclid(last));
        array::from_fn(|axis| point[axis] + laps as f32 * lap[axis])
    }
}

/// Visits the cells within `reach` of the straight line between two points.
pub fn visit_near(from: Point, to: Point, reach: f32, mut visit: impl FnMut(Nearby)) {
    let extent = |axis: usize| {
        let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        (low - reach).floor() as i32..=(high + reach).ceil() as i32
    };
    let (east, south) = (to[0] - from[0], to[1] - from[1]);
    let length_squared = (east * east + south * south).max(f32::EPSILON);
    for y in extent(1) {
        for x in extent(0) {
            let (dx, dy) = (x as f32 - from[0], y as f32 - from[1]);
            let progress = (dx * east + dy * south) / length_squared;
            let share = progress.clamp(0.0, 1.0);
            let distance = length(dx - share * east, dy - share * south);
            if distance <= reach {
                let height = mix(from[2], to[2], share);
                visit(Nearby { cell: (x, y), distance, height, progress });
            }
        }
    }
}
