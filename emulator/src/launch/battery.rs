//! Decides when save memory goes to its file, and keeps the disk from stalling the game.

use super::{Job, Notice};
use crate::storage::save::SaveFile;
use anyhow::Result;
use axel8_machine::{Machine, SaveMemory, Status};
use axel8_sdk::spec::CLOCK_HZ;

/// The least frames between writes. It trades wear on the disk against what a power cut loses.
const FRAMES_BETWEEN_WRITES: u32 = 30;

pub struct Battery {
    file: Option<SaveFile>,
    /// Save memory when the cartridge was last between pictures, and so not halfway through a record.
    settled: SaveMemory,
    changed: bool,
    frames_to_wait: u32,
    writing: Job<(SaveFile, Result<Option<String>>)>,
    /// Whether the last write failed. The player is told of that once.
    failing: bool,
}

impl Battery {
    pub fn new(file: Option<SaveFile>, machine: &Machine) -> Self {
        let (settled, writing) = (*machine.save_memory(), Job::default());
        Self { file, settled, changed: false, frames_to_wait: 0, writing, failing: false }
    }

    /// Call after each frame.
    pub fn follow(&mut self, machine: &Machine, notices: &mut Vec<Notice>) {
        let drawing = (1..CLOCK_HZ.into()).contains(&machine.picture_cycles());
        let settled = !drawing || *machine.status() != Status::Running;
        if settled && self.settled != *machine.save_memory() {
            (self.settled, self.changed) = (*machine.save_memory(), true);
        }
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        self.poll(notices);
        if self.frames_to_wait == 0 {
            self.write_changes();
        }
    }

    /// Starts to write what has changed, unless a write is under way.
    pub fn write_changes(&mut self) {
        if self.changed
            && !self.writing.is_pending()
            && let Some(mut file) = self.file.clone()
        {
            let memory = self.settled;
            (self.changed, self.frames_to_wait) = (false, FRAMES_BETWEEN_WRITES);
            self.writing = Job::start(move || {
                let outcome = file.store(memory);
                (file, outcome)
            });
        }
    }

    pub fn poll(&mut self, notices: &mut Vec<Notice>) {
        let written = self.writing.poll();
        self.note(written, notices);
    }

    /// Waits until all progress is in the file, and gives the file up.
    pub fn remove(&mut self, notices: &mut Vec<Notice>) -> Option<SaveFile> {
        let written = self.writing.wait();
        self.note(written, notices);
        self.changed |= self.file.as_ref().is_some_and(|file| file.lacks(&self.settled));
        self.write_changes();
        let written = self.writing.wait();
        self.note(written, notices);
        self.file.take()
    }

    /// Follows a machine whose save memory, as it stands, is no news to `file`.
    pub fn insert(&mut self, file: Option<SaveFile>, machine: &Machine) {
        (self.file, self.settled, self.changed) = (file, *machine.save_memory(), false);
    }

    fn note(
        &mut self,
        written: Option<(SaveFile, Result<Option<String>>)>,
        notices: &mut Vec<Notice>,
    ) {
        let Some((file, outcome)) = written else { return };
        self.file = Some(file);
        let was_failing = std::mem::replace(&mut self.failing, outcome.is_err());
        notices.extend(match outcome {
            Ok(kept) => kept.map(Notice::warning),
            Err(error) => (!was_failing).then(|| Notice::warning(error)),
        });
    }
}
