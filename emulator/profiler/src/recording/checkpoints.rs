//! The places that a picture can be replayed from.

use axel8_machine::Machine;
use axel8_profiler_core::{Checkpoint, Counter};

/// Checkpoints take about 90 KB each. More would make replays shorter.
const MAX_CHECKPOINTS: usize = 512;
/// Frames between checkpoints, at first. Fewer would slow the run of a cartridge that does little.
const FIRST_SPACING: u64 = 16;

/// Evenly spaced checkpoints, which thin out as the run grows.
#[derive(Debug, Default)]
pub(crate) struct Checkpoints {
    kept: Vec<Checkpoint>,
    thinnings: u32,
}

impl Checkpoints {
    /// Keeps one for `machine`, which is at the start of a picture, if one is due.
    pub fn offer(&mut self, machine: &Machine, counter: &Counter) {
        let spacing = FIRST_SPACING << self.thinnings;
        if self.kept.last().is_some_and(|last| machine.frames() - last.frame < spacing) {
            return;
        }
        if self.kept.len() == MAX_CHECKPOINTS {
            self.kept = self.kept.drain(..).step_by(2).collect();
            self.thinnings += 1;
        }
        self.kept.push(counter.checkpoint(machine));
    }

    /// All of them, in order.
    pub fn all(&self) -> &[Checkpoint] {
        &self.kept
    }

    pub fn nearest_before(&self, picture: u64) -> Option<&Checkpoint> {
        self.kept.iter().rfind(|checkpoint| checkpoint.picture <= picture)
    }
}
