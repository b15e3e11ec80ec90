//! The AXEL-8 machine: CPU, bus and devices. It knows no window, file, thread or clock.
//!
//! Load a [`Cartridge`], start a [`Machine`] on it, and call [`Machine::run_frame`] with each
//! frame's [`Input`]. Everything that changes is plain data, in a [`State`]. Tools watch the CPU
//! through a [`Probe`].
#![no_std]

extern crate alloc;

mod bus;
mod cartridge;
mod counting;
mod cpu;
mod crash_screen;
mod devices;
mod fault;
mod frame;
pub mod isa;
mod machine;
mod probe;
mod state;
mod tallies;
mod text;

pub use cartridge::{Cartridge, LoadError, Segment};
pub use counting::Counting;
pub use cpu::{Engine, EngineUnavailable};
pub use devices::display::Display;
pub use devices::input::Input;
pub use devices::system::{Parameter, ParameterTooLong};
pub use fault::{Access, Cause, Fault};
pub use frame::{Frame, Picture, ZoneEvent};
pub use machine::Machine;
pub use probe::{Jump, Probe, Step};
pub use state::{SaveMemory, State, Status};
pub use tallies::{Tallies, Tally};
pub use text::text_pixels;
