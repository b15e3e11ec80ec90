//! Where a model is, and how it is turned.

use super::model::{MAX_PARTS, Model};
use crate::{Point, UNITS_PER_CELL, World};
use axel8_sdk::math::{Angle, Fixed};

/// How to place a model. It turns by yaw, then pitch, then roll, as a [`Camera`](crate::Camera) does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    /// Where the model's origin is.
    pub place: Point,
    /// 0 faces north, and 90 degrees faces east.
    pub yaw: Angle,
    /// Positive angles lower the nose.
    pub pitch: Angle,
    /// Positive angles lower the right side.
    pub roll: Angle,
    /// How far each of the `parts` in `cart.ron` has turned, in the sense of yaw, pitch or roll.
    pub parts: [Angle; MAX_PARTS],
    /// Whether it darkens the ground straight below it.
    pub shadow: bool,
    /// Whether it shows through the terrain.
    pub in_front: bool,
}

impl Pose {
    /// Level at a place, and facing one way.
    pub const fn new(place: Point, yaw: Angle) -> Self {
        let level = Angle::ZERO;
        Self {
            place,
            yaw,
            pitch: level,
            roll: level,
            parts: [level; _],
            shadow: false,
            in_front: false,
        }
    }

    /// On the ground at a place, and tilted to the slope under the model. Its origin should be at
    /// its base.
    ///
    /// Cost: 2,700 cycles.
    pub fn standing(world: &World, model: &Model, x: Fixed, y: Fixed, yaw: Angle) -> Self {
        let ground = Footing::under(world, model, x, y, yaw);
        let [right, forward] = ground.rises;
        let [width, length] = model.footprint().map(|half| half * (2 * UNITS_PER_CELL));
        let pitch = Angle::atan2(-forward, length);
        let roll = Angle::atan2(-right * pitch.cos(), width);
        Self { pitch, roll, ..Self::new(Point { x, y, height: ground.height }, yaw) }
    }

    /// With one of its parts turned. The first in `cart.ron` is 0.
    ///
    /// # Panics
    ///
    /// If `part` is 3 or more.
    pub const fn turning(mut self, part: usize, angle: Angle) -> Self {
        self.parts[part] = angle;
        self
    }

    /// With a shadow.
    pub const fn with_shadow(self) -> Self {
        Self { shadow: true, ..self }
    }

    /// Never hidden by the terrain, as suits the player's own craft. It is cheaper too, most of all
    /// for a large model near the ground.
    pub const fn in_front(self) -> Self {
        Self { in_front: true, ..self }
    }
}

/// The plane of the ground under a model.
pub(super) struct Footing {
    pub height: Fixed,
    /// Height units from its left side to its right, and from its back to its front.
    pub rises: [Fixed; 2],
}

impl Footing {
    pub fn under(world: &World, model: &Model, x: Fixed, y: Fixed, yaw: Angle) -> Self {
        let [half_width, half_length] = model.footprint();
        let sin = yaw.sin();
        let cos = yaw.cos();
        let both_ends = |east: Fixed, south: Fixed| {
            [world.ground_at(x - east, y - south), world.ground_at(x + east, y + south)]
        };
        let [left, right] = both_ends(cos * half_width, sin * half_width);
        let [back, front] = both_ends(sin * half_length, -cos * half_length);
        Self { height: (left + right + back + front) >> 2, rises: [right - left, front - back] }
    }
}
