//! An earlier profile, read back from its JSON.

mod comparison;

use crate::Profile;
use crate::profile::VERSION;
use crate::program::{as_written, is_library_name};
use axel8_profiler_core::{grouped, label};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The part of an earlier profile that a comparison needs. It holds no paths.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    title: Arc<str>,
    parameter: Arc<str>,
    first_frame: u64,
    frames: u64,
    late: u64,
    cycles: Cycles,
    startup_cycles: u64,
    memory: Memory,
    after_startup: Costs,
    details: Vec<Costs>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Cycles {
    mean: f64,
    max: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct Memory {
    stack: u32,
}

/// A breakdown, or one picture's detail.
#[derive(Debug, Serialize, Deserialize)]
struct Costs {
    picture: Option<u64>,
    screen: Option<Screen>,
    total_cycles: u64,
    #[serde(default)]
    filling_cycles: u64,
    functions: Vec<Function>,
    zones: Vec<Zone>,
    call_tree: Vec<Node>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Screen {
    palette: Vec<u8>,
    pixels: Vec<u8>,
    writes: Vec<u32>,
    cycles: Vec<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Function {
    name: Arc<str>,
    #[serde(rename = "self")]
    self_cycles: u64,
    total: u64,
    own: Option<bool>,
    #[serde(default)]
    charged: u64,
    #[serde(default)]
    filling: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct Zone {
    name: Arc<str>,
    #[serde(rename = "self")]
    self_cycles: u64,
    total: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct Node {
    depth: usize,
    name: Arc<str>,
    inlined: bool,
    #[serde(rename = "self")]
    self_cycles: u64,
    total: u64,
    own: Option<bool>,
    #[serde(default)]
    filling: u64,
}

/// Why a file cannot serve as a baseline.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BaselineError {
    #[error("it is empty")]
    Empty,
    #[error("it is not JSON from `axel8 profile --json`")]
    NotAProfile(#[from] serde_json::Error),
    #[error("it has format version {0}, and this axel8 reads up to version {VERSION}")]
    TooNew(u32),
    #[error("its run finished no picture after start-up")]
    NoPictures,
}

impl Baseline {
    /// Reads what [`json`](super::json) wrote, in this release or an earlier one.
    pub fn parse(json: &[u8]) -> Result<Self, BaselineError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json);
        if json.trim_ascii().is_empty() {
            return Err(BaselineError::Empty);
        }
        let Header { version } = serde_json::from_slice(json)?;
        if version > VERSION {
            return Err(BaselineError::TooNew(version));
        }
        let mut baseline: Self = serde_json::from_slice(json)?;
        if baseline.cycles.max == 0 {
            return Err(BaselineError::NoPictures);
        }
        baseline.title = label(&baseline.title);
        baseline.parameter = label(&baseline.parameter);
        baseline.details.iter_mut().chain([&mut baseline.after_startup]).for_each(Costs::complete);
        Ok(baseline)
    }

    /// Whether the runs have enough in common for figures to be compared.
    pub(super) fn is_of_the_same_game(&self, profile: &Profile) -> bool {
        // A title may be only a file's name, so the author's functions are the better witness.
        let is_telling = |name: &&str| !matches!(*name, "main" | "_start");
        let old = self.after_startup.functions.iter().filter(|it| it.own == Some(true));
        let old: FxHashSet<&str> = old.map(|it| &*it.name).filter(is_telling).collect();
        let new = profile.whole.functions.iter().filter(|it| it.own);
        let new: FxHashSet<&str> = new.map(|it| &*it.name).filter(is_telling).collect();
        match old.is_empty() || new.is_empty() {
            true => self.title == profile.summary.title,
            false => !old.is_disjoint(&new),
        }
    }

    /// A sentence on what else than the code may account for a change, if anything may.
    pub(super) fn differences(&self, profile: &Profile) -> Option<String> {
        let now = &profile.summary;
        if !self.is_of_the_same_game(profile) {
            let title = &self.title;
            return Some(format!(
                "The runs differ: the baseline is of another cartridge, \"{title}\", so nothing is compared."
            ));
        }
        let frames = |first: u64, count: u64| {
            format!(
                "{} to {}",
                grouped(first),
                grouped(first.saturating_add(count).saturating_sub(1))
            )
        };
        let quoted = |text: &str| format!("\"{text}\"");
        let facts = [
            ("title", quoted(&self.title), quoted(&now.title)),
            ("boot parameter", quoted(&self.parameter), quoted(&now.parameter)),
            (
                "span of frames",
                frames(self.first_frame, self.frames),
                frames(now.first_frame, now.frames),
            ),
        ];
        let changed = facts.iter().filter(|(_, old, new)| old != new);
        let changed: Vec<String> =
            changed.map(|(fact, old, new)| format!("the {fact} was {old}, and is {new}")).collect();
        (!changed.is_empty()).then(|| format!("The runs differ: {}.", changed.join("; ")))
    }
}

impl Costs {
    /// Makes the names safe to print, and works out the fields that the first profiles lack.
    fn complete(&mut self) {
        let respell = |name: &mut Arc<str>| *name = as_written(&label(name)).into();
        self.zones.iter_mut().for_each(|zone| zone.name = label(&zone.name));
        if self.functions.iter().any(|function| function.own.is_none()) {
            self.charge_libraries();
        }
        self.functions.iter_mut().for_each(|function| respell(&mut function.name));
        self.call_tree.iter_mut().for_each(|node| respell(&mut node.name));
    }

    /// Tells the author's functions by their names, and charges each with the libraries under it.
    fn charge_libraries(&mut self) {
        // In Rust, `main` is the SDK's, and the author's has a path.
        let is_rust = self.functions.iter().any(|function| function.name.contains("::main"));
        let is_own = |name: &str| {
            !is_library_name(name) && !name.starts_with("0x") && (name.contains("::") || !is_rust)
        };
        let mut charges = FxHashMap::<Arc<str>, u64>::default();
        let mut nearest_own: Vec<Option<Arc<str>>> = Vec::new();
        for node in &mut self.call_tree {
            node.own = Some(is_own(&node.name));
            nearest_own.truncate(node.depth);
            let above = nearest_own.last().cloned().flatten();
            let payer = if is_own(&node.name) { Some(node.name.clone()) } else { above };
            let charge = charges.entry(payer.clone().unwrap_or(node.name.clone())).or_default();
            *charge = charge.saturating_add(node.self_cycles);
            nearest_own.push(payer);
        }
        for function in &mut self.functions {
            function.own = Some(is_own(&function.name));
            function.charged = charges.get(&function.name).copied().unwrap_or(0);
        }
    }
}
