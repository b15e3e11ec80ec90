//! The rivals' pilots. One sees its craft, its next gate and the ground ahead, and presses buttons.

use super::course::Way;
use super::racer::{Event, Phase, Racer};
use crate::space::{self, Gap, degrees, turn};
use axel8_sdk::Buttons;
use axel8_sdk::math::{Angle, Fixed, Random, Vec3};
use axel8_terrain::World;

/// Frames between a pilot's glances at the gate. Each takes another frame, which evens out the cost.
const GLANCE: u32 = 4;
/// Within this many cells of a gate a pilot aims beyond it, and so does not swerve at the last moment.
const COMMITTED: i32 = 14;
/// Cells ahead at which it checks the ground and the roof.
const LOOKOUT: i32 = 11;
/// Cells that it wants between itself and them.
const MARGIN: Fixed = Fixed::from_int(2);

/// How good the rivals are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// They dab the brake, seldom boost and often err.
    #[default]
    Easy,
    /// They boost now and then.
    Fair,
    /// They fly low, boost whenever they can and hardly err.
    Ace,
}

/// What a skill comes to.
struct Habits {
    /// On how many legs in eight it boosts.
    boosting: i32,
    /// In how many frames in 32 it brakes for no good reason.
    braking: u32,
    /// It makes a mistake on one leg in this many.
    mistakes: u32,
    /// Eighths of a gate's radius that it flies below the middle, to earn boost.
    daring: i32,
    /// Eighths by which it keeps to the inside of a bend.
    cutting: i32,
}

impl Skill {
    /// From the easiest up.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Fair, Self::Ace];
    /// What the menu and the boot parameter call them.
    pub const NAMES: [&str; 3] = ["easy", "fair", "ace"];

    /// The skill so many steps up from this one, going round.
    pub fn raised(self, steps: i32) -> Self {
        Self::ALL[(self as i32 + steps).rem_euclid(Self::ALL.len() as i32) as usize]
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    fn habits(self) -> Habits {
        match self {
            Self::Easy => Habits { boosting: 1, braking: 5, mistakes: 6, daring: 0, cutting: 0 },
            Self::Fair => Habits { boosting: 2, braking: 0, mistakes: 12, daring: 1, cutting: 1 },
            Self::Ace => Habits { boosting: 8, braking: 0, mistakes: 60, daring: 3, cutting: 3 },
        }
    }
}

/// How a pilot means to fly one leg.
#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    way: Way,
    /// From the gate's middle to the spot that it aims at.
    line: Vec3,
    boosts: bool,
    /// Frames for which it has frozen at the controls.
    frozen: u8,
}

/// What flies a rival.
#[derive(Clone, Debug)]
pub struct Pilot {
    skill: Skill,
    /// The side of a gate that it prefers: -1 for the left, 0 or 1.
    side: i32,
    random: Random,
    frames: u32,
    plan: Plan,
    /// Where it wanted the nose at its last glance.
    yaw: Angle,
    pitch: Angle,
}

impl Pilot {
    /// The pilot of the racer with this number.
    pub fn new(skill: Skill, number: usize, seed: u32) -> Self {
        Self {
            skill,
            side: [0, -1, 1, 0][number],
            random: Random::new(seed.wrapping_mul(4).wrapping_add(number as u32)),
            frames: number as u32,
            plan: Plan::default(),
            yaw: Angle::ZERO,
            pitch: Angle::ZERO,
        }
    }

    /// The buttons to hold for the next frame.
    pub fn fly(&mut self, racer: &Racer, world: &World) -> Buttons {
        if racer.phase != Phase::Flying {
            return Buttons::empty();
        }
        match racer.event {
            // After a mishap it takes the middle of the leg, which is always clear.
            Some(Event::Recovered) => self.plan = Plan { way: racer.way, ..Plan::default() },
            Some(_) => self.plan = self.plan_leg(racer),
            None => {}
        }
        self.frames = self.frames.wrapping_add(1);
        if racer.event.is_some() || self.frames.is_multiple_of(GLANCE) {
            self.glance(racer, world);
        }
        if self.plan.frozen > 0 {
            self.plan.frozen -= 1;
            return Buttons::empty();
        }
        self.steer(racer)
    }

    fn plan_leg(&mut self, racer: &Racer) -> Plan {
        let habits = self.skill.habits();
        let way = Way::ALL[self.random.range(0..2) as usize];
        let right = space::right_of(racer.gate_on(way).facing);
        let leg = racer.course.leg(way, racer.passed.min(racer.course.gates() - 1));
        let inside = -leg.dot(right).signum();
        let wander = self.random.range(-1..2);
        let mut eighths_right = (self.side * 2 + inside * habits.cutting + wander).clamp(-4, 4);
        let mut frozen = 0;
        if self.random.one_in(habits.mistakes) {
            // It either runs wide of the gate, or is late to turn.
            match self.random.range(-1..2) {
                0 => frozen = 16,
                side => eighths_right = side * 12,
            }
        }
        let eighths = right * eighths_right - Vec3::from_ints(0, 0, habits.daring);
        let boosts = self.random.range(0..8) < habits.boosting;
        Plan { way, line: eighths * racer.course.gate_radius / 8, boosts, frozen }
    }

    fn glance(&mut self, racer: &Racer, world: &World) {
        let gate = racer.gate_on(self.plan.way);
        let place = racer.craft.place;
        let to_gate = racer.course.tile().way(place, gate.place + self.plan.line);
        let beyond = (COMMITTED - to_gate.dot(gate.facing).floor()).clamp(0, COMMITTED);
        (self.yaw, self.pitch) = space::bearing(to_gate + gate.facing * beyond);

        let ahead = place + racer.craft.forward * LOOKOUT;
        let gap = Gap::at(world, Vec3 { z: place.z, ..ahead });
        let slope_to = |height: Fixed| Angle::atan2(place.z - height, Fixed::from_int(LOOKOUT));
        let steepest_dive = slope_to(gap.ground + MARGIN).signed();
        // Far above the ground, it may dive as steeply as the gate asks.
        if ahead.z < gap.ground + MARGIN * 2 && self.pitch.signed() > steepest_dive {
            self.pitch = turn(steepest_dive);
        }
    }

    fn steer(&self, racer: &Racer) -> Buttons {
        const NUDGE: i32 = degrees(2.5);
        const ON_LINE: i32 = degrees(14.0);
        const SHARP: i32 = degrees(16.0);
        const HAIRPIN: i32 = degrees(45.0);
        let right = (self.yaw - racer.craft.settled_yaw()).signed();
        // The steeper the dive, the less a wrong heading matters.
        let right = (Fixed::from_bits(right) * self.pitch.cos()).to_bits();
        let down = (self.pitch - racer.craft.settled_pitch()).signed();
        let dawdles = self.frames % 32 < self.skill.habits().braking;

        let mut buttons = Buttons::empty();
        buttons.set(Buttons::LEFT, right < -NUDGE);
        buttons.set(Buttons::RIGHT, right > NUDGE);
        buttons.set(Buttons::L, right < -SHARP);
        buttons.set(Buttons::R, right > SHARP);
        buttons.set(Buttons::UP, down < -NUDGE);
        buttons.set(Buttons::DOWN, down > NUDGE);
        buttons.set(Buttons::A, self.plan.boosts && right.abs().max(down.abs()) < ON_LINE);
        buttons.set(Buttons::B, dawdles || right.abs() > HAIRPIN);
        buttons
    }
}
