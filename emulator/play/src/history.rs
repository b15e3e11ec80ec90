//! The recent past, for rewinding, GIFs and profiles.
//!
//! The machine is deterministic, so a state now and then and every input since give each frame
//! again. That bounds the memory whatever the cartridge does, and costs a play almost nothing.

use alloc::{boxed::Box, collections::VecDeque, sync::Arc, vec, vec::Vec};
use axel8_machine::{Cartridge, Input, Machine, State};
use axel8_sdk::spec::FRAMES_PER_SECOND;

/// How far back the player can rewind.
const SECONDS: usize = 90;
/// Frames between states. It trades memory against the frames that one step back may run.
const STRETCH_FRAMES: usize = 15;
const MAX_STRETCHES: usize = SECONDS * FRAMES_PER_SECOND as usize / STRETCH_FRAMES + 1;

#[derive(Default)]
pub(crate) struct History {
    stretches: VecDeque<Stretch>,
    /// While rewinding, the state after each input of the last stretch.
    replayed: Vec<Box<State>>,
}

struct Stretch {
    start: Box<State>,
    inputs: Vec<Input>,
}

/// A stretch of a play, which can be run again.
#[derive(Debug)]
pub struct Clip {
    /// The machine at its start.
    pub machine: Machine,
    /// The input of each of its frames.
    pub inputs: Vec<Input>,
}

impl History {
    /// Notes that `machine` is about to run a frame with `input`.
    pub fn record(&mut self, machine: &Machine, input: Input) {
        self.replayed = Vec::new();
        match self.stretches.back_mut().filter(|last| last.inputs.len() < STRETCH_FRAMES) {
            Some(last) => last.inputs.push(input),
            None => {
                if self.stretches.len() == MAX_STRETCHES {
                    self.stretches.pop_front();
                }
                let start = machine.state().clone().into();
                self.stretches.push_back(Stretch { start, inputs: vec![input] });
            }
        }
    }

    /// Forgets the last frame, and gives the machine as it was before it.
    pub fn step_back(&mut self, cartridge: &Arc<Cartridge>) -> Option<Machine> {
        let last = self.stretches.back_mut()?;
        last.inputs.pop();
        if last.inputs.is_empty() {
            return Some(Machine::resume(cartridge.clone(), self.stretches.pop_back()?.start));
        }
        if self.replayed.is_empty() {
            let mut machine = Machine::resume(cartridge.clone(), last.start.clone());
            self.replayed.extend(last.inputs.iter().map(|input| {
                machine.run_frame(input);
                machine.state().clone().into()
            }));
        }
        Some(Machine::resume(cartridge.clone(), self.replayed.pop()?))
    }

    /// The last `seconds`, or as much of them as there has been.
    pub fn clip(&self, seconds: usize, cartridge: &Arc<Cartridge>) -> Option<Clip> {
        let count = seconds * FRAMES_PER_SECOND as usize / STRETCH_FRAMES;
        let first = self.stretches.len().saturating_sub(count);
        let machine = Machine::resume(cartridge.clone(), self.stretches.get(first)?.start.clone());
        let inputs = self.stretches.range(first..).flat_map(|stretch| &stretch.inputs);
        Some(Clip { machine, inputs: inputs.copied().collect() })
    }

    pub fn seconds(&self) -> usize {
        self.stretches.len() * STRETCH_FRAMES / FRAMES_PER_SECOND as usize
    }
}
