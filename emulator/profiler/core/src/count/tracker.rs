//! The probe that follows calls and returns, and so knows where each instruction is to be counted.
//!
//! Each function gets a block of tallies for each context that it runs in, and a call costs one
//! look-up. Names, lines and inlined functions are worked out afterwards, from the addresses.

use super::blocks::{Block, Blocks};
use super::calls::{Call, Calls};
use super::{Context, Contexts, FILLING_MARK, Layout};
use crate::code::register::{RA, SP, T0, ZERO};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};
use axel8_machine::isa::Class;
use axel8_machine::{Access, Cartridge, Jump, Machine, Probe, Step};
use axel8_sdk::spec::memory::{RAM, ROM};
use axel8_sdk::spec::registers::{ZONE_ENTER, ZONE_LEAVE};
use serde::{Deserialize, Serialize};

/// More than RAM has room for. Only calls that never return get there, and they are forgotten.
const MAX_DEPTH: usize = 16_384;
/// How many frames a return may skip, as `longjmp` does.
const MAX_SKIPPED_FRAMES: usize = 64;

/// The calls that have not returned. It can be put back, to count part of a run again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct CallStack {
    current: Block,
    /// Each caller's return address and block.
    callers: Vec<(u32, Block)>,
    /// How many zones are open, from the outermost one that only fills the time left.
    filling_zones: u64,
}

/// Where the code stood when the stack was at its deepest.
#[derive(Clone, Debug)]
pub struct DeepestStack {
    /// The stack pointer at the first call.
    pub first_sp: u32,
    /// The stack pointer then. It is signed, since a large frame can leap below address 0.
    pub lowest_sp: i32,
    /// The addresses of the calls that led there, outermost first. Each is there once.
    pub calls: Vec<u32>,
    /// The start of the function that was running.
    pub function: u32,
}

pub(crate) struct Tracker {
    pub cartridge: Arc<Cartridge>,
    functions: BTreeSet<u32>,
    pub contexts: Contexts,
    pub(super) stack: CallStack,
    /// The stack pointer at the first call. Before that, start-up code may be half way to it.
    first_sp: Option<u32>,
    /// The lowest at any store since then.
    lowest_sp: i32,
    /// The code that made that store.
    deepest: Block,
    pub(super) blocks: Blocks,
    pub(super) calls: Calls,
}

impl Probe for Tracker {
    const COUNTS: bool = true;

    #[inline(always)]
    fn tally_for(&mut self, pc: u32) -> usize {
        if !self.stack.current.holds(pc) {
            self.enter_block_at(pc);
        }
        self.stack.current.tally_for(pc)
    }

    #[inline(always)]
    fn accessed(&mut self, access: Access, _cycles: u64, sp: u32) {
        if access.write {
            self.note_sp(sp);
        }
    }

    /// Only the stepper reaches the devices, so this sees every zone's edges.
    #[inline(always)]
    fn stepped(&mut self, step: &Step) {
        if let Class::Store(_) = step.operation.class() {
            let [base, value] = step.operands;
            match base.wrapping_add(step.immediate) {
                ZONE_ENTER => self.enter_zone(value),
                ZONE_LEAVE => self.leave_zone(),
                _ => {}
            }
        }
    }

    fn jumped(&mut self, jump: Jump) {
        let call = self.call_by(jump);
        if jump.link != ZERO {
            self.push_caller(jump);
            self.enter_by(call);
        } else if is_return(jump) {
            self.return_to(jump.to);
        } else if !self.stack.current.holds(jump.to) && self.functions.contains(&jump.to) {
            // A tail call: both functions will return at once.
            self.enter_by(call);
        }
    }

    /// Takes a call that was made lately, a return to the last caller, or a jump within a block.
    #[inline(always)]
    fn jumped_quickly(&mut self, jump: Jump) -> Option<usize> {
        let call = self.call_by(jump);
        let CallStack { current, callers, .. } = &mut self.stack;
        if jump.link != ZERO {
            let is_full = callers.len() == callers.capacity() || callers.len() == MAX_DEPTH;
            if is_full || self.first_sp.is_none() {
                return None;
            }
            let record = self.calls.recent(call)?;
            callers.push((jump.from + 4, *current));
            *current = *record.repeat();
        } else if is_return(jump) {
            let (address, caller) = callers.last()?;
            if *address != jump.to || !caller.holds(jump.to) {
                return None;
            }
            *current = *caller;
            callers.pop();
        } else if !current.holds(jump.to) {
            *current = *self.calls.recent(call)?.repeat();
        }
        Some(current.tally_for(jump.to))
    }
}

#[inline(always)]
fn is_return(jump: Jump) -> bool {
    matches!(jump.through, RA | T0)
}

impl Tracker {
    pub fn new(cartridge: Arc<Cartridge>, layout: Layout, contexts: Contexts) -> Self {
        Self {
            cartridge,
            functions: layout.function_starts,
            contexts,
            stack: CallStack::default(),
            first_sp: None,
            lowest_sp: i32::MIN,
            deepest: Block::default(),
            blocks: Blocks::new(layout.seams),
            calls: Calls::new(),
        }
    }

    /// Starts to follow a machine that has made these `calls`, innermost first.
    pub fn join(&mut self, machine: &Machine, calls: &[u32]) {
        let CallStack { current, callers, .. } = &mut self.stack;
        for &call in calls.iter().rev() {
            callers.push((call + 4, *current));
            current.context = self.contexts.after_call(current.context, call);
        }
        if machine.frames() > 0 {
            self.tally_for(machine.pc().clamp(ROM.start, ROM.end - 4));
            self.watch_stack(machine.register(SP));
        }
    }

    pub fn layout(&self) -> Layout {
        Layout { function_starts: self.functions.clone(), seams: self.blocks.seams.clone() }
    }

    /// The context of the code that is running.
    #[inline(always)]
    pub fn context(&self) -> Context {
        self.stack.current.context
    }

    pub fn deepest_stack(&self) -> Option<DeepestStack> {
        Some(DeepestStack {
            first_sp: self.first_sp?,
            lowest_sp: self.lowest_sp,
            calls: self.contexts.calls(self.deepest.context),
            function: self.deepest.start,
        })
    }

    /// Notes a stack that has overflowed, where the store that would have shown it faulted.
    pub fn end_frame(&mut self, machine: &Machine) {
        self.note_sp(machine.register(SP));
    }

    #[inline(always)]
    fn note_sp(&mut self, sp: u32) {
        if (sp as i32) < self.lowest_sp {
            core::hint::cold_path();
            self.lowest_sp = sp as i32;
            self.deepest = self.stack.current;
        }
    }

    #[inline(always)]
    fn call_by(&self, jump: Jump) -> Call {
        Call { context: self.stack.current.context, from: jump.from, to: jump.to }
    }

    /// Work that only fills the time left gets a context of its own, and so is counted apart.
    fn enter_zone(&mut self, name: u32) {
        let first_character = ROM.offset_of(name, 1).map(|offset| self.cartridge.rom()[offset]);
        if self.stack.filling_zones > 0 {
            self.stack.filling_zones += 1;
        } else if first_character == Some(FILLING_MARK) {
            self.stack.filling_zones = 1;
            self.stack.current = Block::empty(self.contexts.start_filling(self.context()));
        }
    }

    fn leave_zone(&mut self) {
        if self.stack.filling_zones == 1 {
            self.stack.current = Block::empty(self.contexts.stop_filling(self.context()));
        }
        self.stack.filling_zones = self.stack.filling_zones.saturating_sub(1);
    }

    fn return_to(&mut self, address: u32) {
        let callers = &mut self.stack.callers;
        for depth in (callers.len().saturating_sub(MAX_SKIPPED_FRAMES)..callers.len()).rev() {
            if callers[depth].0 == address {
                self.stack.current = callers[depth].1;
                return callers.truncate(depth);
            }
        }
    }

    fn push_caller(&mut self, jump: Jump) {
        if self.first_sp.is_none() {
            self.watch_stack(jump.sp);
        }
        if self.stack.callers.len() == MAX_DEPTH {
            self.stack.callers.drain(..MAX_DEPTH / 2);
        }
        self.stack.callers.push((jump.from + 4, self.stack.current));
    }

    fn enter_by(&mut self, call: Call) {
        if let Some(callee) = self.calls.callee(call) {
            self.stack.current = callee;
        } else {
            if !self.calls.is_full() {
                self.stack.current.context = self.contexts.after_call(call.context, call.from);
            }
            self.enter_block_at(call.to);
        }
        self.calls.add(call, self.stack.current);
    }

    #[cold]
    #[inline(never)]
    fn enter_block_at(&mut self, pc: u32) {
        self.stack.current = self.blocks.around(pc, self.stack.current.context);
    }

    fn watch_stack(&mut self, sp: u32) {
        if (RAM.start..=RAM.end).contains(&sp) {
            self.first_sp = Some(sp);
            self.lowest_sp = sp as i32;
            self.deepest = self.stack.current;
        }
    }
}
