//! Save memory, kept between plays.
//!
//! One rule protects progress. A stored save is replaced freely only by one that grew from it. If
//! the place holds anything else, a copy is kept first. That covers going back in time, a second
//! play of the same game, and damage.

mod ledger;
mod saver;

pub use ledger::load;
pub(crate) use saver::Saver;

use crate::envelope::{Envelope, EnvelopeError};
use alloc::vec::Vec;
use axel8_machine::SaveMemory;

/// What a save file starts with.
pub const SIGNATURE: &[u8; 8] = b"AXEL8SAV";
/// The largest save file.
pub const MAX_BYTES: u64 = 64 << 10;
/// Save memory before the first play.
pub const EMPTY: SaveMemory = [0; _];

const ENVELOPE: Envelope<1> = Envelope { signature: SIGNATURE };

/// Save memory as a file.
pub fn encode(memory: &SaveMemory) -> Vec<u8> {
    ENVELOPE.wrap(memory)
}

/// The save memory in a file.
pub fn decode(file: &[u8]) -> Result<SaveMemory, EnvelopeError> {
    ENVELOPE.open(file)?.try_into().map_err(|_| EnvelopeError::Damaged)
}
