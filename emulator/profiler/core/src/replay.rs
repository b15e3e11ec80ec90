//! Running one picture again, to look at it closely.

use crate::breakdown::{Breakdown, Detail, Screen};
use crate::watch::{PixelCosts, Watcher};
use crate::{Checkpoint, CodeMap, Counter, Stretch, Values, analysis};
use alloc::collections::VecDeque;
use axel8_machine::{Input, Machine};

/// How many of the pictures that were last asked for are quick to return to.
const MAX_VISITED: usize = 16;

/// Gives a frame's input, by its number.
pub type Inputs<'a> = &'a dyn Fn(u64) -> Input;

/// Counts any picture of a run that has been counted once.
pub struct Replayer {
    /// The counter that did.
    pub counter: Counter,
    /// The names of all that ran.
    pub map: CodeMap,
    visited: VecDeque<Checkpoint>,
}

impl Replayer {
    /// A replayer for the run that `counter` has counted.
    pub fn new(counter: Counter, map: CodeMap) -> Self {
        Self { counter, map, visited: VecDeque::new() }
    }

    /// The start of `picture`, which the run reached some time after `earlier`.
    pub fn start_of(&mut self, picture: u64, earlier: &Checkpoint, inputs: Inputs) -> Checkpoint {
        let on_the_way = self.visited.iter().filter(|visited| visited.picture <= picture);
        let nearest = on_the_way.chain([earlier]).max_by_key(|checkpoint| checkpoint.picture);
        let nearest = nearest.unwrap_or(earlier);
        if nearest.picture == picture {
            return nearest.clone();
        }
        let mut machine = self.counter.resume(nearest);
        self.run_until(&mut machine, inputs, |machine| machine.pictures() == picture);
        let start = self.counter.checkpoint(&machine);
        self.visited.truncate(MAX_VISITED - 1);
        self.visited.push_front(start.clone());
        start
    }

    /// Counts from `start` to the end of its picture, or to `end_frame` if that comes first.
    pub fn count(&mut self, start: &Checkpoint, end_frame: u64, inputs: Inputs) -> Stretch {
        let mut machine = self.counter.resume(start);
        self.run_until(&mut machine, inputs, |machine| is_past(machine, start, end_frame))
    }

    /// Watches as much as [`count`](Self::count) counts, and adds what it sees to `values`.
    pub fn sample(
        &mut self,
        start: &Checkpoint,
        end_frame: u64,
        inputs: Inputs,
        values: &mut Values,
    ) {
        self.watch(start, end_frame, inputs, values);
    }

    /// All that can be told of the picture at `start`, which the run must have finished.
    pub fn detail(&mut self, start: &Checkpoint, inputs: Inputs) -> Detail {
        let stretch = self.count(start, u64::MAX, inputs);
        let mut values = Values::default();
        let (machine, costs) = self.watch(start, u64::MAX, inputs, &mut values);
        let screen = Screen {
            palette: machine.display().palette.into(),
            pixels: machine.display().pixels.into(),
            writes: costs.writes,
            cycles: costs.cycles,
        };
        Detail {
            picture: start.picture,
            breakdown: self.break_down(&[&stretch], 1, &values),
            screen,
        }
    }

    /// Adds up some stretches, which cover this many `pictures`.
    pub fn break_down(&self, stretches: &[&Stretch], pictures: u64, values: &Values) -> Breakdown {
        analysis::break_down(self.counter.tracker(), &self.map, stretches, pictures, values)
    }

    fn watch(
        &mut self,
        start: &Checkpoint,
        end_frame: u64,
        inputs: Inputs,
        values: &mut Values,
    ) -> (Machine, PixelCosts) {
        let mut machine = self.counter.resume(start);
        let mut watcher = Watcher::new(self.counter.tracker_mut(), values);
        while !is_past(&machine, start, end_frame) {
            machine.run_frame_with(&inputs(machine.frames()), &mut watcher);
        }
        let costs = watcher.pixels;
        // The tracker has counted the calls, which belong to no stretch.
        self.counter.take();
        (machine, costs)
    }

    fn run_until(
        &mut self,
        machine: &mut Machine,
        inputs: Inputs,
        is_done: impl Fn(&Machine) -> bool,
    ) -> Stretch {
        while !is_done(machine) && is_running(machine) {
            let input = inputs(machine.frames());
            self.counter.run_frame(machine, &input);
        }
        self.counter.take()
    }
}

fn is_past(machine: &Machine, start: &Checkpoint, end_frame: u64) -> bool {
    machine.pictures() > start.picture || machine.frames() >= end_frame || !is_running(machine)
}

fn is_running(machine: &Machine) -> bool {
    *machine.status() == axel8_machine::Status::Running
}
