//! The handlers, and the way into them.
#![allow(unsafe_code)]

use super::link::register_left_by;
use super::tables::Handlers;
use super::{Slot, Thread, UNCHECKED_CYCLES};
use crate::cpu::Stepper;
use crate::cpu::execute::execute;
use crate::cpu::forms::Form;
use crate::cpu::program::word_index;
use crate::isa::Class;
use crate::{Probe, tallies};

/// Cycles after which the handlers return. It bounds the host's stack if a call did stay a call.
const SLICE_CYCLES: u64 = 16_384;

impl<P: Probe> Thread<'_, P> {
    /// Runs handlers for a slice of the time that is left, if it can.
    #[inline(always)]
    pub(super) fn run_slice(&mut self) {
        let Stepper { pc, now, limit, ref cpu, ref rows, .. } = self.stepper;
        let code = self.memory.code;
        let index = word_index(pc);
        let slice = limit.saturating_sub(now + u64::from(UNCHECKED_CYCLES)).min(SLICE_CYCLES);
        if index >= code.len() || slice == 0 || P::COUNTS && rows.is_empty() {
            return;
        }
        let held = |back| {
            let earlier = code.get(index.wrapping_sub(back));
            earlier.map_or(0, |slot| cpu.registers.get(register_left_by(&slot.decoded)))
        };
        let (last, before_last) = (held(1), held(2));
        self.slice_end = now + slice;
        let tally = self.stepper.cpu.probe.tally_for(pc);
        self.find_rows(pc, tally);
        // SAFETY: the slot is in the code, which is linked only on a fit host, and the rows are found.
        unsafe { (code[index].handler)(self.slot_at(pc), slice as i32, self, last, before_last) }
    }
}

/// Defines a handler that runs instructions of these forms, from its slot on.
macro_rules! handler {
    ($abi:literal $name:ident: $($form:ident)*) => {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "lzcnt,bmi2"))]
        pub(super) unsafe extern $abi fn $name<$(const $form: usize,)* P: Probe>(
            mut slot: *const Slot<P>,
            mut left: i32,
            thread: &mut Thread<P>,
            mut last: u32,
            mut before_last: u32,
        ) {
            let row_origin = thread.row_origin;
            // SAFETY: `DirectMemory` allows only jumps to slots of the code, and its last slot is a trap,
            // so any instruction that runs has a slot after it. A row is no further from the one
            // that `find_rows` found than ROM is long, and the tallies have that margin.
            unsafe {
                let next = 'found: {
                    // WebAssembly gets a tail call only from a function with one way out. Other
                    // hosts predict better where each way has its own.
                    macro_rules! go_to {
                        ($handler:expr) => {{
                            let handler: Handler<P> = $handler;
                            if cfg!(target_family = "wasm") {
                                break 'found handler;
                            }
                            return handler(slot, left, thread, last, before_last);
                        }};
                    }
                    $(
                        let at = thread.address_and_time(slot, left);
                        let held = (last, before_last);
                        let cpu = &mut thread.stepper.cpu;
                        let memory = &mut thread.memory;
                        let Ok(effect) = execute::<$form, _, _>(&(*slot).decoded, at, held, cpu, memory) else {
                            go_to!(leave)
                        };
                        (last, before_last) = (effect.value, last);
                        left -= effect.cycles as i32;
                        if P::COUNTS {
                            let row = row_origin.wrapping_byte_add(Thread::row_offset(slot));
                            tallies::count(&mut *row, effect.width, effect.cycles);
                        }
                        if let Some(target) = effect.jump {
                            if const { matches!(Form::numbered($form).operation.class(), Class::Jump) } {
                                thread.find_rows(target, thread.memory.tally_after_jump);
                            }
                            slot = thread.slot_at(target);
                            if left <= 0 {
                                go_to!(leave)
                            }
                            go_to!((*slot).handler)
                        }
                        slot = slot.add(1);
                    )*
                    (*slot).handler
                };
                next(slot, left, thread, last, before_last)
            }
        }
    };
}

macro_rules! handlers {
    ($abi:literal) => {
        /// Runs from a slot, with some cycles left in the slice and two values held, until they are
        /// spent or the stepper is needed. A result would keep some calls from becoming jumps.
        ///
        /// # Safety
        ///
        /// The slot must be in the thread's code, and linking must have chosen this handler for it, or
        /// a checkpoint. If the probe counts, [`Thread::find_rows`] must have been called.
        pub(super) type Handler<P> =
            unsafe extern $abi fn(*const Slot<P>, i32, &mut Thread<P>, u32, u32);

        handler!($abi single: FORM);
        handler!($abi pair: FIRST SECOND);

        /// Checks the clock, and then runs the slot's instruction.
        pub(super) unsafe extern $abi fn checkpoint<P: Probe + 'static>(
            slot: *const Slot<P>,
            left: i32,
            thread: &mut Thread<P>,
            last: u32,
            before_last: u32,
        ) {
            // SAFETY: the slot is in the code, and gets the handler of its own operation.
            unsafe {
                let general = Handlers::GENERAL[(*slot).decoded.operation as usize];
                (if left <= 0 { leave } else { general })(slot, left, thread, last, before_last)
            }
        }

        /// Returns to the stepper, before the slot's instruction.
        #[cold]
        #[inline(never)]
        pub(super) extern $abi fn leave<P: Probe>(
            slot: *const Slot<P>,
            left: i32,
            thread: &mut Thread<P>,
            _: u32,
            _: u32,
        ) {
            (thread.stepper.pc, thread.stepper.now) = thread.address_and_time(slot, left);
        }
    };
}
// Windows' own convention has too few registers for five arguments.
#[cfg(target_arch = "x86_64")]
handlers!("sysv64");
#[cfg(not(target_arch = "x86_64"))]
handlers!("Rust");
