//! The CPU.
//!
//! [`execute`] says what an instruction does, and two interpreters call it. The stepper handles
//! everything, one instruction at a time. The threaded one is several times as fast, and leaves
//! to the stepper whatever is rare: devices, faults, and the last cycles of a frame.

mod execute;
#[cfg(threaded)]
mod fusion;
mod program;
mod registers;
mod stepper;
#[cfg(threaded)]
mod threaded;

pub(crate) use execute::check_jump;
pub(crate) use program::Program;
pub(crate) use registers::Registers;
pub(crate) use stepper::run;

use crate::cartridge::Rom;

/// The CPU while it runs a frame. It is one block, so that it takes one of the host's registers.
#[repr(C)]
struct Cpu<'a, P> {
    rom: &'a Rom,
    /// The program's slots, with the trap that ends them.
    slots: &'a [program::Slot],
    probe: &'a mut P,
    #[cfg(threaded)]
    threaded: threaded::Threaded,
    registers: registers::RegisterFile,
}

impl<'a, P> Cpu<'a, P> {
    /// The slots that hold code.
    #[inline(always)]
    fn code(&self) -> &'a [program::Slot] {
        &self.slots[..self.slots.len() - 1]
    }
}
