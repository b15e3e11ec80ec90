//! Running a machine and counting.
//!
//! A run keeps its counts, each picture's total, and some checkpoints. The machine is deterministic,
//! so the detail of any picture comes from running it again from the checkpoint before it.

mod checkpoints;

use crate::Program;
use axel8_machine::{Machine, Picture, Status};
use axel8_profiler_core::{Checkpoint, CodeMap, Counter, Inputs, Replayer, Stretch};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use checkpoints::Checkpoints;
use std::collections::BTreeSet;
use std::ops::Range;

/// The counts of one run.
pub struct Recording<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) replayer: Replayer,
    pub(crate) checkpoints: Checkpoints,
    pub(crate) inputs: Inputs<'a>,
    /// The machine as the run left it.
    pub(crate) machine: Machine,
    /// The first frame that was counted.
    pub(crate) first_frame: u64,
    /// The pictures that were finished.
    pub(crate) pictures: Vec<Finished>,
    /// Picture 0, if it is among them.
    pub(crate) startup: Stretch,
    /// The others.
    pub(crate) after_startup: Stretch,
    /// The picture that the run ended in.
    pub(crate) unfinished: Stretch,
}

/// A picture, and how many of its cycles only filled the time left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finished {
    pub picture: Picture,
    pub filling_cycles: u64,
}

/// The run did not finish the picture that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no picture {number}: {}", match finished {
    Some((first, last)) => format!("the run has pictures {first} to {last}"),
    None => "the run finished none".into(),
})]
pub struct NoSuchPicture {
    number: u64,
    finished: Option<(u64, u64)>,
}

impl Finished {
    /// The cycles that it was allowed.
    pub fn budget(&self) -> u64 {
        u64::from(self.picture.rate.max(1)) * u64::from(CYCLES_PER_FRAME)
    }

    /// The cycles that would not have shrunk to fit.
    pub fn fixed_cycles(&self) -> u64 {
        self.picture.cycles.saturating_sub(self.filling_cycles)
    }
}

impl<'a> Recording<'a> {
    /// Runs `machine` up to the end of `frames`, and counts from the first picture that begins in
    /// them. `inputs` gives a frame's input, and `after_frame` sees the machine after each.
    pub fn run(
        program: Program<'a>,
        machine: Machine,
        frames: Range<u64>,
        inputs: Inputs<'a>,
        after_frame: &mut dyn FnMut(&Machine),
    ) -> Self {
        let counter = Counter::new(program.layout(), &machine, &program.callers(&machine).calls);
        let mut recording = Self {
            program,
            replayer: Replayer::new(counter, CodeMap::default()),
            checkpoints: Checkpoints::default(),
            inputs,
            first_frame: machine.frames(),
            machine,
            pictures: Vec::new(),
            startup: Stretch::default(),
            after_startup: Stretch::default(),
            unfinished: Stretch::default(),
        };
        recording.run_frames(frames, after_frame);
        let rest = recording.replayer.counter.take();
        recording.name_code(&rest);
        recording.divide(rest);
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

    /// The checkpoint at the start of a picture that the run finished.
    pub(crate) fn start_of(&mut self, number: u64) -> Result<Checkpoint, NoSuchPicture> {
        let ends = self.pictures.first().zip(self.pictures.last());
        let finished = ends.map(|(first, last)| (first.picture.number, last.picture.number));
        let earlier = self.checkpoints.nearest_before(number);
        let earlier = earlier.filter(|_| number < self.machine.pictures());
        let earlier = earlier.ok_or(NoSuchPicture { number, finished })?;
        Ok(self.replayer.start_of(number, earlier, self.inputs))
    }

    pub(crate) fn pictures_after_startup(&self) -> &[Finished] {
        let has_startup = self.pictures.first().is_some_and(|first| first.picture.number == 0);
        &self.pictures[usize::from(has_startup)..]
    }

    fn run_frames(&mut self, frames: Range<u64>, after_frame: &mut dyn FnMut(&Machine)) {
        let mut counting = false;
        let mut filling_before = 0;
        while *self.machine.status() == Status::Running && self.machine.frames() < frames.end {
            let frame = self.machine.frames();
            let starts_picture = self.machine.picture_cycles() == 0;
            if frame == frames.start {
                self.count_afresh();
                counting = starts_picture;
            }
            let counter = &mut self.replayer.counter;
            if counting && starts_picture {
                self.checkpoints.offer(&self.machine, counter);
                filling_before = counter.filling_cycles();
            }
            counter.run_frame(&mut self.machine, &(self.inputs)(frame));
            match self.machine.frame().picture {
                Some(picture) if counting => {
                    let filling_cycles = counter.filling_cycles() - filling_before;
                    self.pictures.push(Finished { picture, filling_cycles });
                    if picture.number == 0 {
                        self.startup = counter.take();
                    }
                }
                // The rest of a picture that began too early was counted only in case it never ended.
                Some(_) if frame >= frames.start => {
                    self.count_afresh();
                    counting = true;
                }
                _ => {}
            }
            after_frame(&self.machine);
        }
    }

    fn count_afresh(&mut self) {
        self.replayer.counter.take();
        self.first_frame = self.machine.frames();
    }

    /// Looks up every address of start-up and of the `rest` of the run.
    fn name_code(&mut self, rest: &Stretch) {
        // Without symbols, a function that is called through a pointer is known only now.
        let callees = || self.startup.callees().chain(rest.callees());
        self.program.add_functions(callees());
        let ran = self.startup.addresses().chain(rest.addresses());
        let addresses: BTreeSet<u32> =
            ran.chain(callees()).chain(self.replayer.counter.call_sites()).collect();
        self.replayer.map = self.program.code_map(addresses);
    }

    /// Parts the finished pictures after start-up from the one that the run ended in.
    fn divide(&mut self, mut rest: Stretch) {
        if self.pictures_after_startup().is_empty() {
            self.unfinished = rest;
            return;
        }
        let last = self.machine.pictures();
        if self.machine.picture_cycles() > 0
            && let Some(earlier) = self.checkpoints.nearest_before(last)
        {
            let start = self.replayer.start_of(last, earlier, self.inputs);
            self.unfinished = self.replayer.count(&start, self.machine.frames(), self.inputs);
            rest.remove(&self.unfinished);
        }
        self.after_startup = rest;
    }
}
