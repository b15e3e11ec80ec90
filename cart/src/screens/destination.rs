//! Where a screen can lead. This is all that screens know of each other.

use crate::boot::Start;
use crate::rules::{Cup, Entry, Order, RACERS, Time};
use axel8_terrain::Camera;

pub enum Destination {
    Page(Page),
    Race(Entry),
    Explore(Start),
}

/// A menu, over a tour of the land.
#[derive(Clone)]
pub enum Page {
    Title,
    /// The courses, for races like this one, and with its course selected.
    Courses(Entry),
    Cups,
    Options,
    Results(Outcome),
    /// A cup that is over, and its final table.
    Podium(Cup, Order),
}

/// How a race ended.
#[derive(Clone)]
pub struct Outcome {
    pub entry: Entry,
    pub order: Order,
    /// Each racer's time, if it had finished by then.
    pub times: [Option<Time>; RACERS],
    /// The course's best time trial before this race.
    pub record: Option<Time>,
    /// Where the results' tour takes over.
    pub camera: Camera,
}
