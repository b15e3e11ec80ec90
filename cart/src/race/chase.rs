//! The camera that follows the craft.

use super::craft::{CRUISING_SPEED, Craft};
use crate::space::{self, Gap, degrees, ease, turn};
use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::{Camera, World};

/// Cells behind the craft at cruising speed. The camera drops back as the craft speeds up.
const DISTANCE: Fixed = Fixed::from_int(9);
/// How far the camera looks down on the craft, so that it does not hide the way ahead.
const OVERLOOK: Angle = turn(degrees(18.0));
/// How far the view is tipped down, which gives the land more of the screen than the sky.
const TILT: Angle = turn(degrees(8.0));
/// Cells that the camera keeps from the terrain.
const MARGIN: Fixed = Fixed::from_f64(1.5);

/// The craft's attitude and speed as they were a moment ago. The lag shows the craft turning.
#[derive(Clone, Copy, Debug)]
pub struct Chase {
    yaw: Angle,
    pitch: Angle,
    roll: Angle,
    speed: Fixed,
}

impl Chase {
    /// Straight behind a craft.
    pub fn behind(craft: &Craft) -> Self {
        Self { yaw: craft.yaw, pitch: craft.pitch, roll: Angle::ZERO, speed: CRUISING_SPEED }
    }

    /// Off to one side, to swing round during the countdown.
    pub fn beside(craft: &Craft) -> Self {
        Self { yaw: craft.yaw + turn(degrees(70.0)), ..Self::behind(craft) }
    }

    /// Follows for one frame, catching up by one `lag`th.
    pub fn step(&mut self, craft: &Craft, lag: i32) {
        ease(&mut self.yaw, craft.yaw, lag);
        // It follows only part of a climb, to keep land in view, and a dive only until the view,
        // with its tilt, is straight down.
        let pitch = craft.pitch.signed().min((Angle::QUARTER - TILT).signed());
        ease(&mut self.pitch, turn(pitch.max(pitch * 2 / 3)), lag);
        ease(&mut self.roll, turn(craft.bank.signed() / 3), lag);
        self.speed += (craft.speed - self.speed) / 16;
    }

    /// The camera. It leans into turns only if the renderer `rolls`.
    pub fn camera(&self, craft: &Craft, world: &World, rolls: bool) -> Camera {
        let distance = DISTANCE + (self.speed - CRUISING_SPEED) * 6;
        let mut place = craft.place - space::heading(self.yaw, self.pitch + OVERLOOK) * distance;
        // The craft's height picks the gap, so that the camera follows it under a roof.
        let gap = Gap::at(world, Vec3 { z: craft.place.z, ..place });
        place.z = gap.hold(place.z, MARGIN);

        // Wherever the terrain has pushed the camera, the craft keeps its row on the screen.
        let down_to_craft = space::heading(self.yaw, Angle::ZERO).dot(craft.place - place);
        let pitch = Angle::atan2(place.z - craft.place.z, down_to_craft) - OVERLOOK + TILT;
        let pitch = turn(pitch.signed().min(Angle::QUARTER.signed()));
        space::camera_at(place, self.yaw, pitch, if rolls { self.roll } else { Angle::ZERO })
    }
}
