//! A close look at one picture: what each pixel cost, and the values that instructions work on.
//! It goes an instruction at a time, so it is too slow for a whole run.

mod pixels;
mod values;

pub(crate) use pixels::PixelCosts;
pub use values::Values;
pub(crate) use values::{Seen, Span};

use crate::count::{Context, Tracker};
use axel8_machine::{Access, Jump, Probe, Step};

/// The probe for it. The tracker tells one context from another.
pub(crate) struct Watcher<'a> {
    tracker: &'a mut Tracker,
    values: &'a mut Values,
    pub pixels: PixelCosts,
    /// The tally and the context of the instruction that is running.
    running: (usize, Context),
}

impl<'a> Watcher<'a> {
    /// Starts on a picture, and adds what it sees to `values`.
    pub fn new(tracker: &'a mut Tracker, values: &'a mut Values) -> Self {
        values.start_picture();
        Self { tracker, values, pixels: PixelCosts::default(), running: (0, Context::ROOT) }
    }
}

impl Probe for Watcher<'_> {
    #[inline(always)]
    fn tally_for(&mut self, pc: u32) -> usize {
        let tally = self.tracker.tally_for(pc);
        self.running = (tally, self.tracker.context());
        tally
    }

    #[inline(always)]
    fn accessed(&mut self, access: Access, cycles: u64, _sp: u32) {
        self.pixels.add(access, cycles);
    }

    fn jumped(&mut self, jump: Jump) {
        if self.tracker.jumped_quickly(jump).is_none() {
            self.tracker.jumped(jump);
        }
    }

    #[inline(always)]
    fn stepped(&mut self, step: &Step) {
        let (tally, context) = self.running;
        self.values.add(tally, context, step);
        self.tracker.stepped(step);
    }
}
