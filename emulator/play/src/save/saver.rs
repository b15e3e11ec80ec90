//! When save memory is whole, and when it goes to the shelf.

use super::EMPTY;
use super::ledger::{self, Ledger, Receipt};
use crate::{Event, Job, Notice, Shelf, ShelfError};
use alloc::{format, vec::Vec};
use axel8_machine::{Machine, SaveMemory, Status};
use axel8_sdk::spec::CLOCK_HZ;
use core::mem;

/// The least frames between writes. It trades wear on the disk against what a power cut loses.
const FRAMES_BETWEEN_WRITES: u32 = 30;

/// Whether save memory can be taken as it stands.
///
/// A frame may end while the cartridge is halfway through writing a record, so saves are taken
/// between pictures. A cartridge that has drawn nothing for a second may never do so, and one that
/// has stopped writes no more: theirs are taken too.
fn is_whole(machine: &Machine) -> bool {
    let is_inside_picture = (1..CLOCK_HZ.into()).contains(&machine.picture_cycles());
    !is_inside_picture || *machine.status() != Status::Running
}

/// Follows a machine's save memory.
pub(crate) struct Saver<S: Shelf> {
    place: Option<S::Place>,
    /// Save memory when it was last whole, or when the machine was last replaced.
    latest: SaveMemory,
    waiting: Ledger<S::Place>,
    storing: Option<S::Job<Receipt<S::Place>>>,
    frames_to_wait: u32,
    /// Why the last write failed, if it did. The player is told once.
    trouble: Option<ShelfError>,
}

impl<S: Shelf> Saver<S> {
    pub fn new() -> Self {
        Self {
            place: None,
            latest: EMPTY,
            waiting: Ledger::default(),
            storing: None,
            frames_to_wait: 0,
            trouble: None,
        }
    }

    /// Follows another machine, whose save memory as it stands is no new progress.
    pub fn switch_to(&mut self, place: Option<S::Place>, machine: &Machine) {
        self.place = place;
        self.latest = *machine.save_memory();
    }

    pub fn latest(&self) -> &SaveMemory {
        &self.latest
    }

    /// Takes a whole save as the next step of progress.
    pub fn change_to(&mut self, memory: &SaveMemory) {
        let from = mem::replace(&mut self.latest, *memory);
        if let Some(place) = self.place.as_ref().filter(|_| from != *memory) {
            self.waiting.add(place.clone(), Some(from), *memory);
        }
    }

    /// Call after each frame.
    pub fn follow(&mut self, machine: &Machine, events: &mut Vec<Event>) {
        if is_whole(machine) {
            self.change_to(machine.save_memory());
        }
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        self.poll(events);
        if self.frames_to_wait == 0 {
            self.start_storing();
        }
    }

    /// Stores progress without waiting for more frames, unless the shelf is failing.
    pub fn rest(&mut self) {
        if self.trouble.is_none() {
            self.start_storing();
        }
    }

    /// Puts a save from elsewhere in place of the newest.
    pub fn restore(&mut self, place: S::Place, memory: SaveMemory) {
        self.waiting.add(place, None, memory);
    }

    /// The newest progress for a place, whether or not it could be stored.
    pub fn newest(&mut self, place: &S::Place, events: &mut Vec<Event>) -> SaveMemory {
        // If that fails, the progress is still waiting.
        _ = self.flush(events);
        self.waiting.newest_for(place).unwrap_or_else(|| {
            let (memory, warning) = ledger::load(place);
            events.extend(warning.map(Event::from));
            memory
        })
    }

    /// Takes in how storing went, if it has ended.
    pub fn poll(&mut self, events: &mut Vec<Event>) {
        if self.storing.as_ref().is_some_and(Job::is_done) {
            self.await_storing(events);
        }
    }

    /// Waits until all progress is stored, or cannot be.
    pub fn flush(&mut self, events: &mut Vec<Event>) -> Result<(), ShelfError> {
        self.await_storing(events);
        self.start_storing();
        self.await_storing(events);
        self.trouble.clone().map_or(Ok(()), Err)
    }

    fn start_storing(&mut self) {
        if self.storing.is_none() && !self.waiting.is_empty() {
            let ledger = mem::take(&mut self.waiting);
            self.storing = Some(Job::start(move || ledger.store()));
            self.frames_to_wait = FRAMES_BETWEEN_WRITES;
        }
    }

    fn await_storing(&mut self, events: &mut Vec<Event>) {
        let Some(job) = self.storing.take() else { return };
        let Receipt { rest, trouble, copies_kept } = job.finish();
        let later = mem::replace(&mut self.waiting, rest);
        self.waiting.append(later);
        events.extend(copies_kept.into_iter().map(Event::from));
        if let (None, Some(trouble)) = (&self.trouble, &trouble) {
            events.push(Notice::warning(format!("progress is not saved: {trouble}")).into());
        }
        self.trouble = trouble;
    }
}
