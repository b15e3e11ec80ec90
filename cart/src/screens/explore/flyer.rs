//! The camera under the player's hand. It flies where it looks, can hover, and never crashes.

use crate::renderer::Renderer;
use crate::rules;
use crate::settings::{Setting, Settings};
use crate::space::{self, Gap, Tile, degrees, turn};
use crate::worlds::WorldName;
use axel8_sdk::Buttons;
use axel8_sdk::input::Pad;
use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::{Camera, World};

/// Speeds, in cells a frame.
const CRUISE: Fixed = Fixed::from_f64(0.22);
const FASTEST: Fixed = Fixed::ONE;
const THRUST: Fixed = Fixed::from_f64(0.012);
const SLIDE: Fixed = Fixed::from_f64(0.45);
/// The fastest that it turns about each axis, in a frame.
const TURN: i32 = degrees(1.3);
/// Cells that it keeps from the terrain.
const MARGIN: Fixed = Fixed::from_int(2);
/// What a frame of climbing adds to the factor of `axel-published`.
const FACTOR_RATE: Fixed = Fixed::from_f64(1.0 / 64.0);

pub struct Flyer {
    pub camera: Camera,
    speed: Fixed,
    /// Of yaw, pitch and roll.
    rates: [i32; 3],
}

impl Flyer {
    pub fn hovering(camera: Camera) -> Self {
        Self { camera, speed: Fixed::ZERO, rates: [0; 3] }
    }

    pub fn cruising(camera: Camera) -> Self {
        Self { speed: CRUISE, ..Self::hovering(camera) }
    }

    /// Under way, at a world's best viewpoint.
    pub fn arriving(name: WorldName) -> Self {
        Self::cruising(name.viewpoint())
    }

    /// Comes back within the angles that a renderer has.
    pub fn fit(&mut self, renderer: Renderer) {
        self.camera.pitch = turn(renderer.limit_pitch(self.camera.pitch.signed()));
        if !renderer.rolls() {
            self.camera.roll = Angle::ZERO;
        }
    }

    /// Flies for one frame.
    pub fn step(&mut self, pad: Pad, inverted: bool, world: &World, settings: &mut Settings) {
        let renderer = settings.renderer();
        let mut dive = rules::dive(pad.held, inverted);
        if renderer == Renderer::Published {
            // The listing has no height and no pitch, but `factor` does the work of both.
            settings.add(Setting::Factor, FACTOR_RATE * -core::mem::take(&mut dive));
        }
        let shoulders = pad.axis(Buttons::L, Buttons::R);
        let (roll, sideways) = if renderer.rolls() { (shoulders, 0) } else { (0, shoulders) };
        for (rate, wanted) in
            self.rates.iter_mut().zip([pad.axis(Buttons::LEFT, Buttons::RIGHT), dive, roll])
        {
            // Rounding away from zero lets a rate come wholly to rest.
            let gap = wanted * TURN - *rate;
            *rate += gap / 6 + gap.signum();
        }
        self.speed =
            (self.speed + THRUST * pad.axis(Buttons::B, Buttons::A)).clamp(Fixed::ZERO, FASTEST);
        let rise = pad.axis(Buttons::X, Buttons::Y);
        if self.speed == Fixed::ZERO && self.rates == [0; 3] && (rise, sideways) == (0, 0) {
            return;
        }

        let Camera { yaw, pitch, roll, .. } = &mut self.camera;
        for (angle, rate) in [yaw, pitch, roll].into_iter().zip(self.rates) {
            *angle += turn(rate);
        }
        self.fit(renderer);
        let Camera { yaw, pitch, roll, .. } = self.camera;
        let slide = space::heading(yaw + Angle::QUARTER, Angle::ZERO) * sideways
            + Vec3::from_ints(0, 0, rise);
        let velocity = space::heading(yaw, glide(pitch)) * self.speed + slide * SLIDE;
        let place = moved(world, space::place_of(&self.camera), velocity);
        self.camera = space::camera_at(Tile::of(world).wrap(place), yaw, pitch, roll);
    }
}

/// The slope of flight for a pitch. A gaze a little below the horizon, which is the best view,
/// keeps its height.
fn glide(pitch: Angle) -> Angle {
    const LEVEL_GAZE: i32 = degrees(14.0);
    pitch - turn(pitch.signed().clamp(0, LEVEL_GAZE))
}

/// Slides along the ground, and climbs what is too steep for that.
fn moved(world: &World, from: Vec3, velocity: Vec3) -> Vec3 {
    let held = |place: Vec3| Vec3 { z: Gap::at(world, place).hold(place.z, MARGIN), ..place };
    let wanted = from + velocity;
    let reached = held(wanted);
    let is_open = (reached.z - wanted.z).abs() <= MARGIN && !world.is_solid(space::point(reached));
    if is_open { reached } else { held(from + Vec3::from_ints(0, 0, 1)) }
}
