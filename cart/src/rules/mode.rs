//! The races that can be run.

use super::course::Course;
use super::courses::COURSES;
use super::cup::{Cup, SERIES};
use super::pilot::Skill;

/// A kind of race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One player against the clock.
    Trial,
    /// One player and three rivals.
    Race(Skill),
    /// Two players and two rivals.
    Duel(Skill),
    /// The next round of a cup.
    Cup(Cup),
}

impl Mode {
    /// The rivals' skill, if there are any.
    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Trial => None,
            Self::Race(skill) | Self::Duel(skill) => Some(skill),
            Self::Cup(cup) => Some(cup.skill),
        }
    }

    /// The same kind of race against other rivals. A cup keeps those that it began with.
    pub fn against(self, skill: Skill) -> Self {
        match self {
            Self::Race(_) => Self::Race(skill),
            Self::Duel(_) => Self::Duel(skill),
            Self::Trial | Self::Cup(_) => self,
        }
    }

    /// How many people play.
    pub fn players(self) -> usize {
        if matches!(self, Self::Duel(_)) { 2 } else { 1 }
    }
}

/// A race that could be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The index of its course.
    pub course: usize,
    /// Its kind.
    pub mode: Mode,
}

impl Entry {
    /// Its course.
    pub fn course(self) -> &'static Course {
        &COURSES[self.course]
    }
}

impl Cup {
    /// Its next race, unless it is over.
    pub fn next_race(self) -> Option<Entry> {
        let course = *SERIES[self.series].courses.get(self.raced)?;
        Some(Entry { course, mode: Mode::Cup(self) })
    }
}
