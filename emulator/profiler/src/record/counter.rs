//! The probe: exact cycles for each instruction, in each calling context.
//!
//! Each function gets a block of counters for each context that it runs in, and the probe keeps the
//! current block at hand. So an instruction costs two additions, and a call costs one look-up.
//! Names, lines and inlined functions are worked out afterwards, from the addresses.

use super::contexts::{Context, Contexts};
use crate::program::register::{RA, SP, T0, ZERO};
use crate::program::{FunctionStarts, Program};
use axel8_machine::{Jump, Machine, Probe, Step};
use axel8_sdk::spec::memory::RAM;
use rustc_hash::FxHashMap;
use std::mem;
use std::ops::AddAssign;

/// A longer function gets several blocks, so that code which never runs needs few counters.
const MAX_BLOCK_BYTES: u32 = 32 << 10;
/// Past this many counters, which take 60 MB, further contexts are not told apart.
const MAX_TALLIES: usize = 1_500_000;
/// Past this many different calls, further ones are counted without their context.
const MAX_CALLS: usize = 200_000;
/// More than RAM has room for. Only calls that never return get there, and they are forgotten.
const MAX_DEPTH: usize = 16_384;
/// How many frames a return may skip, as `longjmp` does.
const MAX_SKIPPED_FRAMES: usize = 64;

/// What one instruction has cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub runs: u64,
    /// Cycles with operands of 1, 2, 3 and 4 bytes.
    pub by_width: [u64; 4],
}

/// What has been counted, without the instructions that did not run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    pub instructions: Vec<(Context, u32, Tally)>,
    /// How often each address was called.
    pub calls: Vec<(u32, u64)>,
}

/// The counters of a stretch of code, in one context.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    context: Context,
    start: u32,
    instructions: u32,
    first_tally: u32,
}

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
    tallies: Vec<Tally>,
    blocks: FxHashMap<(Context, u32), Block>,
    /// The callee's block and the count, by the caller's context and the jump's two ends.
    calls: FxHashMap<(Context, u32, u32), (Block, u64)>,
}

impl Probe for Counter {
    #[inline(always)]
    fn stepped(&mut self, step: Step) {
        if !self.stack.current.holds(step.pc) {
            self.enter_block_at(step.pc);
        }
        let Block { start, first_tally, .. } = self.stack.current;
        let tally = &mut self.tallies[(first_tally + (step.pc - start) / 4) as usize];
        tally.runs += 1;
        tally.by_width[(step.width as usize - 1) % 4] += u64::from(step.cycles);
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
        let (tallies, blocks, calls) = Default::default();
        let (functions, lowest_sp) = (program.starts.clone(), i32::MIN);
        let mut counter =
            Self { functions, contexts, stack, first_sp: None, lowest_sp, tallies, blocks, calls };
        if machine.frames() > 0 {
            counter.watch_stack(machine.register(SP));
        }
        counter
    }

    /// Gives the counts so far, and starts again from zero.
    pub fn take(&mut self) -> Counts {
        let mut counts = Counts::default();
        let mut blocks: Vec<Block> = self.blocks.values().copied().collect();
        blocks.sort_unstable_by_key(|block| block.first_tally);
        for Block { context, start, instructions, first_tally } in blocks {
            let tallies = &mut self.tallies[first_tally as usize..][..instructions as usize];
            let used = (start..).step_by(4).zip(tallies).filter(|(_, tally)| tally.runs > 0);
            counts.instructions.extend(used.map(|(pc, tally)| (context, pc, mem::take(tally))));
        }
        let made = self.calls.iter_mut().filter(|(_, (_, count))| *count > 0);
        counts.calls.extend(made.map(|(&(_, _, to), (_, count))| (to, mem::take(count))));
        counts
    }

    #[inline(never)]
    fn call(&mut self, from: u32, to: u32, sp: u32) {
        if self.first_sp.is_none() {
            self.watch_stack(sp);
        }
        if self.stack.callers.len() == MAX_DEPTH {
            self.stack.callers.drain(..MAX_DEPTH / 2);
        }
        self.stack.callers.push((from + 4, self.stack.current));
        self.enter_function(from, to);
    }

    #[inline(never)]
    fn return_to(&mut self, address: u32) {
        let callers = &mut self.stack.callers;
        let mut recent = callers.iter().enumerate().rev().take(MAX_SKIPPED_FRAMES);
        if let Some((depth, &(_, block))) = recent.find(|(_, caller)| caller.0 == address) {
            self.stack.current = block;
            callers.truncate(depth);
        }
    }

    /// A jump to the start of another function is a tail call: both will return at once.
    #[inline(never)]
    fn leave_block(&mut self, from: u32, to: u32) {
        let is_known = self.calls.contains_key(&(self.stack.current.context, from, to));
        if is_known || self.functions.range_around(to).start == to {
            self.enter_function(from, to);
        }
    }

    #[inline(always)]
    fn enter_function(&mut self, from: u32, to: u32) {
        match self.calls.get_mut(&(self.stack.current.context, from, to)) {
            Some((block, count)) => (self.stack.current, *count) = (*block, *count + 1),
            None => self.enter_by_new_call(from, to),
        }
    }

    #[cold]
    fn enter_by_new_call(&mut self, from: u32, to: u32) {
        let caller = self.stack.current.context;
        let mut key = (Context::ROOT, 0, to);
        if self.calls.len() < MAX_CALLS {
            key = (caller, from, to);
            self.stack.current.context = self.contexts.after_call(caller, from);
        }
        self.enter_block_at(to);
        self.calls.entry(key).or_insert((self.stack.current, 0)).1 += 1;
    }

    #[cold]
    #[inline(never)]
    fn enter_block_at(&mut self, pc: u32) {
        let function = self.functions.range_around(pc);
        let start = pc - (pc - function.start) % MAX_BLOCK_BYTES;
        let instructions = (function.end - start).min(MAX_BLOCK_BYTES) / 4;
        let mut context = self.stack.current.context;
        if self.tallies.len() > MAX_TALLIES && !self.blocks.contains_key(&(context, start)) {
            context = Context::ROOT;
        }
        self.stack.current = *self.blocks.entry((context, start)).or_insert_with(|| {
            let first_tally = self.tallies.len() as u32;
            self.tallies.resize((first_tally + instructions) as usize, Tally::default());
            Block { context, start, instructions, first_tally }
        });
    }

    fn watch_stack(&mut self, sp: u32) {
        if (RAM.start..=RAM.end).contains(&sp) {
            (self.first_sp, self.lowest_sp) = (Some(sp), sp as i32);
        }
    }
}

impl Block {
    #[inline(always)]
    fn holds(self, pc: u32) -> bool {
        pc.wrapping_sub(self.start) / 4 < self.instructions
    }
}

impl Tally {
    pub fn cycles(&self) -> u64 {
        self.by_width.iter().sum()
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        self.runs += other.runs;
        self.by_width.iter_mut().zip(other.by_width).for_each(|(sum, cycles)| *sum += cycles);
    }
}
