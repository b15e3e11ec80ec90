//! The fast interpreter.
//!
//! Each instruction has a handler that ends by calling the next one's, and the compiler turns those
//! calls into jumps. Common pairs of instructions share a handler. Handlers reach only RAM, ROM and
//! decoded code: before anything else they return, and the stepper runs that instruction.
//!
//! The clock is checked at jumps, at taken branches, and after [`UNCHECKED_CYCLES`] of straight
//! code. That is exact, because the stepper also runs that many cycles at the end of each frame.

use super::execute::{Effect, Reach, execute};
use super::program::{Slot, slot_index};
use super::registers::RegisterFile;
use crate::cartridge::Rom;
use crate::isa::{Class, Format, Operation, table::with_operation_names};
use crate::state::Ram;
use crate::{Access, Cartridge, Cause, Probe, bus};
use alloc::vec::Vec;
use axel8_sdk::spec::{cost, memory::ROM};
use core::ops::Range;

/// The most that straight code can cost between two checks of the clock.
const UNCHECKED_CYCLES: u32 = 1024;
/// Cycles after which the handlers return. It bounds the host's stack if a call did stay a call.
const SLICE_CYCLES: u64 = 4096;

/// What handlers work on, apart from what they pass in the host's registers.
struct Context<'a, P> {
    rom: &'a Rom,
    code: &'a [Slot],
    /// Where the slot for address 0 would be.
    origin: *const Slot,
    probe: &'a mut P,
    slice_end: u64,
}

/// Takes the slot to run, and the cycles left in the slice. Gives the same for the slot it left.
///
/// # Safety
///
/// The slot must be in the context's program, and have this handler or that of its operation.
/// The table must be [`Table::NEW`], and the host must pass [`host_is_fit`].
type Handler<P> = unsafe fn(
    *const Slot,
    i64,
    &mut RegisterFile,
    &mut Ram,
    &mut Context<P>,
    &Table<P>,
) -> (*const Slot, i64);

const SINGLES: usize = Operation::ALL.len();
const CHECKPOINT: usize = SINGLES;
const PAIRS: usize = CHECKPOINT + 1;
const HANDLERS: usize = PAIRS + FUSED.len() * FUSED.len();
/// The handler that does nothing but return.
const LEAVE: usize = Operation::Illegal as usize;

/// A handler for each operation, one that checks the clock, and one for each pair of [`FUSED`].
struct Table<P>([Handler<P>; HANDLERS]);

macro_rules! define_pairs {
    ($($name:ident)*) => {
        /// The operations that are common enough for every pair of them to have a handler.
        const FUSED: &[Operation] = &[$(Operation::$name),*];

        const fn pairs<P: Probe>() -> [[Handler<P>; FUSED.len()]; FUSED.len()] {
            const fn starting_with<const FIRST: u8, P: Probe>() -> [Handler<P>; FUSED.len()] {
                [$(pair::<FIRST, { Operation::$name as u8 }, P>),*]
            }
            [$(starting_with::<{ Operation::$name as u8 }, P>()),*]
        }
    };
}
define_pairs!(Add Addi Sub And Andi Or Xor Slli Srli Srai Lui Mul Lbu Lw Sb Sw Beq Bne Blt Bge Bltu Bgeu);

impl<P: Probe> Table<P> {
    const NEW: Self = {
        macro_rules! singles {
            ($($name:ident)*) => { [$(single::<{ Operation::$name as u8 }, P>),*] };
        }
        let singles: [Handler<P>; SINGLES] = with_operation_names!(singles);
        let mut table = [checkpoint as Handler<P>; HANDLERS];
        table.split_at_mut(SINGLES).0.copy_from_slice(&singles);
        table.split_at_mut(PAIRS).1.copy_from_slice(pairs().as_flattened());
        Self(table)
    };
}

/// Chooses each slot's handler. The last slot must be a trap.
pub(super) fn with_handlers(mut slots: Vec<Slot>) -> Vec<Slot> {
    let code_length = slots.len() - 1;
    let mut unchecked = 0;
    for slot in &mut slots {
        let operation = slot.instruction.operation;
        let has_target = matches!(operation.format(), Format::Branch | Format::Jump);
        unchecked += worst_cycles(operation.class());
        let handler = if has_target && slot_index(slot.instruction.immediate) >= code_length {
            LEAVE
        } else if unchecked > UNCHECKED_CYCLES {
            unchecked = worst_cycles(operation.class());
            CHECKPOINT
        } else {
            operation as usize
        };
        if matches!(operation.class(), Class::Jump | Class::Trap) {
            unchecked = 0;
        }
        slot.handler = handler as u16;
    }
    for index in 1..slots.len() {
        let fused =
            |slot: &Slot| FUSED.iter().position(|&operation| operation as u16 == slot.handler);
        if let (Some(first), Some(second)) = (fused(&slots[index - 1]), fused(&slots[index])) {
            slots[index - 1].handler = (PAIRS + first * FUSED.len() + second) as u16;
        }
    }
    slots
}

fn worst_cycles(class: Class) -> u32 {
    const WIDEST: u32 = 1 << 31;
    match class {
        Class::Divide => cost::divide(WIDEST, WIDEST),
        Class::Multiply => cost::multiply(WIDEST, WIDEST),
        _ => cost::memory(4) + cost::ROM_ACCESS,
    }
}

/// Whether the host has the instructions that the handlers are compiled with.
pub(super) fn host_is_fit() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        let cpu = raw_cpuid::CpuId::new();
        cpu.get_extended_processor_and_feature_identifiers().is_some_and(|it| it.has_lzcnt())
            && cpu.get_extended_feature_info().is_some_and(|it| it.has_bmi2())
    }
    #[cfg(not(target_arch = "x86_64"))]
    true
}

/// Runs from `pc` for as much of `time` as it can, and gives the address and time it got to.
#[inline(always)]
pub(super) fn run<P: Probe>(
    cartridge: &Cartridge,
    ram: &mut Ram,
    registers: &mut RegisterFile,
    probe: &mut P,
    mut pc: u32,
    time: Range<u64>,
) -> (u32, u64) {
    let (code, first) = (cartridge.program.code(), cartridge.program.slots().as_ptr());
    let end = time.end.saturating_sub(UNCHECKED_CYCLES.into());
    let mut now = time.start;
    if now < end && slot_index(pc) < code.len() && cartridge.program.threaded() {
        let slice = SLICE_CYCLES.min(end - now);
        let origin = first.wrapping_sub(ROM.start as usize / 4);
        let mut context =
            Context { rom: &cartridge.rom, code, origin, probe, slice_end: now + slice };
        #[allow(unsafe_code)]
        // SAFETY: the slot is in the program, and the host is fit. Handlers return a slot of it too.
        unsafe {
            let slot = first.add(slot_index(pc));
            let (slot, left) = next(slot, slice as i64, registers, ram, &mut context, &Table::NEW);
            (pc, now) = ((*slot).pc, context.slice_end.wrapping_sub(left as u64));
        }
    }
    (pc, now)
}

/// RAM, ROM and the decoded code.
struct Plain<'a> {
    ram: &'a mut Ram,
    rom: &'a Rom,
    code_length: usize,
}

impl Reach for Plain<'_> {
    type Refusal = ();

    #[inline(always)]
    fn load(&mut self, access: Access, _now: u64) -> Result<(u32, u32), ()> {
        bus::load_plain(self.ram, self.rom, access).ok_or(())
    }

    #[inline(always)]
    fn store(&mut self, access: Access, value: u32, _now: u64) -> Result<(), ()> {
        bus::store_plain(self.ram, access, value).ok_or(())
    }

    #[inline(always)]
    fn jump(&mut self, target: u32, fixed: bool) -> Result<(), ()> {
        // An instruction with a fixed target outside the code has the handler `LEAVE`.
        if fixed || slot_index(target) < self.code_length { Ok(()) } else { Err(()) }
    }

    #[inline(always)]
    fn trap(_: Cause) {}
}

/// Defines a [`Handler`] that runs these operations, from its slot on.
macro_rules! handler {
    ($name:ident: $($operation:ident)*) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "lzcnt,bmi2"))]
        unsafe fn $name<$(const $operation: u8,)* P: Probe>(
            mut slot: *const Slot,
            mut left: i64,
            registers: &mut RegisterFile,
            ram: &mut Ram,
            context: &mut Context<P>,
            table: &Table<P>,
        ) -> (*const Slot, i64) {
            // SAFETY: `Plain` allows only jumps to slots of the program, and its last slot is a
            // trap, so any instruction that runs has a slot after it.
            unsafe {
                $(
                    let mut reach = Plain { ram, rom: context.rom, code_length: context.code.len() };
                    let now = context.slice_end.wrapping_sub(left as u64);
                    let outcome = execute::<$operation, _>(&*slot, registers, &mut reach, context.probe, now);
                    let Ok(Effect { cycles, jump }) = outcome else {
                        core::hint::cold_path();
                        return (slot, left);
                    };
                    left -= i64::from(cycles);
                    if let Some(target) = jump {
                        slot = context.origin.wrapping_byte_add(target as usize * (size_of::<Slot>() / 4));
                        if left <= 0 {
                            core::hint::cold_path();
                            return (slot, left);
                        }
                        return next(slot, left, registers, ram, context, table);
                    }
                    slot = slot.add(1);
                )*
                next(slot, left, registers, ram, context, table)
            }
        }
    };
}
handler!(single: OPERATION);
handler!(pair: FIRST SECOND);

/// A [`Handler`] that checks the clock, and then runs the slot's instruction.
#[allow(unsafe_code)]
unsafe fn checkpoint<P>(
    slot: *const Slot,
    left: i64,
    registers: &mut RegisterFile,
    ram: &mut Ram,
    context: &mut Context<P>,
    table: &Table<P>,
) -> (*const Slot, i64) {
    if left <= 0 {
        return (slot, left);
    }
    // SAFETY: this is the handler of the slot's own operation, and any target has been checked.
    unsafe {
        table.0[(*slot).instruction.operation as usize](slot, left, registers, ram, context, table)
    }
}

/// Calls the slot's handler, on the terms of a [`Handler`].
#[allow(unsafe_code)]
#[inline(always)]
unsafe fn next<P>(
    slot: *const Slot,
    left: i64,
    registers: &mut RegisterFile,
    ram: &mut Ram,
    context: &mut Context<P>,
    table: &Table<P>,
) -> (*const Slot, i64) {
    // SAFETY: `with_handlers` gave the slot an index into the table.
    unsafe {
        table.0.get_unchecked(usize::from((*slot).handler))(
            slot, left, registers, ram, context, table,
        )
    }
}
