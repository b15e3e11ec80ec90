//! How far the camera has moved and turned, which keeps slices and lines still in the world.

use super::place::Place;
use super::view::sin_cos;
use crate::pace::Motion;
use crate::units::{DISTANCE, FIXED, PLACE, SINE};
use crate::{Camera, FOCAL_LENGTH};
use axel8_sdk::math::{Angle, Fixed};
use core::f64::consts::TAU;

/// The fractional bits of the pixels that turning has moved the scenery by.
const TURNED: u32 = 8;
/// Pixels that are a whole number of strips, whatever their width.
const WHOLE_STRIPS: i32 = 240;
/// A longer move between two pictures is a cut to another place.
const LONGEST_MOVE: Fixed = Fixed::from_int(8);
const WIDEST_TURN: i32 = Angle::QUARTER.signed() / 4;

/// The sum of the camera's moves.
#[derive(Debug)]
pub struct Travel {
    camera: Option<Camera>,
    /// A place times a sine, wrapping.
    forward: i32,
    turned: i32,
}

impl Travel {
    pub const NEW: Self = Self { camera: None, forward: 0, turned: 0 };

    pub fn move_to(&mut self, camera: &Camera) -> Motion {
        let Some(last) = self.camera.replace(*camera) else { return Motion::Cut };
        if last == *camera {
            return Motion::Still;
        }
        let place = |camera: &Camera| {
            Place { x: camera.x.to_bits(), y: camera.y.to_bits() }
                .map(|part| part >> (FIXED - PLACE))
        };
        let moved = place(&last).way_to(place(camera));
        let turn = (camera.yaw - last.yaw).signed();
        if moved.x.abs().max(moved.y.abs()) > LONGEST_MOVE.to_bits() >> (FIXED - PLACE)
            || turn.abs().max((camera.pitch - last.pitch).signed().abs()) > WIDEST_TURN
        {
            return Motion::Cut;
        }
        let [sin, cos] = sin_cos(camera.yaw);
        self.forward = self.forward.wrapping_add(moved.x * sin - moved.y * cos);
        // The screen's sides move a third faster than its middle, so an eighth more suits most of it.
        let pixels_by_angle = FOCAL_LENGTH * Fixed::from_f64(TAU / 256.0 * 1.125);
        let turned = (pixels_by_angle * camera.pitch.cos() * turn).round();
        self.turned = (self.turned + turned).rem_euclid(WHOLE_STRIPS << TURNED);
        Motion::Flight
    }

    /// The distance moved along the camera's headings, wrapping.
    pub fn forward(&self) -> i32 {
        self.forward >> (PLACE + SINE - DISTANCE)
    }

    /// Pixels that turning has moved the scenery to the left, less whole strips.
    pub fn turned(&self) -> i32 {
        self.turned >> TURNED
    }
}
