//! What the cartridge keeps in save memory. Zeros mean that there is nothing to keep yet.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 0 | the layout's version: 2 |
//! | 1 | a bit for each [`Switch`] |
//! | 2 | the rivals' skill |
//! | 3 to 9 | the cup in progress: rounds raced, series, skill, and each racer's points |
//! | 10 to 39 | for each course and then each cup, at each skill: the best medal, with 1 for gold |
//! | 40 on | for each course, its best time trial: a [`Passage`] for each gate |
//!
//! A run's place follows from the gates of the courses before it, so a change to their number
//! needs a new version.

mod version_1;

use crate::rules::{COURSES, Cup, Medal, Passage, ROUNDS, Run, SERIES, Skill, Time};
use axel8_sdk::save;
use core::fmt::{self, Display};

const VERSION: u8 = 2;
const VERSION_AT: usize = 0;
const SWITCHES_AT: usize = 1;
const SKILL_AT: usize = 2;
const CUP_AT: usize = 3;
const MEDALS_AT: usize = 10;
const RUNS_AT: usize = MEDALS_AT + (COURSES.len() + SERIES.len()) * Skill::ALL.len();
const _: () = assert!(run_at(COURSES.len()) <= save::BYTES, "the courses have too many gates");

const fn run_at(course: usize) -> usize {
    match course.checked_sub(1) {
        Some(before) => run_at(before) + COURSES[before].gates() * Passage::BYTES,
        None => RUNS_AT,
    }
}

fn read<const BYTES: usize>(offset: usize) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    save::read(offset, &mut bytes);
    bytes
}

fn read_byte(offset: usize) -> u8 {
    u8::from_le_bytes(read(offset))
}

fn write(offset: usize, bytes: &[u8]) {
    save::write(VERSION_AT, &[VERSION]);
    save::write(offset, bytes);
}

/// Brings a save from an earlier release up to date. Call it before anything else here.
pub fn upgrade() {
    if read_byte(VERSION_AT) != version_1::VERSION {
        return;
    }
    let old = read(0);
    write(SWITCHES_AT, &[0; save::BYTES - SWITCHES_AT]);
    if version_1::is_inverted(&old) {
        Switch::Inverted(0).toggle();
    }
    for (course, run) in version_1::runs(&old) {
        store_run(course, &run);
    }
}

/// An option that is off until the player turns it on.
#[derive(Clone, Copy, Debug)]
pub enum Switch {
    /// For this player, Up dives.
    Inverted(usize),
    /// The horizon does not bank with the craft.
    LevelHorizon,
}

impl Switch {
    fn bit(self) -> u8 {
        match self {
            Self::Inverted(player) => 1 << player,
            Self::LevelHorizon => 1 << 4,
        }
    }

    /// Whether it is on.
    pub fn is_on(self) -> bool {
        read_byte(SWITCHES_AT) & self.bit() != 0
    }

    /// Turns it on or off.
    pub fn toggle(self) {
        write(SWITCHES_AT, &[read_byte(SWITCHES_AT) ^ self.bit()]);
    }

    /// How a menu shows it.
    pub fn label(self) -> &'static str {
        match (self, self.is_on()) {
            (Self::Inverted(_), false) => "Pitch: Up climbs",
            (Self::Inverted(_), true) => "Pitch: Up dives",
            (Self::LevelHorizon, false) => "Horizon: banks",
            (Self::LevelHorizon, true) => "Horizon: level",
        }
    }
}

/// The rivals' skill that the player last chose.
pub fn skill() -> Skill {
    Skill::ALL.get(usize::from(read_byte(SKILL_AT))).copied().unwrap_or_default()
}

/// Chooses the skill so many steps up from that, going round.
pub fn raise_skill(steps: i32) {
    write(SKILL_AT, &[skill().raised(steps) as u8]);
}

/// How a menu shows it.
pub fn skill_label() -> impl Display {
    fmt::from_fn(|formatter| write!(formatter, "< Rivals: {} >", skill().name()))
}

/// The cup in progress.
pub fn cup() -> Option<Cup> {
    let [raced, series, skill, points @ ..] = read::<{ MEDALS_AT - CUP_AT }>(CUP_AT);
    let skill = *Skill::ALL.get(usize::from(skill))?;
    let cup = Cup { series: series.into(), skill, raced: raced.into(), points };
    (cup.series < SERIES.len() && (1..ROUNDS).contains(&cup.raced)).then_some(cup)
}

/// Keeps a cup's standing. One that is over is no longer in progress.
pub fn store_cup(cup: Cup) {
    write(CUP_AT, &[cup.raced as u8, cup.series as u8, cup.skill as u8]);
    write(CUP_AT + 3, &cup.points);
}

/// Something in which a place earns a medal.
#[derive(Clone, Copy, Debug)]
pub enum Contest {
    /// A race against rivals on this course.
    Course(usize, Skill),
    /// A whole cup of this series.
    Series(usize, Skill),
}

impl Contest {
    fn offset(self) -> usize {
        let (row, skill) = match self {
            Self::Course(course, skill) => (course, skill),
            Self::Series(series, skill) => (COURSES.len() + series, skill),
        };
        MEDALS_AT + row * Skill::ALL.len() + skill as usize
    }

    /// The best medal won in it.
    pub fn medal(self) -> Option<Medal> {
        Medal::for_place(usize::from(read_byte(self.offset())).checked_sub(1)?)
    }

    /// Keeps the medal for a place, counted from 0, if it is the best yet.
    pub fn award(self, place: usize) {
        if let Some(best) = Medal::for_place(place).into_iter().chain(self.medal()).min() {
            write(self.offset(), &[best as u8 + 1]);
        }
    }
}

fn passage(offset: usize) -> Passage {
    Passage::from_bytes(read(offset))
}

/// The best time trial's time on a course, if one was ever finished.
pub fn best_time(course: usize) -> Option<Time> {
    Some(passage(run_at(course + 1) - Passage::BYTES).time).filter(|time| time.0 > 0)
}

/// That time trial.
pub fn best_run(course: usize) -> Option<Run> {
    let offsets = (run_at(course)..run_at(course + 1)).step_by(Passage::BYTES);
    best_time(course).map(|_| offsets.map(passage).collect())
}

/// Makes a run over the whole of a course its best.
pub fn store_run(course: usize, run: &Run) {
    for (offset, passage) in (run_at(course)..).step_by(Passage::BYTES).zip(run) {
        write(offset, &passage.to_bytes());
    }
}
