//! How far the camera has moved and turned, which keeps slices and lines still in the world.

use super::STRIP;
use super::narrow::Place;
use crate::{Camera, FOCAL_LENGTH};
use axel8_sdk::math::{Angle, Fixed};
use core::f64::consts::TAU;

/// A strip's width in the unit of [`Travel::turned`].
const WHOLE_STRIP: i32 = STRIP as i32 * 256;

/// How the camera got from one picture to the next.
#[derive(PartialEq, Eq)]
pub enum Move {
    Flight,
    Jump,
}

/// The sum of the camera's moves.
#[derive(Debug)]
pub struct Travel {
    place: Place,
    yaw: Angle,
    /// In 2^-22 cell, wrapping.
    forward: i32,
    turned: i32,
}

impl Travel {
    pub const NEW: Self =
        Self { place: Place { x: 0, y: 0 }, yaw: Angle::ZERO, forward: 0, turned: 0 };

    pub fn move_to(&mut self, camera: &Camera) -> Move {
        let place = Place { x: camera.x.to_bits() >> 8, y: camera.y.to_bits() >> 8 };
        let (moved, turn) = (self.place.way_to(place), (camera.yaw - self.yaw).signed());
        (self.place, self.yaw) = (place, camera.yaw);
        if moved.x.abs().max(moved.y.abs()) > 8 * 256 || turn.abs() > Angle::QUARTER.signed() / 4 {
            return Move::Jump;
        }
        let [sin, cos] = [camera.yaw.sin(), camera.yaw.cos()].map(|part| part.to_bits() >> 2);
        self.forward = self.forward.wrapping_add(moved.x * sin - moved.y * cos);
        // The screen's sides move a third faster than its middle, so an eighth more suits most of it.
        let pixels_by_angle = FOCAL_LENGTH * Fixed::from_f64(TAU / 256.0 * 1.125);
        let turned = (pixels_by_angle * camera.pitch.cos() * turn).round();
        self.turned = (self.turned + turned).rem_euclid(WHOLE_STRIP);
        Move::Flight
    }

    /// The distance moved along the camera's headings, wrapping.
    pub fn forward(&self) -> i32 {
        self.forward >> 16
    }

    /// How far turning has moved the scenery to the left, in 1/256 pixel, less whole strips.
    pub fn turned(&self) -> i32 {
        self.turned
    }
}
