//! A time trial as it is kept: five bytes for each gate, from which a ghost can fly it again.

use super::course::{Course, MOST_GATES, Way};
use super::racer::{Phase, Racer};
use super::time::Time;
use crate::space;
use arrayvec::ArrayVec;
use axel8_sdk::math::{Angle, Fixed, Vec3};

/// The widths in bits of a passage's offsets at the gate and half way there, and of its `lateness`.
const AT_GATE_BITS: u32 = 4;
const HALF_WAY_BITS: u32 = 5;
const LATENESS_BITS: u32 = 5;
/// `lateness` counts in these parts of a leg's time.
const PARTS: i32 = 1 << LATENESS_BITS;

/// How a craft flew to each gate.
pub type Run = ArrayVec<Passage, MOST_GATES>;

/// How a craft flew one leg. With nothing but a time, it flew down the middle at an even pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// The clock at the gate.
    pub time: Time,
    way: Way,
    /// Cells to the right of the gate's middle, and above it.
    at_gate: [i8; 2],
    /// The same, for the middle of the leg.
    half_way: [i8; 2],
    /// How much more than half of the leg's time it took to get there.
    lateness: i8,
}

impl Passage {
    /// Its size when stored.
    pub const BYTES: usize = 5;
    const WIDTHS: [u32; 5] =
        [AT_GATE_BITS, AT_GATE_BITS, HALF_WAY_BITS, HALF_WAY_BITS, LATENESS_BITS];

    /// One of which only the time is known.
    pub fn at(time: Time) -> Self {
        Self { time, ..Self::default() }
    }

    /// From the lowest bit: 16 of time, one of way, and the signed numbers in order.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let numbers = self.at_gate.into_iter().chain(self.half_way).chain([self.lateness]);
        let mut bits = self.way as u32;
        let mut used = 1;
        for (number, width) in numbers.zip(Self::WIDTHS) {
            bits |= (number as u32 & ((1 << width) - 1)) << used;
            used += width;
        }
        let [low, high] = self.time.0.to_le_bytes();
        let [first, second, third, _] = bits.to_le_bytes();
        [low, high, first, second, third]
    }

    /// The reverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes([low, high, first, second, third]: [u8; Self::BYTES]) -> Self {
        let bits = i32::from_le_bytes([first, second, third, 0]);
        let mut used = 1;
        let [gate_right, gate_up, right, up, lateness] = Self::WIDTHS.map(|width| {
            used += width;
            // Shifting up and then down extends the sign.
            (bits << (32 - used) >> (32 - width)) as i8
        });
        Self {
            time: Time(u16::from_le_bytes([low, high])),
            way: Way::ALL[bits as usize & 1],
            at_gate: [gate_right, gate_up],
            half_way: [right, up],
            lateness,
        }
    }

    /// When and where it was half way along a leg that it began at `start`.
    pub(super) fn half_way(self, course: &Course, leg: usize, start: Time) -> (Time, Vec3) {
        let frames = i32::from(self.time.0.saturating_sub(start.0));
        let elapsed = frames * (PARTS / 2 + i32::from(self.lateness)) / PARTS;
        let place = Section::half_way(course, self.way, leg).place(self.half_way);
        (Time(start.0 + elapsed as u16), place)
    }

    /// When and where it passed the gate.
    pub(super) fn at_gate(self, course: &Course, leg: usize) -> (Time, Vec3) {
        (self.time, Section::at_gate(course, self.way, leg).place(self.at_gate))
    }
}

/// A plane across the course, in which places are measured.
struct Section {
    middle: Vec3,
    facing: Vec3,
}

impl Section {
    fn half_way(course: &Course, way: Way, leg: usize) -> Self {
        let half = course.leg(way, leg) / 2;
        // Short, so that a product with it cannot overflow.
        Self { middle: course.place_after(way, leg) + half, facing: half / 16 }
    }

    fn at_gate(course: &Course, way: Way, leg: usize) -> Self {
        let gate = course.gate(way, leg);
        Self { middle: gate.place, facing: gate.facing }
    }

    fn right_and_up(&self) -> [Vec3; 2] {
        let (yaw, pitch) = space::bearing(self.facing);
        let [right, up, _] = space::axes(yaw, pitch, Angle::ZERO);
        [right, up]
    }

    fn place(&self, [right, up]: [i8; 2]) -> Vec3 {
        let axes = self.right_and_up();
        self.middle + axes[0] * i32::from(right) + axes[1] * i32::from(up)
    }

    fn measure(&self, racer: &Racer, bits: u32) -> [i8; 2] {
        self.right_and_up().map(|axis| fit(self.offset(racer).dot(axis).round(), bits))
    }

    fn offset(&self, racer: &Racer) -> Vec3 {
        racer.course.tile().way(self.middle, racer.craft.place)
    }
}

/// The nearest signed number of so many bits.
fn fit(number: i32, bits: u32) -> i8 {
    let limit = 1 << (bits - 1);
    number.clamp(-limit, limit - 1) as i8
}

/// Writes down a run as it is flown.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// The legs so far.
    pub run: Run,
    /// When and where the craft passed the middle of this leg.
    half_way: Option<(Time, [i8; 2])>,
}

impl Recorder {
    /// Looks at the racer. Call it after each frame.
    pub fn follow(&mut self, racer: &Racer) {
        let leg = self.run.len();
        if racer.passed > leg {
            self.end_leg(racer, leg);
        } else if racer.phase != Phase::Flying {
            self.half_way = None;
        } else if self.half_way.is_none() {
            let section = Section::half_way(racer.course, racer.way, leg);
            if section.offset(racer).dot(section.facing) >= Fixed::ZERO {
                self.half_way = Some((racer.time, section.measure(racer, HALF_WAY_BITS)));
            }
        }
    }

    fn end_leg(&mut self, racer: &Racer, leg: usize) {
        let at_gate = Section::at_gate(racer.course, racer.way, leg).measure(racer, AT_GATE_BITS);
        let mut passage = Passage { way: racer.way, at_gate, ..Passage::at(racer.time) };
        if let Some((time, half_way)) = self.half_way.take() {
            let start = self.run.last().map_or(0, |last| last.time.0);
            let whole = i32::from(racer.time.0 - start).max(1);
            let parts = (i32::from(time.0 - start) * PARTS + whole / 2) / whole;
            passage.half_way = half_way;
            passage.lateness = fit(parts - PARTS / 2, LATENESS_BITS);
        }
        self.run.push(passage);
    }
}
