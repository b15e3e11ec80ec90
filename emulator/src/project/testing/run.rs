//! The runner's side of a test in progress.

use super::case::Case;
use super::requests::{LogReader, Request};
use crate::debug;
use anyhow::{Context, Result, bail, ensure};
use axel8_machine::{Cause, Display, Fault, Input, Machine, Status};
use axel8_play::CartridgeFile;
use axel8_profiler::{RegisterRead, run_to_register_read};
use axel8_sdk::input::{Buttons, PointerButtons};
use axel8_sdk::spec::{CLOCK_HZ, CYCLES_PER_FRAME};
use axel8_sdk::testing::DEFAULT_CYCLE_LIMIT;

/// An hour of machine time.
const HIGHEST_CYCLE_LIMIT: u64 = 3_600 * CLOCK_HZ as u64;

pub struct Run<'a> {
    pub machine: Machine,
    file: &'a CartridgeFile,
    log: LogReader,
    limit: u64,
    /// How many times the limit it may take.
    leeway: u64,
    presented_cycles: u64,
    input: Input,
    /// What the pads and the pointer will do once this picture is shown.
    next_input: Input,
    /// The name and the place of an assertion about this picture.
    screenshot: Option<(String, String)>,
}

impl<'a> Run<'a> {
    pub fn new(case: &Case<'a>) -> Self {
        Self {
            machine: case.machine(),
            file: case.file,
            log: LogReader::default(),
            limit: DEFAULT_CYCLE_LIMIT,
            leeway: 1,
            presented_cycles: 0,
            input: Input::default(),
            next_input: Input::default(),
            screenshot: None,
        }
    }

    /// Lets it take `leeway` times its limit of cycles.
    pub fn with_leeway(self, leeway: u64) -> Self {
        Self { leeway, ..self }
    }

    /// Runs to the end at full speed, and has `check` judge each screenshot.
    pub fn finish(&mut self, mut check: impl FnMut(&str, &Display) -> Result<()>) -> Result<()> {
        while *self.machine.status() == Status::Running {
            self.machine.run_frame(&self.input);
            if let Some((name, place)) = self.end_frame()? {
                check(&name, self.machine.display()).context(place)?;
            }
        }
        match self.machine.status() {
            // A panic names its own file and line. Other faults need the backtrace for that.
            Status::Faulted(Fault { cause: panic @ Cause::Panic(_), .. }) => bail!("{panic}"),
            _ => self.ending(),
        }
    }

    /// Runs until the test has read a device's register, or has ended.
    pub fn next_read(&mut self) -> Result<Option<RegisterRead>> {
        while *self.machine.status() == Status::Running {
            let (read, frame_has_ended) = run_to_register_read(&mut self.machine, &self.input);
            if frame_has_ended {
                self.end_frame()?;
            }
            if read.is_some() {
                return Ok(read);
            }
        }
        Ok(None)
    }

    /// Why the machine stopped, unless the test passed.
    pub fn ending(&self) -> Result<()> {
        match self.machine.status() {
            Status::Faulted(_) => {
                bail!(debug::fault_report(self.file, &self.machine).unwrap_or_default())
            }
            Status::Exited(status @ 1..) => bail!("it exited with status {status}"),
            _ => Ok(()),
        }
    }

    /// The cycles that the CPU has run.
    pub fn cycles(&self) -> u64 {
        self.presented_cycles + self.machine.picture_cycles()
    }

    pub fn into_log(self) -> String {
        self.log.into_text()
    }

    /// Gives the assertion about the picture that this frame has shown, if there is one.
    fn end_frame(&mut self) -> Result<Option<(String, String)>> {
        for request in self.log.read(&self.machine.frame().log)? {
            self.grant(request)?;
        }
        let mut screenshot = None;
        if let Some(picture) = self.machine.frame().picture {
            self.presented_cycles += picture.cycles;
            self.input = self.next_input;
            screenshot = self.screenshot.take();
        }
        let elapsed = match self.machine.status() {
            Status::Running => self.machine.frames() * u64::from(CYCLES_PER_FRAME),
            _ => self.cycles(),
        };
        ensure!(
            elapsed <= self.limit * self.leeway,
            "it passed its limit of {} cycles, sleep included; `testing::set_cycle_limit` changes \
             that",
            self.limit * self.leeway
        );
        Ok(screenshot)
    }

    fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Hold(pad, buttons) => {
                let held = self.next_input.pads.get_mut(pad);
                *held.with_context(|| format!("there is no pad {pad}"))? =
                    Buttons::from_bits_truncate(buttons);
            }
            Request::Point(x, y, buttons) => {
                self.next_input.pointer = (x, y);
                self.next_input.pointer_buttons = PointerButtons::from_bits_truncate(buttons);
            }
            Request::CycleLimit(cycles) => self.limit = cycles.min(HIGHEST_CYCLE_LIMIT),
            Request::Screenshot(name, file, line) => {
                self.screenshot = Some((name, format!("{file}:{line}")));
            }
        }
        Ok(())
    }
}
