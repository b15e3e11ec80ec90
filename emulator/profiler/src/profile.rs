//! A profile as plain data. Serialised, this is the JSON that `docs/profile-json.md` describes.

use crate::SourceLine;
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
    /// The dearest picture and the ones that were asked for, in order.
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
    pub cycles: Statistics,
    /// The dearest picture after start-up.
    pub worst_picture: Option<u64>,
    /// The lines that cost more in it than in the mean picture.
    pub worst_lines: Vec<Excess>,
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

/// Cycles a picture. All are zero if there were no pictures.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Statistics {
    pub mean: f64,
    pub median: u64,
    pub p99: u64,
    pub max: u64,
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
}

/// How much more than usual some code cost.
#[derive(Clone, Debug, Serialize)]
pub struct Excess {
    /// A file and line or, without debug information, a function.
    pub place: String,
    /// The function that it lies in.
    pub function: Arc<str>,
    /// Cycles above its mean.
    pub cycles: u64,
}

/// Some cycles, divided up in several ways. Lists have the dearest first, unless they say otherwise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Breakdown {
    /// How many cycles there are.
    pub total_cycles: u64,
    /// By function. Self cycles add up to the total.
    pub functions: Vec<Function>,
    /// By source line.
    pub lines: Vec<Line>,
    /// By the cartridge's zones.
    pub zones: Vec<Zone>,
    /// By instruction class. They add up to the total.
    pub classes: Vec<Class>,
    /// What could be cheaper.
    pub hints: Vec<Hint>,
    /// By instruction. They add up to the total.
    pub instructions: Vec<Instruction>,
    /// The call tree, each node followed by its callees.
    pub call_tree: Vec<Node>,
}

/// A function, whether it was called or inlined.
#[derive(Clone, Debug, Serialize)]
pub struct Function {
    /// Its name or, without symbols, its address.
    pub name: Arc<str>,
    /// Cycles in its own instructions.
    #[serde(rename = "self")]
    pub self_cycles: u64,
    /// Cycles while it was on the stack.
    pub total: u64,
    /// How often it was called. Inlined copies are never called.
    pub calls: u64,
    /// Whether any of its cycles were spent in an inlined copy.
    pub inlined: bool,
}

/// A source line.
#[derive(Clone, Debug, Serialize)]
pub struct Line {
    /// Which one.
    #[serde(flatten)]
    pub source: SourceLine,
    /// The function that it lies in.
    pub function: Arc<str>,
    /// Cycles in it and in the libraries that it uses.
    #[serde(rename = "self")]
    pub self_cycles: u64,
    /// Cycles in it and in all that it calls.
    pub total: u64,
}

/// A zone.
#[derive(Clone, Debug, Serialize)]
pub struct Zone {
    /// Its name.
    pub name: Arc<str>,
    /// Cycles in it and in no zone inside it.
    #[serde(rename = "self")]
    pub self_cycles: u64,
    /// Cycles in it.
    pub total: u64,
    /// How often it was entered.
    pub entries: u64,
}

/// Instructions that are priced alike.
#[derive(Clone, Debug, Serialize)]
pub struct Class {
    /// Such as "multiply".
    pub name: &'static str,
    /// How many were run.
    pub runs: u64,
    /// What they cost.
    pub cycles: u64,
    /// What they cost with operands of 1, 2, 3 and 4 bytes.
    pub by_width: [u64; 4],
}

/// A cost that can often be avoided.
#[derive(Clone, Debug, Serialize)]
pub struct Hint {
    /// How many cycles it concerns.
    pub cycles: u64,
    /// What they are spent on, and where.
    pub finding: String,
    /// What to try.
    pub advice: &'static str,
}

/// One instruction.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Instruction {
    /// Where it is.
    pub address: u32,
    /// How often it ran.
    pub runs: u64,
    /// What it cost in all.
    pub cycles: u64,
}

/// A function, as reached by one chain of callers.
#[derive(Clone, Debug, Serialize)]
pub struct Node {
    /// How many callers it has.
    pub depth: usize,
    /// The function's name.
    pub name: Arc<str>,
    /// Whether it is inlined into its caller.
    pub inlined: bool,
    /// Cycles in the function itself.
    #[serde(rename = "self")]
    pub self_cycles: u64,
    /// Cycles in it and its callees.
    pub total: u64,
}

/// One picture, looked at closely.
#[derive(Clone, Debug, Serialize)]
pub struct Detail {
    /// Its number.
    pub picture: u64,
    /// Its cycles.
    #[serde(flatten)]
    pub breakdown: Breakdown,
    /// Its pixels.
    pub screen: Screen,
}

/// A picture's pixels and what they cost, row by row from the top left.
#[derive(Clone, Debug, Serialize)]
pub struct Screen {
    /// Red, green and blue of each colour.
    pub palette: Vec<u8>,
    /// Each pixel's colour.
    pub pixels: Vec<u8>,
    /// How often each was written.
    pub writes: Vec<u32>,
    /// The cycles that led up to those writes.
    pub cycles: Vec<u64>,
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
    pub(crate) fn pictures_after_startup(&self) -> u64 {
        self.pictures - u64::from(self.startup_cycles > 0)
    }
}
