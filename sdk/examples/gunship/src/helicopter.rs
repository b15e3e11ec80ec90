//! The player's helicopter. It follows the ground by itself, at the height that its pilot chooses.

use crate::space;
use axel8_sdk::Buttons;
use axel8_sdk::input::Pad;
use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::{Camera, Point, World};

pub const FULL_ARMOUR: i32 = 30;
const MISSILES: i32 = 24;
/// Cells a picture, with the stick pushed all the way.
const SPEED: Fixed = Fixed::from_ratio(1, 2);
/// The fastest turn in a picture, in the units of an `Angle`.
const TURN: i32 = 260;
/// The least and the most cells that it can keep over the ground.
const CLEARANCES: [Fixed; 2] = [Fixed::from_int(6), Fixed::from_int(45)];

#[derive(Default)]
pub struct Helicopter {
    pub place: Vec3,
    pub velocity: Vec3,
    pub yaw: Angle,
    /// How fast it is turning, and how far it leans ahead and to the right, as `Angle`s count.
    spin: i32,
    lean: i32,
    bank: i32,
    pub clearance: Fixed,
    pub armour: i32,
    pub missiles: i32,
    /// Pictures for which it is still shaken by a hit.
    pub shaken: i32,
}

impl Helicopter {
    pub fn new(world: &World) -> Self {
        let mut place = Vec3::from_ints(512, 900, 0);
        let clearance = Fixed::from_int(13);
        place.z = space::ground(world, place) + clearance;
        Self { place, clearance, armour: FULL_ARMOUR, missiles: MISSILES, ..Self::default() }
    }

    pub fn fly(&mut self, pad: Pad, world: &World) {
        let turn = pad.axis(Buttons::LEFT, Buttons::RIGHT);
        let ahead = pad.axis(Buttons::DOWN, Buttons::UP);
        let aside = pad.axis(Buttons::L, Buttons::R);
        self.spin += (turn * TURN - self.spin) / 6;
        self.lean += (ahead * 700 - self.lean) / 20;
        self.bank += (aside * 900 + turn * 600 - self.bank) / 16;
        self.yaw += Angle(self.spin as u16);
        self.shaken = (self.shaken - 1).max(0);
        let climb = Fixed::ONE / 4 * pad.axis(Buttons::X, Buttons::Y);
        self.clearance = (self.clearance + climb).clamp(CLEARANCES[0], CLEARANCES[1]);

        let forward = space::heading(self.yaw);
        let right = Vec3::new(-forward.y, forward.x, Fixed::ZERO);
        let mut wanted = (forward * ahead + right * aside) * SPEED;
        // It looks half a second ahead, to start its climb before a slope.
        let ground = space::ground(world, self.place);
        let coming = space::ground(world, self.place + self.velocity * 30);
        wanted.z = (ground.max(coming) + self.clearance - self.place.z) / 24;
        self.velocity += (wanted - self.velocity) / 20;
        self.place = space::way(Vec3::ZERO, self.place + self.velocity);
        self.place.z = self.place.z.max(ground + Fixed::from_int(2));
    }

    /// Out of control, spinning down to the ground.
    pub fn fall(&mut self, world: &World) {
        if self.clearance > Fixed::from_int(2) {
            self.clearance -= Fixed::ONE / 8;
            self.place.z = self.place.z.min(space::ground(world, self.place) + self.clearance);
            self.yaw += Angle::from_degrees(3);
        }
        self.shaken = (self.shaken - 1).max(0);
    }

    pub fn camera(&self) -> Camera {
        let Point { x, y, height } = space::point(self.place);
        let shake = self.shaken * (self.shaken % 2 * 2 - 1) * 12;
        let pitch = Angle::from_degrees(7) + Angle((self.lean + shake) as u16);
        Camera { x, y, height, yaw: self.yaw, pitch, roll: Angle(self.bank as u16) }
    }
}
