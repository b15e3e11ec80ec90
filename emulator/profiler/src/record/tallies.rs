//! The counters that each instruction adds to.
//!
//! This is the profiler's inner loop. It is inlined into every handler of the interpreter, where a
//! single call, even one never made, would have each handler save and restore its registers. So the
//! tables have fixed sizes, which need no bounds checks, and the rare case is put off until later.

use super::Context;
use super::stretch::Tally;
use axel8_machine::Step;
use axel8_sdk::spec::{CYCLES_PER_FRAME, memory::ROM};
use std::mem;
use std::ops::Range;

const ROM_INSTRUCTIONS: usize = ROM.size() / 4;
/// Room for all of ROM twice over. Only the part in use takes memory.
const CAPACITY: usize = 2 * ROM_INSTRUCTIONS;
/// More than the instructions of a frame.
const MAX_STRAYS: usize = (CYCLES_PER_FRAME as usize + 1).next_power_of_two();

/// The counters of a stretch of code, in one context.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub context: Context,
    start: u32,
    bytes: u32,
    /// The index that the counters of address 0 would have.
    origin: u32,
}

pub(super) struct Tallies {
    /// Runs, then cycles for the widths 4, 1, 2 and 3.
    counters: Box<[[u64; 5]; CAPACITY]>,
    used: usize,
    /// The address, width and cycles of instructions that ran outside the block at hand.
    strays: Box<[[u32; 3]; MAX_STRAYS]>,
    stray_count: usize,
}

impl Tallies {
    pub fn new() -> Self {
        Self { counters: zeroed(), used: 0, strays: zeroed(), stray_count: 0 }
    }

    /// Counts an instruction, or keeps it as a stray if it is not in `block`.
    #[inline(always)]
    pub fn add(&mut self, block: &Block, Step { pc, cycles, width, .. }: Step) {
        if block.holds(pc) {
            let counters = &mut self.counters[block.index(pc)];
            counters[0] += 1;
            counters[1 + width as usize % 4] += u64::from(cycles);
        } else {
            // Even `into` would stay a call here, where the compiler inlines little.
            std::hint::cold_path();
            self.strays[self.stray_count % MAX_STRAYS] = [pc, width as u32, cycles];
            self.stray_count += 1;
        }
    }

    #[inline(always)]
    pub fn has_strays(&self) -> bool {
        self.stray_count > 0
    }

    /// Forgets the strays, and gives their numbers. They must be collected at least once a frame.
    pub fn take_strays(&mut self) -> Range<usize> {
        0..mem::take(&mut self.stray_count)
    }

    pub fn stray(&self, number: usize) -> Step {
        let [pc, width, cycles] = self.strays[number];
        Step { pc, cycles, width: width as u8, sp: 0 }
    }

    /// Whether a block of this size would still leave room for all of ROM in one context.
    pub fn can_spare(&self, bytes: u32) -> bool {
        self.used + bytes as usize / 4 <= CAPACITY - ROM_INSTRUCTIONS
    }

    pub fn new_block(&mut self, context: Context, start: u32, bytes: u32) -> Block {
        let origin = (self.used as u32).wrapping_sub(start / 4);
        self.used += bytes as usize / 4;
        Block { context, start, bytes, origin }
    }

    /// Gives the counts of the block's instructions that have run, and clears them.
    pub fn take(&mut self, block: Block) -> impl Iterator<Item = (Context, u32, Tally)> {
        (block.start..block.start + block.bytes).step_by(4).filter_map(move |pc| {
            let counters = Some(&mut self.counters[block.index(pc)]).filter(|it| it[0] > 0)?;
            let [runs, four, one, two, three] = mem::take(counters);
            Some((block.context, pc, Tally { runs, by_width: [one, two, three, four] }))
        })
    }
}

impl Block {
    #[inline(always)]
    pub fn holds(&self, pc: u32) -> bool {
        pc.wrapping_sub(self.start) < self.bytes
    }

    #[inline(always)]
    fn index(&self, pc: u32) -> usize {
        self.origin.wrapping_add(pc / 4) as usize % CAPACITY
    }
}

fn zeroed<T: Clone + Default, const LENGTH: usize>() -> Box<[T; LENGTH]> {
    vec![T::default(); LENGTH].try_into().ok().expect("the length is right")
}
