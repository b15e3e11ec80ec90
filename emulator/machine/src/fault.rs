//! A cartridge's mistakes, by name.

use alloc::string::String;
use core::fmt;
use serde::{Deserialize, Serialize};

/// Why and where the machine stopped. The instruction at `pc` changed nothing and cost nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}, at {pc:#08x}")]
pub struct Fault {
    /// What went wrong.
    pub cause: Cause,
    /// The address of the instruction.
    pub pc: u32,
}

/// What went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Cause {
    /// The cartridge panicked. The message is its own text, and may hold anything.
    #[error("panic: {0}")]
    Panic(String),
    /// The word is not an instruction of RV32IM or Zbb.
    #[error("illegal instruction {0:#010x}")]
    IllegalInstruction(u32),
    /// `ebreak`, with no debugger attached.
    #[error("breakpoint (ebreak) with no debugger attached")]
    Breakpoint,
    /// Execution would leave ROM.
    #[error("jump outside ROM, to {0:#08x}")]
    JumpOutsideRom(u32),
    /// A jump to an address that is not a multiple of four.
    #[error("misaligned jump to {0:#08x}")]
    MisalignedJump(u32),
    /// The stack has grown past the bottom of RAM.
    #[error("stack overflow: {0}")]
    StackOverflow(Access),
    /// An access to the guard at the bottom of RAM.
    #[error("null pointer: {0}")]
    NullPointer(Access),
    /// An access that does not lie wholly in one region.
    #[error("unmapped address: {0}")]
    Unmapped(Access),
    /// A store to ROM.
    #[error("write to ROM: {0}")]
    WriteToRom(Access),
    /// There is no register of that size and direction there.
    #[error("no such register: {0}")]
    NoSuchRegister(Access),
    /// A register was given a value that it does not take.
    #[error("bad register value {1}: {0}")]
    BadRegisterValue(Access, u32),
}

/// A load or a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// The first address.
    pub address: u32,
    /// How many bytes it moves.
    pub bytes: u8,
    /// Whether it is a store.
    pub write: bool,
}

impl fmt::Display for Access {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let direction = if self.write { "write to" } else { "read of" };
        write!(out, "{}-byte {direction} {:#08x}", self.bytes, self.address)
    }
}
