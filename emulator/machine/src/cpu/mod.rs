//! The CPU.
//!
//! [`execute`] says what an instruction does, and two [`Engine`]s call it. The stepper handles
//! everything, one instruction at a time. The threaded one is several times as fast, and leaves
//! to the stepper whatever is rare: devices, faults, and the last cycles of a frame.

mod engine;
mod execute;
mod forms;
mod program;
mod registers;
mod stepper;
mod threaded;
mod widths;

pub use engine::{Engine, EngineUnavailable};
pub(crate) use execute::check_jump;
pub(crate) use program::Program;
pub(crate) use registers::Registers;
pub(crate) use stepper::Stepper;
pub(crate) use threaded::Code;
