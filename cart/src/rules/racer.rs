//! One craft's way round a course: its gates, its clock and its mishaps.

use super::course::{Course, Gate, Way};
use super::craft::{Contact, Craft, Stick};
use super::time::Time;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_terrain::World;

/// Frames between the numbers of the countdown.
const BEAT: u8 = 40;
/// Frames from a crash until the craft flies again.
pub const RECOVERY: u8 = 45;
/// What passing beside a gate adds to the clock of a time trial.
pub const PENALTY: Time = Time::seconds(2);
/// Among rivals it holds the brake on for this many frames instead, so that the first across the
/// line is always the winner.
const STALL: u8 = 70;
/// A craft that passes further than this many cells from a gate is brought back.
const STRAYED: Fixed = Fixed::from_int(24);
/// A wing tip through the ring counts.
const GRACE: Fixed = Fixed::ONE;

/// Where a racer has got to.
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

/// Something that a player should hear of.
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

/// A craft on a course.
#[derive(Clone, Debug)]
pub struct Racer {
    /// The course.
    pub course: &'static Course,
    /// The craft.
    pub craft: Craft,
    /// Where it has got to.
    pub phase: Phase,
    /// What happened to it in the last frame.
    pub event: Option<Event>,
    /// Its clock, penalties included.
    pub time: Time,
    /// How many gates are behind it.
    pub passed: usize,
    /// The side of the fork that it is on, or was on last.
    pub way: Way,
    /// The gate to fly to. Of the two at a fork, this is the nearer.
    pub target: Gate,
    /// The other of those two.
    pub twin: Option<Gate>,
    /// Cells to the plane of the target's ring.
    pub to_go: Fixed,
    /// Frames for which its brake is held on.
    pub stalled: u8,
    has_rivals: bool,
}

impl Racer {
    /// A racer at the start of its countdown, at a place on the grid.
    pub fn new(course: &'static Course, place: Vec3, has_rivals: bool) -> Self {
        let target = course.gate(Way::Main, 0);
        Self {
            course,
            craft: Craft::launch(place, course.leg(Way::Main, 0)),
            phase: Phase::Countdown(3 * BEAT),
            event: None,
            time: Time(0),
            passed: 0,
            way: Way::Main,
            target,
            twin: None,
            to_go: course.tile().way(place, target.place).dot(target.facing),
            stalled: 0,
            has_rivals,
        }
    }

    /// The next gate, for a racer that means to go one way where there is a choice.
    pub fn gate_on(&self, way: Way) -> Gate {
        self.twin.filter(|_| way != self.way).unwrap_or(self.target)
    }

    /// Runs for one frame.
    pub fn step(&mut self, stick: Stick, world: &World) {
        if matches!(self.phase, Phase::Flying | Phase::Recovering(_)) {
            self.time.add(Time(1));
        }
        self.event = match &mut self.phase {
            Phase::Countdown(0) => self.enter(Phase::Flying, Event::Go),
            Phase::Countdown(left) => {
                let number = left.is_multiple_of(BEAT).then_some(*left / BEAT);
                *left -= 1;
                number.map(Event::Count)
            }
            Phase::Flying => self.fly(stick, world),
            Phase::Recovering(0) => {
                let place = self.course.place_after(self.way, self.passed);
                self.craft = Craft::launch(place, self.course.leg(self.way, self.passed));
                self.stalled = 0;
                self.enter(Phase::Flying, Event::Recovered)
            }
            Phase::Recovering(left) => {
                *left -= 1;
                None
            }
            Phase::Finished => {
                self.craft.step(Stick::default(), world);
                None
            }
        };
    }

    fn enter(&mut self, phase: Phase, event: Event) -> Option<Event> {
        self.phase = phase;
        Some(event)
    }

    fn fly(&mut self, stick: Stick, world: &World) -> Option<Event> {
        self.craft.step(if self.stalled > 0 { stick.braking() } else { stick }, world);
        self.stalled = self.stalled.saturating_sub(1);
        if self.craft.contact == Contact::Crash {
            return self.enter(Phase::Recovering(RECOVERY), Event::Crashed);
        }
        self.take_nearer_gate();
        let from_gate = self.course.tile().way(self.target.place, self.craft.place);
        self.to_go = -from_gate.dot(self.target.facing);
        if self.to_go > Fixed::ZERO {
            return None;
        }
        match from_gate.length() {
            off if off > STRAYED => self.enter(Phase::Recovering(RECOVERY), Event::Strayed),
            off if off > Fixed::from_int(self.course.gate_radius) + GRACE => {
                if self.has_rivals {
                    self.stalled = STALL;
                } else {
                    self.time.add(PENALTY);
                }
                self.leave_gate(Event::Missed)
            }
            _ => self.leave_gate(Event::Passed),
        }
    }

    fn take_nearer_gate(&mut self) {
        let Some(twin) = &mut self.twin else { return };
        let distance = |gate: &Gate| self.course.tile().way(self.craft.place, gate.place).length();
        if distance(twin) < distance(&self.target) {
            core::mem::swap(twin, &mut self.target);
            self.way = self.way.other();
        }
    }

    fn leave_gate(&mut self, event: Event) -> Option<Event> {
        self.passed += 1;
        if self.passed == self.course.gates() {
            return self.enter(Phase::Finished, Event::Finished);
        }
        let forks = self.course.forks_after(self.passed);
        self.target = self.course.gate(self.way, self.passed);
        self.twin = forks.then(|| self.course.gate(self.way.other(), self.passed));
        let to_gate = self.course.tile().way(self.craft.place, self.target.place);
        self.to_go = to_gate.dot(self.target.facing);
        Some(event)
    }
}
