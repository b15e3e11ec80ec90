//! The calls that have been made, with a quick way back to each.

use super::Context;
use super::tallies::Block;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::mem;

/// Past this many different calls, further ones are counted without their context.
const MAX_CALLS: usize = 200_000;
/// Calls that are found without hashing. More would crowd the host's cache.
const RECENT: usize = 2048;

/// A jump from one function to another, in one context.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Call {
    pub context: Context,
    pub from: u32,
    pub to: u32,
}

#[derive(Debug)]
struct Record {
    call: Call,
    callee: Block,
    count: u64,
}

#[derive(Debug)]
pub(super) struct Calls {
    records: Vec<Record>,
    numbers: FxHashMap<Call, u32>,
    /// The number of the last call that fell into each slot.
    recent: Box<[u32; RECENT]>,
}

impl Calls {
    pub fn new() -> Self {
        Self { records: Vec::new(), numbers: FxHashMap::default(), recent: Box::new([0; RECENT]) }
    }

    /// Counts a call that has been made before, and gives its callee's block.
    #[inline(always)]
    pub fn repeat(&mut self, call: Call) -> Option<Block> {
        let slot = (call.from as usize / 4 + call.context.number() * 97) % RECENT;
        let is_recent =
            self.records.get(self.recent[slot] as usize).is_some_and(|it| it.call == call);
        if !is_recent {
            self.recent[slot] = self.number_of(call)?;
        }
        let record = self.records.get_mut(self.recent[slot] as usize)?;
        record.count += 1;
        Some(record.callee)
    }

    pub fn is_full(&self) -> bool {
        self.records.len() >= MAX_CALLS
    }

    /// Counts a call that [`repeat`](Self::repeat) did not know.
    pub fn add(&mut self, mut call: Call, callee: Block) {
        if self.is_full() {
            call = Call { context: Context::ROOT, from: 0, ..call };
        }
        if self.repeat(call).is_none() {
            self.numbers.insert(call, self.records.len() as u32);
            self.records.push(Record { call, callee, count: 1 });
        }
    }

    /// Gives how often each address was called, and starts again from zero.
    pub fn take(&mut self) -> BTreeMap<u32, u64> {
        let mut counts = BTreeMap::new();
        for Record { call, count, .. } in self.records.iter_mut().filter(|it| it.count > 0) {
            *counts.entry(call.to).or_default() += mem::take(count);
        }
        counts
    }

    #[cold]
    #[inline(never)]
    fn number_of(&self, call: Call) -> Option<u32> {
        self.numbers.get(&call).copied()
    }
}
