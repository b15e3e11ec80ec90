//! Which tallies belong to which code, in which context.
//!
//! The CPU asks where to count only after a jump. So ROM is cut at *seams*, which no branch
//! crosses and nothing runs over, and the code between two seams gets its tallies side by side.

use super::Context;
use alloc::{collections::BTreeMap, vec::Vec};
use axel8_machine::Tallies;
use axel8_sdk::spec::memory::ROM;
use serde::{Deserialize, Serialize};

/// The tallies of the code between two seams, in one context.
///
/// Each counter lays its tallies out in its own way, so only the context is stored. A block that
/// holds no code is found afresh at the next instruction.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Block {
    pub context: Context,
    #[serde(skip)]
    pub start: u32,
    #[serde(skip)]
    bytes: u32,
    /// The number that the tally of address 0 would have.
    #[serde(skip)]
    origin: u32,
}

impl Block {
    /// A block that holds no code yet.
    pub fn empty(context: Context) -> Self {
        Self { context, ..Self::default() }
    }

    #[inline(always)]
    pub fn holds(&self, pc: u32) -> bool {
        pc.wrapping_sub(self.start) < self.bytes
    }

    #[inline(always)]
    pub fn tally_for(&self, pc: u32) -> usize {
        self.origin.wrapping_add(pc / 4) as usize
    }
}

/// The blocks that have been entered.
pub(super) struct Blocks {
    pub seams: Vec<u32>,
    entered: BTreeMap<(Context, u32), Block>,
    tallies_used: usize,
}

impl Blocks {
    pub fn new(seams: Vec<u32>) -> Self {
        Self { seams, entered: BTreeMap::new(), tallies_used: 0 }
    }

    /// The block around `pc`. It is the root context's if tallies have run short.
    pub fn around(&mut self, pc: u32, mut context: Context) -> Block {
        let next = self.seams.partition_point(|&seam| seam <= pc);
        let start = self.seams[next - 1];
        let bytes = self.seams[next] - start;
        let tallies = bytes as usize / 4;
        let leaves_room_for_root =
            self.tallies_used + tallies + ROM.size() / 4 <= Tallies::CAPACITY;
        if !leaves_room_for_root && !self.entered.contains_key(&(context, start)) {
            context = Context::ROOT;
        }
        *self.entered.entry((context, start)).or_insert_with(|| {
            let origin = (self.tallies_used as u32).wrapping_sub(start / 4);
            self.tallies_used += tallies;
            Block { context, start, bytes, origin }
        })
    }

    /// The number of each tally in use, after its context and its instruction's address.
    pub fn tallies(&self) -> impl Iterator<Item = (Context, u32, usize)> {
        self.entered.values().flat_map(|block| {
            let addresses = (block.start..block.start + block.bytes).step_by(4);
            addresses.map(|pc| (block.context, pc, block.tally_for(pc)))
        })
    }
}
