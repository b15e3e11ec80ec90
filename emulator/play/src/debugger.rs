//! How a debugger takes over the running of frames.

use axel8_machine::{Input, Machine};

/// What came of trying to run a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The frame ended.
    Frame,
    /// The debugger has stopped the machine, or has yet to attach.
    Held,
    /// The debugger has ended the play.
    Killed,
}

/// Runs frames in the machine's place, and may stop in the middle of one.
pub trait Debugger: Send {
    /// Runs to the end of the frame, unless the debugger stops the machine first.
    fn run_frame(&mut self, machine: &mut Machine, input: &Input) -> Progress;

    /// Whether it is looking at a stopped machine, which may have faulted.
    fn holds(&self) -> bool;

    /// Waits a moment, or until there is something to do.
    fn wait(&self);

    /// The play is over.
    fn finish(&mut self, machine: &Machine);
}
