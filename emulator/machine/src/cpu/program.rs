//! ROM's code, decoded ahead of time.

use super::registers::DISCARD;
use crate::bus;
use crate::cartridge::Rom;
use crate::isa::{Instruction, Operation};
use alloc::vec::Vec;
use axel8_sdk::spec::memory::ROM;

/// An instruction, ready to run.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(super) struct Slot {
    /// The instruction, with [`DISCARD`] for a destination of `x0`.
    pub instruction: Instruction,
    pub pc: u32,
    /// The threaded interpreter's code for it.
    #[cfg(threaded)]
    pub handler: u16,
}

impl Slot {
    fn new(word: u32, pc: u32) -> Self {
        let mut instruction = Instruction::decode(word, pc);
        if instruction.rd == 0 {
            instruction.rd = DISCARD;
        }
        Self {
            instruction,
            pc,
            #[cfg(threaded)]
            handler: 0,
        }
    }

    /// Decodes the word at an aligned address in ROM.
    pub fn decode(rom: &Rom, pc: u32) -> Self {
        Self::new(bus::read(rom, (pc - ROM.start) as usize, 4), pc)
    }
}

/// A slot for each word from the start of ROM to the end of the code, and then an illegal one.
/// Code that lies further on still runs, but is decoded at each step.
#[derive(Debug)]
pub(crate) struct Program {
    pub(super) slots: Vec<Slot>,
    /// Whether this host can run the threaded interpreter.
    #[cfg(threaded)]
    pub(super) host_is_fit: bool,
}

impl Program {
    pub fn decode(rom: &Rom, end: u32) -> Self {
        let end = end.max(ROM.start).next_multiple_of(4);
        let code = (ROM.start..end).step_by(4).map(|pc| Slot::decode(rom, pc));
        #[cfg_attr(not(threaded), allow(unused_mut))]
        let mut slots: Vec<Slot> =
            code.chain([Slot::new(Operation::Illegal.bits(), end)]).collect();
        #[cfg(threaded)]
        super::fusion::choose_handlers(&mut slots);
        Self {
            slots,
            #[cfg(threaded)]
            host_is_fit: super::threaded::host_is_fit(),
        }
    }
}

/// Which slot is for `pc`. An address that is misaligned or below ROM gives an index past any code.
#[inline(always)]
pub(super) fn slot_index(pc: u32) -> usize {
    pc.wrapping_sub(ROM.start).rotate_right(2) as usize
}
