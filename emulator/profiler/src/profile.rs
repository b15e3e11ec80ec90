//! A profile as plain data. Serialised, this is the JSON that `docs/profile-json.md` describes.

use crate::StackFrame;
pub use axel8_profiler_core::breakdown::*;
use serde::Serialize;
use std::sync::Arc;

/// The version of the JSON format.
pub const VERSION: u32 = 1;

/// Where the cycles of one run went.
#[derive(Clone, Debug, Serialize)]
pub struct Profile {
    /// The run as a whole.
    #[serde(flatten)]
    pub summary: Summary,
    /// Every cycle that was counted.
    #[serde(flatten)]
    pub whole: Breakdown,
    /// The cycles of the finished pictures after start-up.
    pub after_startup: Breakdown,
    /// The cycles of the picture that the run ended in.
    pub unfinished: Breakdown,
    /// The pictures that were asked for, in order.
    pub details: Vec<Detail>,
}

/// The figures of a run.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// Always [`VERSION`].
    pub version: u32,
    /// The cartridge's title.
    pub title: Arc<str>,
    /// The boot parameter.
    pub parameter: Arc<str>,
    /// Cycles in a frame.
    pub budget: u64,
    /// The first frame that was counted.
    pub first_frame: u64,
    /// How many were counted.
    pub frames: u64,
    /// Why the run ended early, if it did.
    pub stopped: Option<Arc<str>>,
    /// Pictures finished, start-up included.
    pub pictures: u64,
    /// How many of them were late.
    pub late: u64,
    /// What a picture cost, start-up left out.
    pub cycles: Statistics<u64>,
    /// The same, as shares of each picture's own budget.
    pub budget_share: Statistics<f64>,
    /// The dearest picture after start-up.
    pub worst_picture: Option<u64>,
    /// The lines that cost more in it than in the mean picture.
    pub worst_lines: Vec<Excess>,
    /// The picture that took the greatest share of its own budget, which reports call the worst.
    pub worst_by_budget: Option<Blame>,
    /// The rest of the work, if some only fills the time left.
    pub fixed_work: Option<FixedWork>,
    /// Each series of spikes that come regularly, the plainest first.
    pub spikes: Vec<Spikes>,
    /// The pictures in which the values of the hints were seen.
    pub watched_pictures: Vec<u64>,
    /// What picture 0 cost, if it is among them.
    pub startup_cycles: u64,
    /// Cycles of the picture that the run ended in.
    pub unfinished_cycles: u64,
    /// Cycles in which the CPU slept.
    pub sleep_cycles: u64,
    /// Each finished picture.
    pub timeline: Timeline,
    /// What RAM and ROM hold.
    pub memory: Memory,
}

/// What pictures cost. All are zero if there were no pictures.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Statistics<Cost> {
    pub mean: f64,
    pub median: Cost,
    pub p99: Cost,
    pub max: Cost,
}

/// The finished pictures, in order.
#[derive(Clone, Debug, Serialize)]
pub struct Timeline {
    /// The number of the first.
    pub first: u64,
    /// What each cost.
    pub cycles: Vec<u64>,
    /// How many frames each was allowed.
    pub rates: Vec<u8>,
    /// How much of each only filled the time left. It is empty if none did.
    pub filling: Vec<u64>,
}

/// Why one picture cost more than others.
#[derive(Clone, Debug, Serialize)]
pub struct Blame {
    /// Its number.
    pub picture: u64,
    /// The picture that it is compared with, unless that is the mean one.
    pub compared_with: Option<u64>,
    /// The places that explain the difference.
    pub lines: Vec<Excess>,
}

/// How much more than usual some code cost.
#[derive(Clone, Debug, Serialize)]
pub struct Excess {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// Cycles above the usual.
    pub cycles: u64,
}

/// What pictures cost without the work that only fills the time left.
#[derive(Clone, Debug, Serialize)]
pub struct FixedWork {
    /// In cycles.
    pub cycles: Statistics<u64>,
    /// In shares of each picture's own budget.
    pub budget_share: Statistics<f64>,
    /// The picture with the greatest share.
    pub worst: Blame,
}

/// Fixed work that comes back at regular times.
#[derive(Clone, Debug, Serialize)]
pub struct Spikes {
    /// Pictures from one spike to the next.
    pub period: u64,
    /// The cycles by which most of them rise above the picture before, at least.
    pub rise: u64,
    /// One of them.
    pub example: Blame,
}

/// The use of memory, in bytes.
#[derive(Clone, Debug, Serialize)]
pub struct Memory {
    /// RAM that statics take.
    pub statics: u32,
    /// The stack's high-water mark.
    pub stack: u32,
    /// RAM that neither reached.
    pub free: u32,
    /// ROM that the cartridge fills.
    pub rom: u32,
    /// How much of that is code.
    pub code: u32,
    /// The largest statics.
    pub largest_in_ram: Vec<Item>,
    /// The largest functions and constants.
    pub largest_in_rom: Vec<Item>,
    /// The functions that take the most stack, whether they ran or not.
    pub largest_frames: Vec<StackFrame>,
    /// The calls that took the stack deepest, outermost first, each with the line of its call.
    pub deepest_calls: Vec<StackFrame>,
}

/// Something that takes memory.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Item {
    pub name: Arc<str>,
    pub address: u32,
    pub bytes: u32,
}

impl Profile {
    /// What reports show first: the pictures after start-up, unless the cartridge got stuck.
    pub(crate) fn focus(&self) -> Focus<'_> {
        let Summary { budget, cycles, unfinished_cycles, .. } = self.summary;
        let (name, breakdown, pictures) = if unfinished_cycles > 2 * cycles.max + budget {
            ("unfinished picture", &self.unfinished, 1)
        } else if cycles.max > 0 {
            ("mean picture", &self.after_startup, self.summary.pictures_after_startup())
        } else {
            ("whole run", &self.whole, 1)
        };
        Focus { name, breakdown, pictures }
    }
}

/// Some cycles, to be shown as those of one of the `pictures` that they cover.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Focus<'a> {
    pub name: &'static str,
    pub breakdown: &'a Breakdown,
    pub pictures: u64,
}

impl Summary {
    /// What a finished picture cost, and what it was allowed.
    pub(crate) fn cost_and_budget(&self, picture: u64) -> (u64, u64) {
        let index = (picture - self.timeline.first) as usize;
        (self.timeline.cycles[index], self.budget * u64::from(self.timeline.rates[index]))
    }

    pub(crate) fn pictures_after_startup(&self) -> u64 {
        self.pictures - u64::from(self.startup_cycles > 0)
    }
}
