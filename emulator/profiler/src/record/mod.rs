//! Running a machine and counting.
//!
//! A run keeps its counts, each picture's total, and some copies of the machine. The machine is
//! deterministic, so the detail of any picture comes from running it again from the copy before it.

mod contexts;
mod counter;
mod pixels;
mod replay;
mod zones;

pub(crate) use contexts::{Context, Contexts};
pub(crate) use counter::{Counts, Tally};
pub use replay::NoSuchPicture;

use crate::Program;
use crate::analysis::Names;
use crate::profile::Zone;
use axel8_machine::{Input, Machine, Picture, Status};
use counter::Counter;
use replay::Checkpoints;
use std::cell::RefCell;
use std::ops::Range;
use zones::ZoneCounter;

/// The counts of one run.
pub struct Recording<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) names: RefCell<Names>,
    pub(crate) counter: Counter,
    zones: ZoneCounter,
    checkpoints: Checkpoints,
    input_at: &'a dyn Fn(u64) -> Input,
    /// The machine as the run left it.
    pub(crate) machine: Machine,
    /// The first frame that was counted.
    pub(crate) first_frame: u64,
    /// The pictures that were finished.
    pub(crate) pictures: Vec<Picture>,
    /// Picture 0, if it was counted.
    pub(crate) startup: Stretch,
    /// Everything after it.
    pub(crate) after_startup: Stretch,
}

/// What was counted in part of a run.
#[derive(Debug, Default)]
pub(crate) struct Stretch {
    pub counts: Counts,
    pub zones: Vec<Zone>,
}

impl<'a> Recording<'a> {
    /// Runs `machine` up to the end of `frames`, and counts from the first picture that begins in
    /// them. `input_at` gives a frame's input, and `after_frame` sees the machine after each.
    pub fn run(
        program: Program<'a>,
        machine: Machine,
        frames: Range<u64>,
        input_at: &'a dyn Fn(u64) -> Input,
        after_frame: &mut dyn FnMut(&Machine),
    ) -> Self {
        let mut recording = Self {
            counter: Counter::new(&program, &machine),
            program,
            names: RefCell::default(),
            zones: ZoneCounter::default(),
            checkpoints: Checkpoints::default(),
            input_at,
            first_frame: machine.frames(),
            machine,
            pictures: Vec::new(),
            startup: Stretch::default(),
            after_startup: Stretch::default(),
        };
        recording.zones.counted_until = recording.machine.picture_cycles();
        recording.run_frames(frames, after_frame);
        let rest = recording.take();
        match recording.machine.pictures() {
            0 => recording.startup = rest,
            _ => recording.after_startup = rest,
        }
        // Without symbols, a function that is called through a pointer is known only now.
        let calls =
            recording.startup.counts.calls.iter().chain(&recording.after_startup.counts.calls);
        recording.program.add_functions(calls.map(|&(target, _)| target));
        recording
    }

    /// The machine as the run left it.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The cartridge's code.
    pub fn program(&self) -> &Program<'a> {
        &self.program
    }

    fn run_frames(&mut self, frames: Range<u64>, after_frame: &mut dyn FnMut(&Machine)) {
        let mut counting = false;
        while self.goes_on_until(frames.end) {
            let (frame, starts_picture) =
                (self.machine.frames(), self.machine.picture_cycles() == 0);
            // Counting starts at once in case this picture never ends, and afresh if it does.
            if !counting && (frame == frames.start || frame > frames.start && starts_picture) {
                self.take();
                (self.first_frame, counting) = (frame, starts_picture);
            }
            if counting && starts_picture {
                self.checkpoints.offer(&self.machine, &self.counter.stack, &self.zones.open);
            }
            self.machine.run_frame_with(&(self.input_at)(frame), &mut self.counter);
            self.zones.add_frame(&self.machine);
            if let Some(picture) = self.machine.frame().picture.filter(|_| counting) {
                self.pictures.push(picture);
                if picture.number == 0 {
                    self.startup = self.take();
                }
            }
            after_frame(&self.machine);
        }
    }

    fn goes_on_until(&self, end: u64) -> bool {
        *self.machine.status() == Status::Running && self.machine.frames() < end
    }

    fn take(&mut self) -> Stretch {
        Stretch { counts: self.counter.take(), zones: self.zones.take() }
    }
}
