//! Cycles, divided up. Serialised, these are parts of the JSON that `docs/profile-json.md` describes.

use crate::code::SourceLine;
use alloc::string::{String, ToString};
use alloc::{sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

/// Some cycles, divided up in several ways. Lists have the dearest first, unless they say otherwise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Breakdown {
    /// How many cycles there are.
    pub total_cycles: u64,
    /// How many of them only filled the time left.
    pub filling_cycles: u64,
    /// By function. Self cycles add up to the total.
    pub functions: Vec<Function>,
    /// By source line.
    pub lines: Vec<Line>,
    /// By the cartridge's zones.
    pub zones: Vec<Zone>,
    /// By instruction class. They add up to the total.
    pub classes: Vec<Class>,
    /// What could be cheaper, the greatest saving first.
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
    /// Whether the cartridge's author wrote it.
    pub own: bool,
    /// Cycles in it and in the libraries that it uses. They add up to the total.
    pub charged: u64,
    /// How many of those only filled the time left.
    pub filling: u64,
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
    /// Whether the cartridge's author wrote it.
    pub own: bool,
    /// Cycles in its own instructions.
    pub direct: u64,
    /// How many of its self cycles only filled the time left.
    pub filling: u64,
    /// The library function that has most of its self cycles, if one has.
    pub callee: Option<Arc<str>>,
}

/// A zone.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// Whether it only fills the time left.
    pub fills_time: bool,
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
    /// What sort of cost it is.
    pub kind: HintKind,
    /// Where to make the change.
    #[serde(flatten)]
    pub place: Place,
    /// How many cycles it concerns.
    pub cycles: u64,
    /// About how many of them the advice would save.
    pub saving: u64,
    /// The least and the greatest of the values seen there.
    pub values: Option<[i32; 2]>,
    /// What the cycles are spent on.
    pub finding: String,
    /// What to try.
    pub advice: &'static str,
}

/// The sorts of [`Hint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the manual has a table of them")]
pub enum HintKind {
    Repeated,
    Float,
    Division,
    LongDivision,
    WideArithmetic,
    WideStorage,
    TableInRom,
    Copying,
    Formatting,
    StackTraffic,
}

/// Where in the source something happens.
#[derive(Clone, Debug, Serialize)]
pub struct Place {
    /// A file's name and a line or, without debug information, a function.
    #[serde(rename = "place")]
    pub text: String,
    /// The function that it lies in.
    pub function: Arc<str>,
    /// The line, with its file's whole path.
    pub source: Option<SourceLine>,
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
    /// Whether the cartridge's author wrote it.
    pub own: bool,
    /// How much of the total only filled the time left.
    pub filling: u64,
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

impl Zone {
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.fills_time == other.fills_time
    }
}

impl Place {
    /// A place in `function`.
    pub fn new(function: Arc<str>, source: Option<SourceLine>) -> Self {
        let text = source.as_ref().map_or_else(|| function.to_string(), ToString::to_string);
        Self { text, function, source }
    }
}
