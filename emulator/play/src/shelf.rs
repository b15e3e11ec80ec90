//! What a host supplies so that saves and states can be kept. It only moves bytes.

use crate::CartridgeFile;
use crate::save;
use crate::state::{Moment, StateError};
use alloc::{format, string::String, vec::Vec};
use axel8_machine::SaveMemory;
use core::fmt::Display;

/// Why the host could not read or write, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ShelfError(pub String);

/// Where a host keeps saves and states.
pub trait Shelf {
    /// A file, or whatever stands for one.
    type Place: Place;
    /// How the host does slow work.
    type Job<T: Send + 'static>: Job<T>;

    /// Where a cartridge's save goes, if anywhere.
    fn save(&self, file: &CartridgeFile) -> Option<Self::Place>;

    /// Where one of an [owner](crate::names::state_owner)'s states goes, if anywhere.
    fn slot(&self, owner: &str, slot: u8) -> Option<Self::Place>;
}

/// Room for one save or state. Messages name it as it displays itself.
pub trait Place: Clone + PartialEq + Display + Send + 'static {
    /// Whether anything is there.
    fn exists(&self) -> bool;

    /// What is there, unless it is over `limit` bytes.
    fn read(&self, limit: u64) -> Result<Option<Vec<u8>>, ShelfError>;

    /// Replaces what is there with all of `bytes`, or else leaves it whole.
    fn write(&self, bytes: &[u8]) -> Result<(), ShelfError>;

    /// Copies what is there to a place that is never written again, and names that place.
    fn keep_copy(&self) -> Result<String, ShelfError>;

    /// The place of this one's backup.
    fn backup(&self) -> Self;

    /// Does `work` while no other play is doing so for this place.
    fn in_turn<T>(&self, work: impl FnOnce() -> Result<T, ShelfError>) -> Result<T, ShelfError> {
        work()
    }

    /// The save that is there. A host with a layout of its own replaces this and the next.
    fn read_save(&self) -> Result<Option<SaveMemory>, ShelfError> {
        let Some(bytes) = self.read(save::MAX_BYTES)? else { return Ok(None) };
        let unusable = |why| ShelfError(format!("cannot load {self} as a save: {why}"));
        save::decode(&bytes).map(Some).map_err(unusable)
    }

    /// Puts a save there.
    fn write_save(&self, memory: &SaveMemory) -> Result<(), ShelfError> {
        self.write(&save::encode(memory))
    }

    /// The state in the bytes that were read here.
    fn decode_state(&self, bytes: &[u8]) -> Result<Moment, StateError> {
        Moment::decode(bytes)
    }
}

/// Work that the host may do in the background, so that a slow disk does not stall the game.
pub trait Job<T> {
    /// Starts it.
    fn start(work: impl FnOnce() -> T + Send + 'static) -> Self;

    /// Whether [`finish`](Self::finish) would return at once.
    fn is_done(&self) -> bool;

    /// Its result, however long that takes.
    fn finish(self) -> T;
}

/// A job that is done as it starts, for hosts with no threads.
#[derive(Debug)]
pub struct Immediate<T>(T);

impl<T> Job<T> for Immediate<T> {
    fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(work())
    }

    fn is_done(&self) -> bool {
        true
    }

    fn finish(self) -> T {
        self.0
    }
}
