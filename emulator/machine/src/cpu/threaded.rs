//! The fast interpreter.
//!
//! Each instruction has a handler that ends by calling the next one's, and the compiler turns those
//! calls into jumps. Common pairs of instructions share a handler. Handlers reach only RAM, ROM and
//! decoded code: before anything else they return, and the stepper runs that instruction.
//!
//! The clock is checked at jumps, at taken branches, and after [`UNCHECKED_CYCLES`] of straight
//! code. That is exact, because the stepper also runs that many cycles at the end of each frame.
#![allow(unsafe_code)]

use super::Cpu;
use super::execute::{Reach, execute};
use super::fusion::{FUSED, HANDLERS, PAIRS, SINGLES, UNCHECKED_CYCLES, with_fused_names};
use super::program::{Program, Slot, slot_index};
use crate::cartridge::Rom;
use crate::isa::{Operation, table::with_operation_names};
use crate::state::Ram;
use crate::{Access, Cause, Probe, bus};
use axel8_sdk::spec::memory::ROM;
use core::ops::Range;

/// Cycles after which the handlers return. It bounds the host's stack if a call did stay a call.
const SLICE_CYCLES: u64 = 4096;

/// Runs from a slot, with some cycles left in the slice, until they are spent or the stepper is
/// needed. It returns nothing, since a result keeps some calls from becoming jumps.
///
/// # Safety
///
/// The slot must be in the CPU's program, and have this handler or be a checkpoint with this
/// operation. The host must pass [`host_is_fit`].
type Handler<P> = unsafe fn(*const Slot, i64, &mut Cpu<P>, &mut Ram, &Table<P>);

/// The handlers, numbered as in [`fusion`](super::fusion).
struct Table<P>([Handler<P>; HANDLERS]);

impl<P: Probe> Table<P> {
    const NEW: Self = {
        macro_rules! singles {
            ($($name:ident)*) => { [$(single::<{ Operation::$name as u8 }, false, P>),*] };
        }
        macro_rules! pairs {
            ($($name:ident)*) => {{
                const fn after<const FIRST: u8, P: Probe>() -> [[Handler<P>; 2]; FUSED.len()] {
                    if !P::FUSES {
                        return [[single::<FIRST, false, P>; 2]; _];
                    }
                    [$([
                        pair::<FIRST, { Operation::$name as u8 }, false, P>,
                        pair::<FIRST, { Operation::$name as u8 }, true, P>,
                    ]),*]
                }
                [$(after::<{ Operation::$name as u8 }, P>()),*]
            }};
        }
        let singles: [Handler<P>; SINGLES] = with_operation_names!(singles);
        let pairs = with_fused_names!(pairs);
        let mut table = [checkpoint as Handler<P>; HANDLERS];
        table.split_at_mut(SINGLES).0.copy_from_slice(&singles);
        table.split_at_mut(PAIRS).1.copy_from_slice(pairs.as_flattened().as_flattened());
        Self(table)
    };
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

/// Runs from `pc` for a slice of `time`, if it can, and gives the address and time it got to.
#[inline(always)]
pub(super) fn run<P: Probe>(
    cpu: &mut Cpu<P>,
    ram: &mut Ram,
    pc: u32,
    time: Range<u64>,
) -> (u32, u64) {
    let slice = time.end.saturating_sub(time.start + u64::from(UNCHECKED_CYCLES)).min(SLICE_CYCLES);
    if slice == 0 || slot_index(pc) >= cpu.code().len() || !cpu.threaded.host_is_fit {
        return (pc, time.start);
    }
    cpu.threaded.slice_end = time.start + slice;
    // SAFETY: the slot is in the program, and the host is fit.
    unsafe { next(slot_at(cpu, pc), slice as i64, cpu, ram, &Table::NEW) };
    cpu.threaded.left_at
}

/// What the handlers keep in the [`Cpu`].
pub(super) struct Threaded {
    /// Where the slot for address 0 would be.
    origin: *const Slot,
    /// The time at which no cycles are left in the slice.
    slice_end: u64,
    /// The address and the time at which the handlers returned.
    left_at: (u32, u64),
    host_is_fit: bool,
}

impl Threaded {
    pub fn new(program: &Program) -> Self {
        let origin = program.slots.as_ptr().wrapping_sub(ROM.start as usize / 4);
        Self { origin, slice_end: 0, left_at: (0, 0), host_is_fit: program.host_is_fit }
    }

    #[inline(always)]
    fn now(&self, left: i64) -> u64 {
        self.slice_end.wrapping_sub(left as u64)
    }
}

/// The slot for an aligned address in the code.
#[inline(always)]
fn slot_at<P>(cpu: &Cpu<P>, pc: u32) -> *const Slot {
    cpu.threaded.origin.wrapping_byte_add(pc as usize * (size_of::<Slot>() / 4))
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
        // An instruction with a fixed target outside the code is left to the stepper.
        if fixed || slot_index(target) < self.code_length { Ok(()) } else { Err(()) }
    }

    #[inline(always)]
    fn trap(_: Cause) {}
}

/// Defines a [`Handler`] that runs these operations, from its slot on. If they are `CHAINED`, the
/// second one's first operand is the result of the first, and need not come through memory.
macro_rules! handler {
    ($name:ident: $($operation:ident)*) => {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "lzcnt,bmi2"))]
        #[allow(unused_assignments, reason = "nothing follows the last result")]
        unsafe fn $name<$(const $operation: u8,)* const CHAINED: bool, P: Probe>(
            mut slot: *const Slot,
            mut left: i64,
            cpu: &mut Cpu<P>,
            ram: &mut Ram,
            table: &Table<P>,
        ) {
            let mut result = None;
            // SAFETY: `Plain` allows only jumps to slots of the program, and its last slot is a
            // trap, so any instruction that runs has a slot after it.
            unsafe {
                $(
                    let mut reach = Plain { ram, rom: cpu.rom, code_length: cpu.slots.len() - 1 };
                    let now = cpu.threaded.now(left);
                    let Ok(effect) = execute::<$operation, _, _>(&*slot, result, cpu, &mut reach, now) else {
                        return leave(slot, left, cpu);
                    };
                    left -= i64::from(effect.cycles);
                    if let Some(target) = effect.jump {
                        slot = slot_at(cpu, target);
                        if left <= 0 {
                            return leave(slot, left, cpu);
                        }
                        return next(slot, left, cpu, ram, table);
                    }
                    (slot, result) = (slot.add(1), effect.written.filter(|_| CHAINED));
                )*
                next(slot, left, cpu, ram, table)
            }
        }
    };
}
handler!(single: OPERATION);
handler!(pair: FIRST SECOND);

/// A [`Handler`] that checks the clock, and then runs the slot's instruction.
unsafe fn checkpoint<P>(
    slot: *const Slot,
    left: i64,
    cpu: &mut Cpu<P>,
    ram: &mut Ram,
    table: &Table<P>,
) {
    // SAFETY: the slot is in the program, and gets the handler of its own operation.
    unsafe {
        if left <= 0 {
            return leave(slot, left, cpu);
        }
        table.0[(*slot).instruction.operation as usize](slot, left, cpu, ram, table);
    }
}

/// A [`Handler`]'s way out, before the slot's instruction.
#[cold]
#[inline(never)]
unsafe fn leave<P>(slot: *const Slot, left: i64, cpu: &mut Cpu<P>) {
    // SAFETY: handlers pass only slots of the program.
    cpu.threaded.left_at = (unsafe { (*slot).pc }, cpu.threaded.now(left));
}

/// Calls the slot's handler, on the terms of a [`Handler`].
#[inline(always)]
unsafe fn next<P>(slot: *const Slot, left: i64, cpu: &mut Cpu<P>, ram: &mut Ram, table: &Table<P>) {
    // SAFETY: `choose_handlers` gave the slot an index into the table.
    unsafe { table.0.get_unchecked(usize::from((*slot).handler))(slot, left, cpu, ram, table) }
}
