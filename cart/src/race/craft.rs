//! The flight model. One step is one frame, and speeds are in cells a frame.
//!
//! The craft turns by banking. Its speed drifts towards what the engine can hold, while gravity
//! adds to it in a dive, and its path swings round a moment after its nose does.

use crate::controls;
use crate::space::{self, Gap, degrees, ease, turn};
use axel8_sdk::Buttons;
use axel8_sdk::input::Pad;
use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::World;

/// The speed of level flight.
pub const CRUISING_SPEED: Fixed = Fixed::from_f64(0.44);
const SLOWEST: Fixed = Fixed::from_f64(0.26);
const BOOSTED_SPEED: Fixed = Fixed::from_f64(0.8);
/// What a vertical dive adds each frame. A climb takes half as much, which is kinder than nature.
const GRAVITY: Fixed = Fixed::from_f64(0.004);

const GENTLE_BANK: i32 = degrees(42.0);
const HARD_BANK: i32 = degrees(78.0);
/// Frames that the craft takes to turn through its angle of bank.
const TURN_FRAMES: i32 = 38;
const PITCH_RATE: i32 = degrees(1.5);
const STEEPEST_CLIMB: i32 = degrees(-50.0);
const STEEPEST_DIVE: i32 = degrees(90.0);

/// Below this many cells over the ground, the boost charges.
const LOW: Fixed = Fixed::from_int(8);
/// A full charge. A frame of low flight earns two of these, and a frame of boost spends three.
pub const FULL_CHARGE: i32 = 300;
/// The least charge that lights the boost, so that an empty one does not stutter.
pub const CHARGE_TO_LIGHT: i32 = FULL_CHARGE / 4;

/// Cells from the middle of the craft to its belly.
const BELLY: Fixed = Fixed::HALF;
/// Sinking further than this into the ground in one frame is a crash, and less is a scrape.
const HARDEST_SCRAPE: Fixed = Fixed::from_f64(0.3);

/// What the pilot asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    bank: i32,
    dive: i32,
    boost: bool,
    brake: bool,
}

impl Stick {
    /// Reads a pad. Up climbs, unless pitch is `inverted`.
    pub fn read(pad: Pad, inverted: bool) -> Self {
        let bank = pad.axis(Buttons::LEFT, Buttons::RIGHT) * GENTLE_BANK
            + pad.axis(Buttons::L, Buttons::R) * HARD_BANK;
        Self {
            bank: bank.clamp(-HARD_BANK, HARD_BANK),
            dive: controls::dive(pad, inverted),
            boost: pad.held(Buttons::A),
            brake: pad.held(Buttons::B),
        }
    }
}

/// How near the craft came to the terrain in its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contact {
    /// Well clear of it.
    #[default]
    Clear,
    /// Low enough to earn boost.
    Low,
    /// It glanced off, and lost speed.
    Scrape,
    /// It hit.
    Crash,
}

/// The player's craft.
#[derive(Clone, Copy, Debug, Default)]
pub struct Craft {
    /// Where it is.
    pub place: Vec3,
    /// Where its nose points on the compass.
    pub yaw: Angle,
    /// How far its nose points down.
    pub pitch: Angle,
    /// How far its right wing is lowered.
    pub bank: Angle,
    /// Cells a frame.
    pub speed: Fixed,
    /// The boost in hand, up to `FULL_CHARGE`.
    pub charge: i32,
    /// Whether the boost is lit.
    pub boosting: bool,
    /// How near the terrain is.
    pub contact: Contact,
    velocity: Vec3,
    pitch_rate: i32,
}

impl Craft {
    /// A craft at `place`, pulling away in a direction.
    pub fn launch(place: Vec3, direction: Vec3) -> Self {
        let (yaw, pitch) = space::bearing(direction);
        let velocity = space::heading(yaw, pitch) * SLOWEST;
        Self { place, yaw, pitch, speed: SLOWEST, velocity, ..Self::default() }
    }

    /// Flies for one frame.
    pub fn step(&mut self, stick: Stick, world: &World) {
        self.steer(stick);
        self.accelerate(stick);
        let wanted = space::heading(self.yaw, self.pitch) * self.speed;
        self.velocity += (wanted - self.velocity) / 4;
        self.place = space::wrapped(self.place + self.velocity);
        self.contact = self.meet_terrain(world);
        if self.contact == Contact::Low && !self.boosting {
            self.charge = (self.charge + 2).min(FULL_CHARGE);
        }
    }

    fn steer(&mut self, stick: Stick) {
        ease(&mut self.bank, turn(stick.bank), 8);
        self.yaw += turn(self.bank.signed() / TURN_FRAMES);

        // Left alone, the nose comes slowly back to the horizon.
        let pitch = self.pitch.signed();
        let wanted_rate = if stick.dive == 0 { -pitch / 96 } else { stick.dive * PITCH_RATE };
        self.pitch_rate += (wanted_rate - self.pitch_rate) / 4;
        self.pitch = turn((pitch + self.pitch_rate).clamp(STEEPEST_CLIMB, STEEPEST_DIVE));
    }

    fn accelerate(&mut self, stick: Stick) {
        let needed = if self.boosting { 1 } else { CHARGE_TO_LIGHT };
        self.boosting = stick.boost && !stick.brake && self.charge >= needed;
        if self.boosting {
            self.charge = (self.charge - 3).max(0);
            self.speed += (BOOSTED_SPEED - self.speed).max(Fixed::ZERO) / 16;
        } else if stick.brake {
            self.speed += (SLOWEST - self.speed) / 24;
        } else {
            self.speed +=
                (CRUISING_SPEED - self.speed) / if self.speed < CRUISING_SPEED { 48 } else { 128 };
        }
        let pull = GRAVITY * self.pitch.sin();
        self.speed = (self.speed + pull.max(pull / 2)).max(SLOWEST);
    }

    fn meet_terrain(&mut self, world: &World) -> Contact {
        let gap = Gap::at(world, self.place);
        let push = gap.hold(self.place.z, BELLY) - self.place.z;
        if push == Fixed::ZERO {
            return if self.place.z - gap.ground < LOW { Contact::Low } else { Contact::Clear };
        }
        let in_open_sky = push < Fixed::ZERO && gap.roof > space::cells(u8::MAX);
        if push.abs() > HARDEST_SCRAPE && !in_open_sky {
            return Contact::Crash;
        }
        self.place.z += push;
        self.pitch -= turn(push.signum() * PITCH_RATE * 2);
        if in_open_sky {
            return Contact::Clear;
        }
        self.speed -= self.speed / 24;
        Contact::Scrape
    }
}
