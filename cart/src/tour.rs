//! The autopilot. It flies a round of legs, each with its own height and view, and the seed picks
//! where it starts and how it wanders. It looks ahead to clear the land, and leans towards valleys.

use crate::renderer::Renderer;
use crate::space::{self, Gap, Tile, degrees, turn};
use axel8_sdk::math::{Angle, Fixed, Random, Vec3};
use axel8_terrain::{Camera, World};

/// Cells a frame.
const SPEED: Fixed = Fixed::from_f64(0.3);
/// The fastest that it climbs or sinks, in cells a frame.
const FASTEST_CLIMB: Fixed = Fixed::from_f64(0.5);
/// The nearest that it ever comes to the terrain, in cells.
const MARGIN: Fixed = Fixed::from_int(2);

/// A stretch of a tour.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    frames: i32,
    /// Cells over the land ahead.
    clearance: i32,
    /// Where the camera looks, in 65,536ths of a turn.
    pub(crate) pitch: i32,
    stunt: Stunt,
}

/// A full circle in the course of a leg, for a renderer that can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stunt {
    None,
    Loop,
    Roll,
}

const fn leg(frames: i32, clearance: i32, pitch: f64, stunt: Stunt) -> Leg {
    Leg { frames, clearance, pitch: degrees(pitch), stunt }
}

/// Low and high, and through every angle, in 24 seconds.
pub static GRAND: [Leg; 7] = [
    leg(330, 6, 7.0, Stunt::None),
    leg(110, 40, -22.0, Stunt::None),
    leg(170, 70, 32.0, Stunt::None),
    // It aims past the vertical, so that it gets there.
    leg(200, 80, 100.0, Stunt::None),
    leg(220, 55, 35.0, Stunt::Loop),
    leg(220, 20, 20.0, Stunt::Roll),
    leg(190, 8, 10.0, Stunt::None),
];

/// A calm round that keeps the horizon in view, to go behind menus.
pub static SCENIC: [Leg; 2] = [leg(480, 26, 12.0, Stunt::None), leg(480, 11, 6.0, Stunt::None)];

/// A flight in progress.
#[derive(Clone, Debug)]
pub struct Tour {
    legs: &'static [Leg],
    leg: usize,
    /// Frames into the leg.
    age: i32,
    random: Random,
    place: Vec3,
    speed: Fixed,
    climb: Fixed,
    yaw: Angle,
    yaw_rate: i32,
    /// The rate of turn that the seed picked for this leg.
    wander: i32,
    pitch: i32,
    pitch_rate: i32,
}

impl Tour {
    /// A tour from a place that the seed picks.
    pub fn new(legs: &'static [Leg], seed: u64, world: &World) -> Self {
        let mut random = Random::new(seed as u32 ^ (seed >> 32) as u32);
        let side = Tile::of(world).side;
        let place = Vec3::from_ints(random.range(0..side), random.range(0..side), 0);
        let camera = space::camera_at(place, random.angle(), turn(legs[0].pitch), Angle::ZERO);
        let mut tour = Self::from_camera(legs, random.next_u32(), &camera);
        tour.place.z = tour.wanted_height(world);
        tour
    }

    /// A tour that takes over a camera.
    pub fn from_camera(legs: &'static [Leg], seed: u32, camera: &Camera) -> Self {
        Self {
            legs,
            leg: 0,
            age: 0,
            random: Random::new(seed),
            place: space::place_of(camera),
            speed: SPEED,
            climb: Fixed::ZERO,
            yaw: camera.yaw,
            yaw_rate: 0,
            wander: 0,
            pitch: camera.pitch.signed(),
            pitch_rate: 0,
        }
    }

    /// Flies for one frame.
    pub fn step(&mut self, world: &World) {
        self.age += 1;
        if self.age == self.legs[self.leg].frames {
            self.leg = (self.leg + 1) % self.legs.len();
            self.age = 0;
            self.wander = self.random.range(const { degrees(-0.3)..degrees(0.3) });
        }
        // Each control eases a rate and not a value, so that nothing starts with a jerk.
        self.yaw_rate += (self.wander + self.pull_of_valleys(world) - self.yaw_rate) / 16;
        self.yaw += turn(self.yaw_rate);
        self.pitch_rate += ((self.legs[self.leg].pitch - self.pitch) / 48 - self.pitch_rate) / 12;
        self.pitch = (self.pitch + self.pitch_rate).min(Angle::QUARTER.signed());
        let climb = (self.wanted_height(world) - self.place.z) / 32;
        self.climb += (climb.clamp(-FASTEST_CLIMB, FASTEST_CLIMB) - self.climb) / 10;

        // A cliff that a turn has brought into its path slows it, which leaves time to climb.
        let ahead = space::heading(self.yaw, Angle::ZERO);
        let room =
            (1..4).map(|cells| self.place.z - top(world, self.place + ahead * (cells * 2))).min();
        let wanted =
            SPEED * ((room.unwrap_or_default() - MARGIN) / 3).clamp(Fixed::ZERO, Fixed::ONE);
        self.speed += (wanted - self.speed) / 6;
        let velocity = Vec3 { z: self.climb, ..ahead * self.speed };
        self.place = Tile::of(world).wrap(self.place + velocity);
        self.place.z = Gap::at(world, self.place).hold(self.place.z, MARGIN);
    }

    /// The camera, within the angles that a renderer has.
    pub fn camera(&self, renderer: Renderer) -> Camera {
        let mut pitch = turn(renderer.limit_pitch(self.pitch));
        let mut roll = Angle::ZERO;
        if renderer.rolls() {
            let Leg { frames, stunt, .. } = self.legs[self.leg];
            let half_wave = turn(self.age * i32::from(Angle::HALF.0) / frames).cos();
            let circle = turn((Fixed::ONE - half_wave).to_bits() / 2);
            roll = turn(self.yaw_rate * 32);
            match stunt {
                Stunt::Loop => pitch -= circle,
                Stunt::Roll => roll += circle,
                Stunt::None => {}
            }
        }
        space::camera_at(self.place, self.yaw, pitch, roll)
    }

    /// A height from which all that lies ahead can be cleared by a steady climb.
    fn wanted_height(&self, world: &World) -> Fixed {
        let stride = space::heading(self.yaw, Angle::ZERO) * 4;
        let over =
            |strides| top(world, self.place + stride * strides) - Fixed::from_int(strides * 2);
        let land = (-1..14).map(over).fold(Fixed::ZERO, Fixed::max);
        land + Fixed::from_int(self.legs[self.leg].clearance)
    }

    /// A rate of turn towards whichever side is lower.
    fn pull_of_valleys(&self, world: &World) -> i32 {
        let side = |angle| {
            let stride = space::heading(self.yaw + turn(angle), Angle::ZERO) * 12;
            let above_eye = |strides| top(world, self.place + stride * strides) - self.place.z;
            (1..4).map(|strides| (above_eye(strides).floor() + 16).max(0)).sum::<i32>()
        };
        const ASIDE: i32 = degrees(30.0);
        const SHARPEST: i32 = degrees(0.5);
        ((side(-ASIDE) - side(ASIDE)) * 2).clamp(-SHARPEST, SHARPEST)
    }
}

/// The top of whatever stands at a place.
fn top(world: &World, Vec3 { x, y, .. }: Vec3) -> Fixed {
    space::cells(world.slab_at(x, y).map_or_else(|| world.floor_at(x, y), |slab| slab.top))
}
