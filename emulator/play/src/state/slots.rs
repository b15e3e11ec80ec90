//! A game's numbered slots, and the rule that a state never replaces another game's.

use super::{MAX_BYTES, Moment};
use crate::names::{first_state_owner, state_owner};
use crate::{CartridgeFile, Event, Job, Notice, Place, Shelf, ShelfError};
use alloc::{format, vec::Vec};

/// How many slots each game has. They are numbered from 1.
pub const SLOTS: u8 = 9;

/// Saves and loads states in the order that they were asked for.
pub(crate) struct Slots<S: Shelf> {
    saving: Option<S::Job<Notice>>,
}

impl<S: Shelf> Slots<S> {
    pub fn new() -> Self {
        Self { saving: None }
    }

    pub fn save(&mut self, shelf: &S, moment: Moment, slot: u8, events: &mut Vec<Event>) {
        self.flush(events);
        let place = shelf.slot(&state_owner(&moment.file), slot);
        self.saving = Some(Job::start(move || match place {
            Some(place) => replace(&place, &moment, slot).unwrap_or_else(Notice::warning),
            None => Notice::warning("there is nowhere to keep a state"),
        }));
    }

    /// The state of `game` that is in a slot.
    pub fn load(
        &mut self,
        shelf: &S,
        game: &CartridgeFile,
        slot: u8,
        events: &mut Vec<Event>,
    ) -> Result<Option<Moment>, ShelfError> {
        self.flush(events);
        let read_under = |owner: &str| shelf.slot(owner, slot).map_or(Ok(None), |it| read(&it));
        let mut found = read_under(&state_owner(game))?;
        if found.is_none() {
            // What is unreadable under the shared name may be anybody's.
            let shared = read_under(&first_state_owner(game)).unwrap_or_default();
            found = shared.filter(|moment| is_same_game(&moment.file, game));
        }
        if let Some(moment) = found.as_mut().filter(|moment| is_same_game(&moment.file, game)) {
            moment.adopt_origin_of(game);
        }
        Ok(found)
    }

    /// Takes in how saving went, if it has ended.
    pub fn poll(&mut self, events: &mut Vec<Event>) {
        if self.saving.as_ref().is_some_and(Job::is_done) {
            self.flush(events);
        }
    }

    /// Waits for the state that is being saved.
    pub fn flush(&mut self, events: &mut Vec<Event>) {
        events.extend(self.saving.take().map(|job| job.finish().into()));
    }
}

/// Whether two builds that were found under one name belong together.
fn is_same_game(first: &CartridgeFile, second: &CartridgeFile) -> bool {
    first.save_id() == second.save_id() && first.data == second.data
}

fn read(place: &impl Place) -> Result<Option<Moment>, ShelfError> {
    let Some(bytes) = place.read(MAX_BYTES)? else { return Ok(None) };
    let unusable = |why| ShelfError(format!("cannot load {place} as a state: {why}"));
    place.decode_state(&bytes).map(Some).map_err(unusable)
}

fn replace(place: &impl Place, moment: &Moment, slot: u8) -> Result<Notice, ShelfError> {
    let stranger = match read(place) {
        Ok(Some(found)) if !is_same_game(&found.file, &moment.file) => Some("another game's"),
        Ok(_) => None,
        Err(_) => Some("the unreadable one"),
    };
    let notice = match stranger {
        Some(stranger) => {
            let copy = place.keep_copy()?;
            Notice::warning(format!("saved state {slot}; {stranger} is kept as {copy}"))
        }
        None => Notice::brief(format!("Saved state {slot}")),
    };
    place.write(&moment.encode())?;
    Ok(notice)
}
