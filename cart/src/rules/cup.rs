//! Cups: several races in a row, with points for each place.

use super::RACERS;
use super::order::Order;
use super::pilot::Skill;
use core::cmp::Reverse;

/// The races in a cup.
pub const ROUNDS: usize = 4;
/// What each place in a race earns.
pub const POINTS: [u8; RACERS] = [9, 6, 3, 1];

/// The courses of a cup.
#[derive(Debug)]
pub struct Series {
    /// What the player knows it by.
    pub name: &'static str,
    /// The index of each round's course.
    pub courses: [usize; ROUNDS],
}

/// Every cup.
pub static SERIES: [Series; 2] = [
    Series { name: "Sprint Cup", courses: [0, 1, 2, 4] },
    Series { name: "Grand Cup", courses: [3, 5, 6, 7] },
];

/// How a cup stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cup {
    /// Its index in [`SERIES`].
    pub series: usize,
    /// The rivals' skill.
    pub skill: Skill,
    /// How many rounds have been raced.
    pub raced: usize,
    /// Each racer's points.
    pub points: [u8; RACERS],
}

impl Cup {
    /// A cup before its first round.
    pub fn new(series: usize, skill: Skill) -> Self {
        Self { series, skill, raced: 0, points: [0; RACERS] }
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        SERIES[self.series].name
    }

    /// How it stands after a round that finished in this order.
    pub fn after(mut self, order: &Order) -> Self {
        for (&racer, points) in order.iter().zip(POINTS) {
            self.points[racer] = self.points[racer].saturating_add(points);
        }
        self.raced += 1;
        self
    }

    /// The racers by points. A tie goes to whoever was ahead in the `latest` race.
    pub fn table(self, latest: &Order) -> Order {
        Order::by(latest.len(), |racer| (Reverse(self.points[racer]), latest.place_of(racer)))
    }
}
