//! One play of one cartridge, the same behind every host. It knows no file, thread or clock.
//!
//! A [`Play`] runs a frame at a time, and looks after the save, the states, the recent past and the
//! recording. A [`Console`] puts a player and real time in front of it. A host supplies a
//! [`Shelf`] to keep bytes on, passes its events in, and shows the [`Event`]s that come out.
#![no_std]

extern crate alloc;

mod cartridge_file;
pub mod console;
mod debugger;
mod envelope;
mod event;
mod history;
mod launch;
pub mod names;
mod play;
pub mod save;
pub mod script;
mod shelf;
pub mod state;

pub use cartridge_file::{CartridgeError, CartridgeFile, MAX_CARTRIDGE_BYTES, Origin};
pub use console::Console;
pub use debugger::{Debugger, Progress};
pub use envelope::EnvelopeError;
pub use event::{Event, Notice};
pub use history::Clip;
pub use launch::Launch;
pub use play::Play;
pub use script::Script;
pub use shelf::{Immediate, Job, Place, Shelf, ShelfError};
pub use state::Moment;
