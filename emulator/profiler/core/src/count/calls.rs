//! The calls that have been made, with a quick way back to each.

use super::Context;
use super::blocks::Block;
use crate::HashMap;
use alloc::{boxed::Box, collections::BTreeMap};
use core::mem;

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    call: Call,
    callee: Block,
    count: u64,
}

#[derive(Debug)]
pub(super) struct Calls {
    known: HashMap<Call, Block>,
    /// The last call that fell into each slot, and its count since then.
    recent: Box<[Record; RECENT]>,
    /// How often each address was called, apart from the counts in `recent`.
    counts: HashMap<u32, u64>,
}

impl Calls {
    pub fn new() -> Self {
        let never = Call { context: Context::ROOT, from: 0, to: 0 };
        let recent = Box::new([Record { call: never, callee: Block::default(), count: 0 }; RECENT]);
        Self { known: HashMap::default(), recent, counts: HashMap::default() }
    }

    /// The record of a call, if it was made lately.
    #[inline(always)]
    pub fn recent(&mut self, call: Call) -> Option<&mut Record> {
        let record = &mut self.recent[call.slot()];
        if record.call == call { Some(record) } else { None }
    }

    /// The callee's block, if the call has been made before.
    pub fn callee(&self, call: Call) -> Option<Block> {
        self.known.get(&call).copied()
    }

    pub fn is_full(&self) -> bool {
        self.known.len() >= MAX_CALLS
    }

    /// Counts any call.
    pub fn add(&mut self, call: Call, callee: Block) {
        if !self.is_full() {
            self.known.insert(call, callee);
        }
        let old = mem::replace(&mut self.recent[call.slot()], Record { call, callee, count: 1 });
        *self.counts.entry(old.call.to).or_default() += old.count;
    }

    /// Gives how often each address was called, and starts again from zero.
    pub fn take(&mut self) -> BTreeMap<u32, u64> {
        for Record { call, count, .. } in &mut *self.recent {
            *self.counts.entry(call.to).or_default() += mem::take(count);
        }
        self.counts.drain().filter(|&(_, count)| count > 0).collect()
    }
}

impl Record {
    /// Counts the call once more, and gives its callee's block.
    #[inline(always)]
    pub fn repeat(&mut self) -> &Block {
        self.count += 1;
        &self.callee
    }
}

impl Call {
    #[inline(always)]
    fn slot(self) -> usize {
        (self.from as usize / 4 + self.context.number() * 97) % RECENT
    }
}
