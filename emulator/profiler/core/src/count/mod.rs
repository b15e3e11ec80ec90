//! Exact cycles for each instruction in each calling context, and for each zone.

mod blocks;
mod calls;
mod contexts;
mod stretch;
mod tracker;
mod zones;

pub(crate) use contexts::{Context, Contexts};
pub use stretch::Stretch;
pub use tracker::DeepestStack;
pub(crate) use tracker::Tracker;
pub(crate) use zones::ZoneCounter;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use axel8_machine::{Cartridge, Counting, Input, Machine, State, Tallies, Tally};
use core::mem;
use serde::{Deserialize, Serialize};
use tracker::CallStack;
use zones::OpenZones;

/// The first character in the name of a zone that only fills the time left.
const FILLING_MARK: u8 = b'~';

/// What must be known of the code before it can be counted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layout {
    /// Where functions begin.
    pub function_starts: BTreeSet<u32>,
    /// Addresses in rising order, from one end of ROM to the other, that only a jump can cross.
    pub seams: Vec<u32>,
}

/// All that it takes to count again from the start of a picture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The picture's number.
    pub picture: u64,
    /// The number of its first frame.
    pub frame: u64,
    state: Box<State>,
    calls: CallStack,
    zones: OpenZones,
}

/// The tallies that the CPU adds to, the probe that says which, and the zones.
pub struct Counter {
    counting: Counting<Tracker>,
    pub(crate) zones: ZoneCounter,
    frames_in_tallies: u64,
    /// What has been moved out of the tallies, before they could overflow.
    totals: BTreeMap<(Context, u32), Tally>,
}

impl Counter {
    /// A counter for a machine that may be deep in its calls already. `calls` has their addresses,
    /// innermost first.
    pub fn new(layout: Layout, machine: &Machine, calls: &[u32]) -> Self {
        let mut tracker = Tracker::new(machine.cartridge().clone(), layout, Contexts::default());
        tracker.join(machine, calls);
        Self::with(tracker, ZoneCounter::from_time(machine.picture_cycles()))
    }

    pub(crate) fn with(tracker: Tracker, zones: ZoneCounter) -> Self {
        let counting = Counting::new(tracker.cartridge.clone(), tracker);
        Self { counting, zones, frames_in_tallies: 0, totals: BTreeMap::new() }
    }

    /// Runs one frame and counts it.
    pub fn run_frame(&mut self, machine: &mut Machine, input: &Input) {
        if self.frames_in_tallies == Tallies::MAX_FRAMES {
            self.empty_tallies();
        }
        self.frames_in_tallies += 1;
        machine.run_frame_counting(input, &mut self.counting);
        self.counting.probe.end_frame(machine);
        self.zones.add_frame(machine);
    }

    /// Gives the counts so far, and starts again from zero.
    pub fn take(&mut self) -> Stretch {
        self.empty_tallies();
        let totals = mem::take(&mut self.totals).into_iter();
        Stretch {
            instructions: totals.map(|((context, pc), tally)| (context, pc, tally)).collect(),
            calls: self.counting.probe.calls.take(),
            filling_cycles: self.zones.filling_cycles,
            zones: self.zones.take(),
        }
    }

    /// The cycles since the last [`take`](Self::take) that only filled the time left.
    pub fn filling_cycles(&self) -> u64 {
        self.zones.filling_cycles
    }

    /// A checkpoint for `machine`, which this counter has run to the start of a picture.
    pub fn checkpoint(&self, machine: &Machine) -> Checkpoint {
        Checkpoint {
            picture: machine.pictures(),
            frame: machine.frames(),
            state: machine.state().clone().into(),
            calls: self.tracker().stack.clone(),
            zones: self.zones.open.clone(),
        }
    }

    /// Goes back to a checkpoint, and gives the machine there.
    pub(crate) fn resume(&mut self, checkpoint: &Checkpoint) -> Machine {
        self.counting.probe.stack.clone_from(&checkpoint.calls);
        self.zones.resume(checkpoint.zones.clone());
        Machine::resume(self.cartridge().clone(), checkpoint.state.clone())
    }

    /// The address of each call that has led to other code.
    pub fn call_sites(&self) -> impl Iterator<Item = u32> {
        self.tracker().contexts.call_sites()
    }

    /// How far the stack has reached. Nothing is known of it before the first call.
    pub fn deepest_stack(&self) -> Option<DeepestStack> {
        self.tracker().deepest_stack()
    }

    pub(crate) fn cartridge(&self) -> &Arc<Cartridge> {
        &self.tracker().cartridge
    }

    pub(crate) fn tracker(&self) -> &Tracker {
        &self.counting.probe
    }

    pub(crate) fn tracker_mut(&mut self) -> &mut Tracker {
        &mut self.counting.probe
    }

    fn empty_tallies(&mut self) {
        if mem::take(&mut self.frames_in_tallies) == 0 {
            return;
        }
        for (context, pc, number) in self.counting.probe.blocks.tallies() {
            if let Some(tally) = self.counting.tallies.take(number) {
                *self.totals.entry((context, pc)).or_default() += &tally;
            }
        }
    }
}
