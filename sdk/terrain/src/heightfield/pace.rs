//! Keeping time. Steep ground is painted over many times, and a rare view would be late. When a
//! cone falls behind, it leaves out every other line until it has caught up.

use super::{Options, View};
use axel8_sdk::clock::cycles_used;

pub struct Pace {
    /// The cycle by which the next line must begin, for the rest to fit.
    due: u32,
    /// What a cheap line costs.
    line_cycles: u32,
    skipped: bool,
}

impl Pace {
    /// The pace for a cone that begins now.
    pub fn new(options: Options) -> Self {
        // Each allowance leaves room for the sky, a last near cliff and the cartridge's own drawing.
        let (allowance, line_cycles) = match options {
            Options { view: View::Stereo, .. } => (870_000, 7_500),
            Options { smooth: true, .. } => (1_750_000, 10_000),
            _ => (830_000, 7_000),
        };
        let lines = options.depths().count() as u32;
        let due = cycles_used().saturating_add(allowance - lines * line_cycles);
        Self { due, line_cycles, skipped: false }
    }

    /// Whether to leave out the next line.
    pub fn skips_line(&mut self) -> bool {
        self.skipped = !self.skipped && cycles_used() > self.due;
        self.due = self.due.saturating_add(self.line_cycles);
        self.skipped
    }
}
