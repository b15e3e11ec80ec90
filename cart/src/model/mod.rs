//! Flat-shaded shapes in the world, such as the craft and the gates.
//!
//! The machine charges by the byte, so once a place is relative to the eye it drops from 16 bits of
//! fraction to 8. A product then costs 8 cycles or less, where that of two `Fixed` costs over 40.

mod polygon;

pub use polygon::{Corner, fill, paint, pixel};

use crate::space;
use crate::ui::{HEIGHT, WIDTH};
use axel8_sdk::math::{Fixed, Vec3};
use axel8_terrain::{Camera, FOCAL_LENGTH};
use core::ops::{Add, Neg};

/// An offset as the camera sees it, in 256ths of a cell.
#[derive(Clone, Copy)]
pub struct Seen {
    pub right: i32,
    pub up: i32,
    pub depth: i32,
}

impl Seen {
    pub const CELL: i32 = 256;

    /// The offset times so many 64ths.
    #[inline(always)]
    pub fn times(self, sixty_fourths: i32) -> Self {
        let scale = |part: i32| (part * sixty_fourths) >> 6;
        Self { right: scale(self.right), up: scale(self.up), depth: scale(self.depth) }
    }

    /// Where it appears, if it is in front of the eye and not far outside the view.
    #[inline(always)]
    pub fn project(self) -> Option<Corner> {
        if self.depth < Self::CELL || self.right.abs().max(self.up.abs()) >> 3 > self.depth {
            return None;
        }
        let scale = FOCAL_LENGTH.to_bits() / self.depth;
        Some((WIDTH * 8 + ((self.right * scale) >> 12), HEIGHT * 8 - ((self.up * scale) >> 12)))
    }

    /// Cells in front of the eye.
    pub fn cells_deep(self) -> Fixed {
        Fixed::from_bits(self.depth << 8)
    }
}

impl Add for Seen {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            right: self.right + other.right,
            up: self.up + other.up,
            depth: self.depth + other.depth,
        }
    }
}

impl Neg for Seen {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { right: -self.right, up: -self.up, depth: -self.depth }
    }
}

/// A camera, ready to look at shapes.
pub struct Eye {
    place: Vec3,
    /// Right, up and forward, in 4,096ths.
    axes: [[i32; 3]; 3],
}

impl Eye {
    pub fn new(camera: &Camera) -> Self {
        let axes = camera.axes().map(|axis| axis.map(|part| part.to_bits() >> 4));
        Self { place: space::place_of(camera), axes }
    }

    /// The shortest way to a place.
    pub fn way_to(&self, place: Vec3) -> Vec3 {
        space::way(self.place, place)
    }

    /// How an offset from the eye, or a direction, is seen.
    pub fn turn(&self, Vec3 { x, y, z }: Vec3) -> Seen {
        let (x, y, z) = (x.to_bits() >> 8, y.to_bits() >> 8, z.to_bits() >> 8);
        let along = |axis: &[i32; 3]| (axis[0] * x + axis[1] * y + axis[2] * z) >> 12;
        Seen { right: along(&self.axes[0]), up: along(&self.axes[1]), depth: along(&self.axes[2]) }
    }

    /// How the nearest copy of a place is seen.
    pub fn see(&self, place: Vec3) -> Seen {
        self.turn(self.way_to(place))
    }
}
