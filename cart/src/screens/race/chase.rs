//! The camera that follows the craft.

use crate::rules::{CRUISING_SPEED, Craft};
use crate::space::{self, Gap, Tile, degrees, ease, turn};
use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::{Camera, World};

/// Where the craft is in the picture.
pub struct Framing {
    /// Cells behind the craft at cruising speed. The camera drops back as the craft speeds up.
    distance: Fixed,
    /// How far the camera looks down on the craft, so that it does not hide the way ahead.
    overlook: Angle,
    /// How far the view is tipped down, which gives the land more of the screen than the sky.
    tilt: Angle,
    /// The slope at which the craft's shadow falls ahead of it, and is still in view.
    pub shadow: Angle,
}

impl Framing {
    pub const WHOLE_SCREEN: Self = Self::new(9, [18.0, 8.0, 30.0]);
    pub const HALF_SCREEN: Self = Self::new(13, [10.0, 4.0, 17.0]);

    const fn new(distance: i32, [overlook, tilt, shadow]: [f64; 3]) -> Self {
        Self {
            distance: Fixed::from_int(distance),
            overlook: turn(degrees(overlook)),
            tilt: turn(degrees(tilt)),
            shadow: turn(degrees(shadow)),
        }
    }
}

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
    pub fn step(&mut self, craft: &Craft, framing: &Framing, lag: i32) {
        ease(&mut self.yaw, craft.yaw, lag);
        // It follows only part of a climb, to keep land in view, and a dive only until the view,
        // with its tilt, is straight down.
        let pitch = craft.pitch.signed().min((Angle::QUARTER - framing.tilt).signed());
        ease(&mut self.pitch, turn(pitch.max(pitch * 2 / 3)), lag);
        ease(&mut self.roll, turn(craft.bank.signed() / 3), lag);
        self.speed += (craft.speed - self.speed) / 16;
    }

    /// The camera. It takes a share, `banking`, of its lean into turns.
    pub fn camera(
        &self,
        craft: &Craft,
        world: &World,
        framing: &Framing,
        banking: Fixed,
    ) -> Camera {
        let Framing { distance, overlook, tilt, .. } = *framing;
        let distance = distance + (self.speed - CRUISING_SPEED) * 6;
        let mut place = craft.place - space::heading(self.yaw, self.pitch + overlook) * distance;
        // The craft's height picks the gap, so that the camera follows it under a roof.
        let gap = Gap::at(world, Vec3 { z: craft.place.z, ..place });
        place.z = gap.hold(place.z, MARGIN);

        // Wherever the terrain has pushed the camera, the craft keeps its row on the screen.
        let down_to_craft = space::heading(self.yaw, Angle::ZERO).dot(craft.place - place);
        let pitch = Angle::atan2(place.z - craft.place.z, down_to_craft) - overlook + tilt;
        let pitch = turn(pitch.signed().min(Angle::QUARTER.signed()));
        let roll = turn((banking * self.roll.signed()).round());
        space::camera_at(Tile::of(world).wrap(place), self.yaw, pitch, roll)
    }
}
