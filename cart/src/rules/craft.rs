//! The flight model. One step is one frame, and speeds are in cells a frame.
//!
//! The craft turns by banking. Its speed drifts towards what the engine can hold, while gravity
//! adds to it in a dive, and its path swings round a moment after its nose does.

use crate::space::{self, Gap, Tile, degrees, ease, turn};
use axel8_sdk::Buttons;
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
/// In a frame, the bank and the rate of pitch go one of these parts of the way to the stick's.
const BANK_LAG: i32 = 8;
const PITCH_LAG: i32 = 4;
const PITCH_RATE: i32 = degrees(1.5);
const STEEPEST_CLIMB: i32 = degrees(-50.0);
const STEEPEST_DIVE: i32 = degrees(90.0);

/// Below this many cells over the ground, the boost charges.
const LOW: Fixed = Fixed::from_int(8);
/// A full charge. A frame of low flight earns two, and one in a slipstream one. Boost spends three.
pub const FULL_CHARGE: i32 = 300;
/// The least charge that lights the boost, so that an empty one does not stutter.
pub const CHARGE_TO_LIGHT: i32 = FULL_CHARGE / 4;

/// Cells from the middle of the craft to its belly.
const BELLY: Fixed = Fixed::HALF;
/// Sinking further than this into the ground in one frame is a crash, and less is a scrape.
const HARDEST_SCRAPE: Fixed = Fixed::from_f64(0.3);

/// What a frame in a slipstream adds to the speed. Against the drag, that is a seventh more in the end.
const TOW: Fixed = Fixed::from_f64(0.0005);

/// 1 to dive and -1 to climb. Up climbs, unless pitch is `inverted`.
pub fn dive(held: Buttons, inverted: bool) -> i32 {
    axis(held, Buttons::UP, Buttons::DOWN) * if inverted { -1 } else { 1 }
}

fn axis(held: Buttons, negative: Buttons, positive: Buttons) -> i32 {
    i32::from(held.contains(positive)) - i32::from(held.contains(negative))
}

/// What the pilot asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stick {
    bank: i32,
    dive: i32,
    boost: bool,
    brake: bool,
}

impl Stick {
    /// Reads the buttons that are held. Up climbs, unless pitch is `inverted`.
    pub fn new(held: Buttons, inverted: bool) -> Self {
        let bank = axis(held, Buttons::LEFT, Buttons::RIGHT) * GENTLE_BANK
            + axis(held, Buttons::L, Buttons::R) * HARD_BANK;
        Self {
            bank: bank.clamp(-HARD_BANK, HARD_BANK),
            dive: dive(held, inverted),
            boost: held.contains(Buttons::A),
            brake: held.contains(Buttons::B),
        }
    }

    /// The same, with the brake on.
    pub fn braking(self) -> Self {
        Self { brake: true, ..self }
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

/// A craft. A rival's is the same as a player's.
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
    /// Whether it is in another's slipstream.
    pub drafting: bool,
    /// Whether it is touching another.
    pub jostled: bool,
    /// Where its nose points, one cell long.
    pub forward: Vec3,
    velocity: Vec3,
    pitch_rate: i32,
}

impl Craft {
    /// A craft at `place`, pulling away in a direction.
    pub fn launch(place: Vec3, direction: Vec3) -> Self {
        let (yaw, pitch) = space::bearing(direction);
        let forward = space::heading(yaw, pitch);
        let velocity = forward * SLOWEST;
        Self { place, yaw, pitch, speed: SLOWEST, forward, velocity, ..Self::default() }
    }

    /// Flies for one frame.
    pub fn step(&mut self, stick: Stick, world: &World) {
        self.steer(stick);
        self.accelerate(stick);
        self.forward = space::heading(self.yaw, self.pitch);
        self.velocity += (self.forward * self.speed - self.velocity) / 4;
        self.place = Tile::of(world).wrap(self.place + self.velocity);
        self.contact = self.meet_terrain(world);
        if !self.boosting {
            let earned = 2 * i32::from(self.contact == Contact::Low) + i32::from(self.drafting);
            self.charge = (self.charge + earned).min(FULL_CHARGE);
        }
    }

    /// The yaw that it would end with if the buttons were let go.
    pub fn settled_yaw(&self) -> Angle {
        self.yaw + turn(self.bank.signed() * (BANK_LAG - 1) / TURN_FRAMES)
    }

    /// The pitch that its nose would swing on to.
    pub fn settled_pitch(&self) -> Angle {
        self.pitch + turn(self.pitch_rate * (PITCH_LAG - 1))
    }

    /// Takes a push from another craft.
    pub(super) fn jostle(&mut self, push: Vec3) {
        self.velocity += push;
        self.jostled = true;
    }

    /// Is carried to a place, and banks as if it had flown there in a frame.
    pub(super) fn glide_to(&mut self, place: Vec3, yaw: Angle, pitch: Angle) {
        let bank = ((yaw - self.yaw).signed() * TURN_FRAMES).clamp(-HARD_BANK, HARD_BANK);
        ease(&mut self.bank, turn(bank), BANK_LAG);
        *self = Self { place, yaw, pitch, ..*self };
    }

    fn steer(&mut self, stick: Stick) {
        ease(&mut self.bank, turn(stick.bank), BANK_LAG);
        self.yaw += turn(self.bank.signed() / TURN_FRAMES);

        // Left alone, the nose comes slowly back to the horizon.
        let pitch = self.pitch.signed();
        let wanted_rate = if stick.dive == 0 { -pitch / 96 } else { stick.dive * PITCH_RATE };
        self.pitch_rate += (wanted_rate - self.pitch_rate) / PITCH_LAG;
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
        if self.drafting {
            self.speed += TOW;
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
