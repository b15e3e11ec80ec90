//! Progress that has yet to be stored, and who wins when its place holds something else.

use super::EMPTY;
use crate::{Notice, Place, ShelfError};
use alloc::{format, vec::Vec};
use axel8_machine::SaveMemory;
use core::mem;

/// The newest save in a place, and a warning if it had to come from elsewhere.
pub fn load(place: &impl Place) -> (SaveMemory, Option<Notice>) {
    let trouble = match place.read_save() {
        Ok(found) => return (found.unwrap_or(EMPTY), None),
        Err(trouble) => trouble,
    };
    match place.backup().read_save() {
        Ok(Some(backup)) => (backup, Some(Notice::warning(format!("{trouble}; using its backup")))),
        _ => (EMPTY, Some(Notice::warning(format!("{trouble}; starting with an empty save")))),
    }
}

/// One unbroken stretch of progress.
pub(super) struct Change<P> {
    place: P,
    /// The save that it grew from. One that the player restored grew from none.
    from: Option<SaveMemory>,
    to: SaveMemory,
    /// What a copy has been kept of already, so that trying again makes no more.
    copied: Option<Result<SaveMemory, ShelfError>>,
}

/// The changes that are waiting, oldest first.
pub(super) struct Ledger<P> {
    changes: Vec<Change<P>>,
    /// A backup is made once a play, or a cartridge could destroy it by saving twice.
    backed_up: Vec<P>,
}

/// What came of storing a ledger.
pub(super) struct Receipt<P> {
    /// What could not be stored.
    pub rest: Ledger<P>,
    pub trouble: Option<ShelfError>,
    pub copies_kept: Vec<Notice>,
}

impl<P> Default for Ledger<P> {
    fn default() -> Self {
        Self { changes: Vec::new(), backed_up: Vec::new() }
    }
}

impl<P: Place> Ledger<P> {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The latest save that is waiting for a place.
    pub fn newest_for(&self, place: &P) -> Option<SaveMemory> {
        self.changes.iter().rfind(|change| change.place == *place).map(|change| change.to)
    }

    pub fn add(&mut self, place: P, from: Option<SaveMemory>, to: SaveMemory) {
        match self.changes.last_mut() {
            Some(last) if last.place == place && Some(last.to) == from => last.to = to,
            _ => self.changes.push(Change { place, from, to, copied: None }),
        }
    }

    /// Adds the changes of a ledger that was begun while this one was being stored.
    pub fn append(&mut self, later: Self) {
        for Change { place, from, to, .. } in later.changes {
            self.add(place, from, to);
        }
    }

    /// Stores all that it can. This is the slow part.
    pub fn store(mut self) -> Receipt<P> {
        let mut trouble = None;
        let mut copies_kept = Vec::new();
        for mut change in mem::take(&mut self.changes) {
            // A later change must not overtake one that failed.
            if self.newest_for(&change.place).is_none() {
                let place = change.place.clone();
                match place.in_turn(|| self.apply(&mut change, &mut copies_kept)) {
                    Ok(()) => continue,
                    Err(error) => trouble = Some(error),
                }
            }
            self.changes.push(change);
        }
        Receipt { rest: self, trouble, copies_kept }
    }

    fn apply(&mut self, change: &mut Change<P>, kept: &mut Vec<Notice>) -> Result<(), ShelfError> {
        let place = &change.place;
        match place.read_save().transpose() {
            None => {}
            Some(Ok(found)) if found == change.to => return Ok(()),
            Some(Ok(found)) if Some(found) == change.from => self.back_up(place, &found)?,
            found if found == change.copied => {}
            Some(found) => {
                kept.push(keep_copy(place)?);
                // The backup is all that is left of a damaged save, unless this play grew from it.
                let backup = place.backup();
                if found.is_err()
                    && backup.read_save().is_ok_and(|it| it.is_some() && it != change.from)
                {
                    kept.push(keep_copy(&backup)?);
                }
                change.copied = Some(found);
            }
        }
        place.write_save(&change.to)
    }

    fn back_up(&mut self, place: &P, found: &SaveMemory) -> Result<(), ShelfError> {
        if !self.backed_up.contains(place) {
            place.backup().write_save(found)?;
            self.backed_up.push(place.clone());
        }
        Ok(())
    }
}

fn keep_copy(place: &impl Place) -> Result<Notice, ShelfError> {
    let copy = place.keep_copy()?;
    Ok(Notice::warning(format!("the save that this play replaced is kept as {copy}")))
}
