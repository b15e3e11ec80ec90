//! The probe: exact cycles for each instruction, in each calling context.
//!
//! Each function gets a block of counters for each context that it runs in, and the probe keeps the
//! current block at hand. So an instruction costs two additions, and a call costs one look-up.
//! Names, lines and inlined functions are worked out afterwards, from the addresses.

use super::calls::{Call, Calls};
use super::contexts::{Context, Contexts};
use super::stretch::Counts;
use super::tallies::{Block, Tallies};
use crate::program::register::{RA, SP, T0, ZERO};
use crate::program::{FunctionStarts, Program};
use axel8_machine::{Jump, Machine, Probe, Step};
use axel8_sdk::spec::memory::RAM;
use std::collections::BTreeMap;

/// A longer function gets several blocks, so that code which never runs needs few counters.
const MAX_BLOCK_BYTES: u32 = 32 << 10;
/// More than RAM has room for. Only calls that never return get there, and they are forgotten.
const MAX_DEPTH: usize = 16_384;
/// How many frames a return may skip, as `longjmp` does.
const MAX_SKIPPED_FRAMES: usize = 64;

/// The calls that have not returned. It can be put back, to count part of a run again.
#[derive(Clone, Debug, Default)]
pub(crate) struct CallStack {
    current: Block,
    /// Each caller's return address and block.
    callers: Vec<(u32, Block)>,
}

pub(crate) struct Counter {
    functions: FunctionStarts,
    pub contexts: Contexts,
    pub stack: CallStack,
    /// The stack pointer at the first call. Before that, start-up code may be half way to it.
    pub first_sp: Option<u32>,
    /// The lowest since then. It is signed since a large frame can leap below address 0.
    pub lowest_sp: i32,
    tallies: Tallies,
    blocks: BTreeMap<(Context, u32), Block>,
    calls: Calls,
}

impl Probe for Counter {
    const FUSES: bool = true;

    #[inline(always)]
    fn stepped(&mut self, step: Step) {
        self.tallies.add(&self.stack.current, step);
        if (step.sp as i32) < self.lowest_sp {
            std::hint::cold_path();
            self.lowest_sp = step.sp as i32;
        }
    }

    #[inline(always)]
    fn jumped(&mut self, jump: Jump) {
        if jump.link != ZERO {
            self.call(jump.from, jump.to, jump.sp);
        } else if matches!(jump.through, RA | T0) {
            self.return_to(jump.to);
        } else if !self.stack.current.holds(jump.to) {
            self.leave_block(jump.from, jump.to);
        }
    }
}

impl Counter {
    /// A counter for a machine that may be deep in its calls already.
    pub fn new(program: &Program, machine: &Machine) -> Self {
        let (mut contexts, mut stack) = (Contexts::default(), CallStack::default());
        for &call in program.callers(machine).calls.iter().rev() {
            stack.callers.push((call + 4, stack.current));
            stack.current.context = contexts.after_call(stack.current.context, call);
        }
        let (tallies, blocks, calls) = (Tallies::new(), BTreeMap::new(), Calls::new());
        let (functions, lowest_sp) = (program.starts.clone(), i32::MIN);
        let mut counter =
            Self { functions, contexts, stack, first_sp: None, lowest_sp, tallies, blocks, calls };
        if machine.frames() > 0 {
            counter.watch_stack(machine.register(SP));
        }
        counter
    }

    /// Counts what ran on past the end of its block. Call it before the context changes, and after
    /// each frame.
    #[inline(always)]
    pub fn settle(&mut self) {
        if self.tallies.has_strays() {
            self.count_strays();
        }
    }

    /// Gives the counts so far, and starts again from zero.
    pub fn take(&mut self) -> Counts {
        let mut instructions = Vec::new();
        self.blocks.values().for_each(|&block| instructions.extend(self.tallies.take(block)));
        Counts { instructions, calls: self.calls.take() }
    }

    #[inline(never)]
    fn call(&mut self, from: u32, to: u32, sp: u32) {
        self.settle();
        if self.first_sp.is_none() || self.stack.callers.len() == MAX_DEPTH {
            self.prepare_unusual_call(sp);
        }
        self.stack.callers.push((from + 4, self.stack.current));
        let call = Call { context: self.stack.current.context, from, to };
        match self.calls.repeat(call) {
            Some(callee) => self.stack.current = callee,
            None => self.enter_by_new_call(call),
        }
    }

    #[inline(never)]
    fn return_to(&mut self, address: u32) {
        self.settle();
        let callers = &mut self.stack.callers;
        for depth in (callers.len().saturating_sub(MAX_SKIPPED_FRAMES)..callers.len()).rev() {
            if callers[depth].0 == address {
                self.stack.current = callers[depth].1;
                return callers.truncate(depth);
            }
        }
    }

    /// A jump to the start of another function is a tail call: both will return at once.
    #[inline(never)]
    fn leave_block(&mut self, from: u32, to: u32) {
        self.settle();
        let call = Call { context: self.stack.current.context, from, to };
        match self.calls.repeat(call) {
            Some(callee) => self.stack.current = callee,
            None if self.functions.contains(&to) => self.enter_by_new_call(call),
            None => self.enter_block_at(to),
        }
    }

    #[cold]
    fn count_strays(&mut self) {
        for number in self.tallies.take_strays() {
            let step = self.tallies.stray(number);
            if !self.stack.current.holds(step.pc) {
                self.enter_block_at(step.pc);
            }
            self.tallies.add(&self.stack.current, step);
        }
    }

    #[cold]
    fn prepare_unusual_call(&mut self, sp: u32) {
        if self.first_sp.is_none() {
            self.watch_stack(sp);
        }
        if self.stack.callers.len() == MAX_DEPTH {
            self.stack.callers.drain(..MAX_DEPTH / 2);
        }
    }

    #[cold]
    fn enter_by_new_call(&mut self, call: Call) {
        if !self.calls.is_full() {
            self.stack.current.context = self.contexts.after_call(call.context, call.from);
        }
        self.enter_block_at(call.to);
        self.calls.add(call, self.stack.current);
    }

    #[cold]
    #[inline(never)]
    fn enter_block_at(&mut self, pc: u32) {
        let function = self.functions.range_around(pc);
        let start = pc - (pc - function.start) % MAX_BLOCK_BYTES;
        let bytes = (function.end - start).min(MAX_BLOCK_BYTES);
        let mut context = self.stack.current.context;
        if !self.tallies.can_spare(bytes) && !self.blocks.contains_key(&(context, start)) {
            context = Context::ROOT;
        }
        let new_block = || self.tallies.new_block(context, start, bytes);
        self.stack.current = *self.blocks.entry((context, start)).or_insert_with(new_block);
    }

    fn watch_stack(&mut self, sp: u32) {
        if (RAM.start..=RAM.end).contains(&sp) {
            (self.first_sp, self.lowest_sp) = (Some(sp), sp as i32);
        }
    }
}
