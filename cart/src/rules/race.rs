//! A whole race: who is in it, and who is ahead.

use super::course::Way;
use super::craft::Stick;
use super::mode::Entry;
use super::order::Order;
use super::pilot::Pilot;
use super::racer::{Phase, Racer};
use super::{MOST_PLAYERS, RACERS, traffic};
use crate::space;
use arrayvec::ArrayVec;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::World;
use core::cmp::Reverse;

/// Cells to the right of the course's start and ahead of it, for each racer. Rivals start in front,
/// where a player can see them.
const GRID: [(i32, i32); RACERS] = [(0, 0), (-3, 5), (3, 9), (-2, 14)];
/// Two players start level.
const DUEL_GRID: [(i32, i32); RACERS] = [(-2, 0), (2, 0), (3, 9), (-2, 14)];

/// A race in progress.
#[derive(Clone, Debug)]
pub struct Race {
    /// Which race it is.
    pub entry: Entry,
    /// The course's world.
    pub world: World,
    /// The players, and then the rivals.
    pub racers: ArrayVec<Racer, RACERS>,
    /// One for each rival.
    pilots: ArrayVec<Pilot, RACERS>,
}

impl Race {
    /// A race at the start of its countdown. The seed decides the rivals' lines and mistakes.
    pub fn new(entry: Entry, seed: u32) -> Self {
        let course = entry.course();
        let players = entry.mode.players();
        let rivals =
            entry.mode.skill().into_iter().flat_map(|skill| {
                (players..RACERS).map(move |number| Pilot::new(skill, number, seed))
            });
        let pilots: ArrayVec<_, _> = rivals.collect();

        let (yaw, pitch) = space::bearing(course.leg(Way::Main, 0));
        let [right, _, ahead] = space::axes(yaw, pitch, Angle::ZERO);
        let grid = if players == 1 { &GRID } else { &DUEL_GRID };
        let racers = grid[..players + pilots.len()].iter().map(|&(aside, forward)| {
            let place = course.place_after(Way::Main, 0) + right * aside + ahead * forward;
            Racer::new(course, place, !pilots.is_empty())
        });
        Self { entry, world: course.world.load(), racers: racers.collect(), pilots }
    }

    /// The racers that people fly.
    pub fn players(&self) -> &[Racer] {
        &self.racers[..self.entry.mode.players()]
    }

    /// Runs for one frame.
    pub fn step(&mut self, sticks: [Stick; MOST_PLAYERS]) {
        let (players, rivals) = self.racers.split_at_mut(self.entry.mode.players());
        for (racer, stick) in players.iter_mut().zip(sticks) {
            racer.step(stick, &self.world);
        }
        for (racer, pilot) in rivals.iter_mut().zip(&mut self.pilots) {
            let buttons = pilot.fly(racer, &self.world);
            racer.step(Stick::new(buttons, false), &self.world);
        }
        traffic::mingle(&mut self.racers);
    }

    /// Who is ahead: by the time of finishing, then by gates, then by nearness to the next.
    pub fn order(&self) -> Order {
        Order::by(self.racers.len(), |number| self.standing(number))
    }

    /// A racer's place, counted from 0.
    pub fn place(&self, number: usize) -> usize {
        self.order().place_of(number)
    }

    /// The least is the leader's. Of two that finish in one frame, the further over the line wins.
    fn standing(&self, number: usize) -> (Reverse<usize>, u16, Fixed, usize) {
        let racer = &self.racers[number];
        let time = if racer.phase == Phase::Finished { racer.time.0 } else { 0 };
        (Reverse(racer.passed), time, racer.to_go, number)
    }
}
