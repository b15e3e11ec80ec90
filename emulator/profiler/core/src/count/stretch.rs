//! What was counted in part of a run.

use super::Context;
use crate::HashMap;
use crate::breakdown::Zone;
use alloc::{collections::BTreeMap, vec::Vec};
use axel8_machine::Tally;

/// The counts of part of a run, without the instructions that did not run.
#[derive(Debug, Default)]
pub struct Stretch {
    /// In order of context, and then of address.
    pub(crate) instructions: Vec<(Context, u32, Tally)>,
    /// How often each address was called.
    pub(crate) calls: BTreeMap<u32, u64>,
    pub(crate) zones: Vec<Zone>,
    /// The cycles in zones that only fill the time left.
    pub(crate) filling_cycles: u64,
}

impl Stretch {
    /// The addresses that were called.
    pub fn callees(&self) -> impl Iterator<Item = u32> {
        self.calls.keys().copied()
    }

    /// The addresses that ran, some of them several times.
    pub fn addresses(&self) -> impl Iterator<Item = u32> {
        self.instructions.iter().map(|&(_, address, _)| address)
    }

    /// Takes out the counts of a part of this stretch.
    pub fn remove(&mut self, part: &Self) {
        let tallies = part.instructions.iter();
        let tallies: HashMap<_, _> =
            tallies.map(|&(context, pc, tally)| ((context, pc), tally)).collect();
        self.instructions.retain_mut(|(context, pc, tally)| {
            let part = tallies.get(&(*context, *pc)).copied().unwrap_or_default();
            tally.runs -= part.runs;
            tally.by_width.iter_mut().zip(part.by_width).for_each(|(sum, cycles)| *sum -= cycles);
            tally.runs > 0
        });
        for (target, calls) in &part.calls {
            self.calls.entry(*target).and_modify(|sum| *sum -= calls);
        }
        self.zones.retain_mut(|zone| {
            if let Some(part) = part.zones.iter().find(|part| part.is_same_as(zone)) {
                zone.self_cycles -= part.self_cycles;
                zone.total -= part.total;
                zone.entries -= part.entries;
            }
            zone.total > 0
        });
        self.filling_cycles -= part.filling_cycles;
    }
}
