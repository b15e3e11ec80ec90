//! Counts the cycles of an AXEL-8 cartridge, and adds them up by function and line.
//!
//! A [`Counter`] runs the machine, and counts by address and calling context. The machine is
//! deterministic, so a [`Replayer`] gets the detail of any picture by running it again from a
//! [`Checkpoint`]. A [`CodeMap`] has the names. The profiler's page carries this same crate as
//! WebAssembly, so it needs no `std` and reads no debug information.
#![no_std]

extern crate alloc;

mod analysis;
pub mod breakdown;
pub mod code;
mod count;
mod portable;
mod replay;
mod text;
mod watch;

pub use code::CodeMap;
pub use count::{Checkpoint, Counter, DeepestStack, Layout, Stretch};
pub use portable::{PortableReplayer, PortableRun, Stage};
pub use replay::{Inputs, Replayer};
pub use text::{brief, grouped, label};
pub use watch::Values;

type HashMap<Key, Value> =
    hashbrown::HashMap<Key, Value, core::hash::BuildHasherDefault<rustc_hash::FxHasher>>;
