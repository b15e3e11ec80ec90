//! The rules of one run. Nothing here draws or sounds, so it runs on a host as well.

use super::course::{Course, Gate, MOST_GATES};
use super::craft::{Contact, Craft, Stick};
use super::time::Time;
use crate::space;
use axel8_sdk::math::Fixed;
use axel8_terrain::World;

/// Frames between the numbers of the countdown.
pub const BEAT: u8 = 40;
/// Frames from a crash until the craft flies again.
pub const RECOVERY: u8 = 45;
/// What passing beside a gate costs.
pub const PENALTY: Time = Time::seconds(2);
/// A craft that passes further than this many cells from a gate is brought back.
const STRAYED: Fixed = Fixed::from_int(24);
/// A wing tip through the ring counts.
const GRACE: Fixed = Fixed::ONE;

/// The time at each gate.
pub type Splits = [Time; MOST_GATES];

/// Where a run has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// So many frames before the start.
    Countdown(u8),
    /// In the air.
    Flying,
    /// So many frames before the craft is put back at the last gate. The clock runs.
    Recovering(u8),
    /// Past the last gate.
    Finished,
}

/// Something that the player should hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The countdown reached this number.
    Count(u8),
    /// The clock started.
    Go,
    /// The craft went through a gate.
    Passed,
    /// It went beside one, and took the penalty.
    Missed,
    /// It left the course.
    Strayed,
    /// It hit the terrain.
    Crashed,
    /// It is back at the last gate.
    Recovered,
    /// It crossed the line.
    Finished,
}

/// One run over a course.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The course.
    pub course: &'static Course,
    /// The course's world.
    pub world: World,
    /// The player's craft.
    pub craft: Craft,
    /// Where the run has got to.
    pub phase: Phase,
    /// The clock, penalties included.
    pub time: Time,
    /// How many gates are behind.
    pub passed: usize,
    /// The time at each of them.
    pub splits: Splits,
    /// The gate to fly to.
    pub target: Gate,
    /// The gate after that, or the last gate again.
    pub following: Gate,
    /// The gate that the craft went through last, unless it missed it.
    pub previous: Option<Gate>,
}

impl Trial {
    /// A run at the start of its countdown.
    pub fn new(course: &'static Course) -> Self {
        Self {
            course,
            world: course.world.load(),
            craft: Craft::launch(course.place_after(0), course.leg(0)),
            phase: Phase::Countdown(3 * BEAT),
            time: Time(0),
            passed: 0,
            splits: Splits::default(),
            target: course.gate(0),
            following: course.gate(1),
            previous: None,
        }
    }

    /// Runs for one frame.
    pub fn step(&mut self, stick: Stick) -> Option<Event> {
        if matches!(self.phase, Phase::Flying | Phase::Recovering(_)) {
            self.time.add(Time(1));
        }
        match &mut self.phase {
            Phase::Countdown(0) => self.enter(Phase::Flying, Event::Go),
            Phase::Countdown(left) => {
                let number = left.is_multiple_of(BEAT).then_some(*left / BEAT);
                *left -= 1;
                number.map(Event::Count)
            }
            Phase::Flying => self.fly(stick),
            Phase::Recovering(0) => {
                let (course, gates) = (self.course, self.passed);
                self.craft = Craft::launch(course.place_after(gates), course.leg(gates));
                self.enter(Phase::Flying, Event::Recovered)
            }
            Phase::Recovering(left) => {
                *left -= 1;
                None
            }
            Phase::Finished => {
                self.craft.step(Stick::default(), &self.world);
                None
            }
        }
    }

    fn enter(&mut self, phase: Phase, event: Event) -> Option<Event> {
        self.phase = phase;
        Some(event)
    }

    fn fly(&mut self, stick: Stick) -> Option<Event> {
        self.craft.step(stick, &self.world);
        if self.craft.contact == Contact::Crash {
            return self.enter(Phase::Recovering(RECOVERY), Event::Crashed);
        }
        let from_gate = space::way(self.target.place, self.craft.place);
        if from_gate.dot(self.target.facing) < Fixed::ZERO {
            return None;
        }
        match from_gate.length() {
            off if off > STRAYED => self.enter(Phase::Recovering(RECOVERY), Event::Strayed),
            off if off > Fixed::from_int(self.course.gate_radius) + GRACE => {
                self.time.add(PENALTY);
                self.leave_gate(Event::Missed)
            }
            _ => self.leave_gate(Event::Passed),
        }
    }

    fn leave_gate(&mut self, event: Event) -> Option<Event> {
        self.splits[self.passed] = self.time;
        self.passed += 1;
        self.previous = (event == Event::Passed).then_some(self.target);
        if self.passed == self.course.gates() {
            return self.enter(Phase::Finished, Event::Finished);
        }
        self.target = self.following;
        self.following = self.course.gate((self.passed + 1).min(self.course.gates() - 1));
        Some(event)
    }
}
