//! The rules of racing. Nothing here draws, sounds or saves, so it all runs on a host as well.
//!
//! A [`Race`] has up to four [`Racer`]s, each flying a [`Craft`] round a [`Course`]. A rival's
//! [`Pilot`] presses the same buttons as a player does, and has no other power.

mod course;
mod courses;
mod craft;
mod cup;
mod ghost;
mod mode;
mod order;
mod pilot;
mod race;
mod racer;
mod run;
mod time;
mod traffic;

pub use course::{Course, Fork, Gate, MOST_GATES, Medal, Way};
pub use courses::COURSES;
pub use craft::{CHARGE_TO_LIGHT, CRUISING_SPEED, Contact, Craft, FULL_CHARGE, Stick, dive};
pub use cup::{Cup, POINTS, ROUNDS, SERIES, Series};
pub use ghost::Ghost;
pub use mode::{Entry, Mode};
pub use order::Order;
pub use pilot::{Pilot, Skill};
pub use race::Race;
pub use racer::{Event, PENALTY, Phase, RECOVERY, Racer};
pub use run::{Passage, Recorder, Run};
pub use time::{Split, Time};

/// The craft in a race against rivals. The players' come first.
pub const RACERS: usize = 4;
/// The most players in a race.
pub const MOST_PLAYERS: usize = 2;
