//! The fast interpreter.
//!
//! Each instruction has a handler that ends by calling the next one's, and the compiler turns those
//! calls into jumps. Common pairs of instructions share a handler. Handlers reach only RAM, ROM and
//! decoded code: before anything else they return, and the stepper runs that instruction.
//!
//! The clock is checked at jumps, at taken branches, and after [`UNCHECKED_CYCLES`] of straight
//! code. That is exact, because the stepper also runs that many cycles at the end of each frame.

mod chooser;
mod handlers;
mod link;
mod memory;
mod tables;

use super::Stepper;
use super::program::Decoded;
use crate::state::Ram;
use crate::tallies::Row;
use crate::{Probe, Tallies};
use alloc::vec::Vec;
use axel8_sdk::spec::memory::ROM;
use core::{fmt, ptr};
use memory::DirectMemory;

/// The most that straight code can cost between two checks of the clock.
const UNCHECKED_CYCLES: u32 = 1024;

/// An instruction, and the handler that runs it. A pair's handler belongs to its first slot, and
/// the second keeps one of its own.
#[repr(align(16))]
struct Slot<P> {
    decoded: Decoded,
    handler: handlers::Handler<P>,
}

/// A program as the handlers for one kind of probe run it: a slot for each instruction, and then a
/// trap.
pub(crate) struct Code<P>(Vec<Slot<P>>);

impl<P: Probe> Code<P> {
    /// Runs to the end of the frame, or until the CPU stops.
    pub fn run<'a>(&'a self, stepper: Stepper<'a, P>, ram: &mut Ram) {
        let rom = &*stepper.bus.cartridge.rom;
        let code = &self.0[..self.0.len() - 1];
        let mut thread = Thread {
            stepper,
            origin: self.0.as_ptr().wrapping_sub(ROM.start as usize / 4),
            row_origin: ptr::null_mut(),
            slice_end: 0,
            memory: DirectMemory { rom, code, tally_after_jump: 0, ram: *ram },
        };
        while thread.stepper.has_time() {
            thread.run_slice();
            if thread.stepper.has_time() {
                thread.stepper.step(&mut thread.memory.ram);
            }
        }
        thread.stepper.store();
        *ram = thread.memory.ram;
    }
}

impl<P> fmt::Debug for Code<P> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Code of {} slots", self.0.len())
    }
}

/// All that the handlers use. It is one block, with RAM copied in, so that it takes only one of the
/// host's registers.
#[repr(C)]
struct Thread<'a, P> {
    stepper: Stepper<'a, P>,
    /// Where the slot for address 0 would be, if the slots reached down that far. Adding a multiple
    /// of an address in ROM then gives its slot, with no subtraction first.
    origin: *const Slot<P>,
    /// A pointer that gives the row of tallies for any slot, once that slot's `row_offset` is added.
    /// It is worked out again after each jump, since the probe may then choose other tallies.
    row_origin: *mut Row,
    /// Handlers count down the cycles left in a slice. This is the time at which they reach zero.
    slice_end: u64,
    memory: DirectMemory<'a, P>,
}

impl<P: Probe> Thread<'_, P> {
    const SLOT_BYTES_PER_ROM_BYTE: usize = size_of::<Slot<P>>() / 4;

    /// The slot for an aligned address in the code.
    #[inline(always)]
    fn slot_at(&self, pc: u32) -> *const Slot<P> {
        self.origin.wrapping_byte_add(pc as usize * Self::SLOT_BYTES_PER_ROM_BYTE)
    }

    /// A slot's address in ROM, and the time at which `left` cycles are left in the slice.
    #[inline(always)]
    fn address_and_time(&self, slot: *const Slot<P>, left: i32) -> (u32, u64) {
        let pc = slot.addr().wrapping_sub(self.origin.addr()) / Self::SLOT_BYTES_PER_ROM_BYTE;
        (pc as u32, self.slice_end.wrapping_sub(left as u64))
    }

    /// Counts the instruction at `pc` in this tally, and those around it in the tallies around.
    #[inline(always)]
    fn find_rows(&mut self, pc: u32, tally: usize) {
        if P::COUNTS {
            let row = self.stepper.rows.as_mut_ptr().wrapping_add(Tallies::index(tally));
            self.row_origin = row.wrapping_byte_sub(Self::row_offset(self.slot_at(pc)));
        }
    }

    /// How far a slot's row is from `row_origin`. Rows lie in the same order as slots.
    #[inline(always)]
    fn row_offset(slot: *const Slot<P>) -> usize {
        const { assert!(size_of::<Row>().is_multiple_of(size_of::<Slot<P>>())) };
        slot.addr().wrapping_mul(size_of::<Row>() / size_of::<Slot<P>>())
    }
}
