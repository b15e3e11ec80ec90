//! States of one size, without their cartridge, for a host that takes one at every frame.

use crate::envelope::{Envelope, EnvelopeError};
use crate::{CartridgeFile, Play, Shelf};
use alloc::{boxed::Box, string::String, vec, vec::Vec};
use axel8_machine::{Machine, SaveMemory, State};
use serde::{Deserialize, Serialize};

/// The size of every snapshot. A machine's memories take 86 KB, and its texts up to 5 KB.
pub const SNAPSHOT_BYTES: usize = 96 << 10;

const ENVELOPE: Envelope<1> = Envelope { signature: b"AXEL8SNP" };

/// Why a snapshot is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The player goes back in time. The stored save stays, as it does when any state is loaded.
    Revisit,
    /// The frames since were only a guess, as in run-ahead or rollback. What they saved is undone.
    Retract,
}

/// Why a snapshot cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SnapshotError {
    #[error(transparent)]
    Envelope(#[from] EnvelopeError),
    #[error("it is of another game, or of another build of this one")]
    OtherCartridge,
}

/// The contents, as postcard encodes them. Zeros follow.
#[derive(Serialize, Deserialize)]
struct Contents<'a, Machine> {
    cartridge: &'a str,
    /// Save memory when it was last whole.
    #[serde(with = "serde_bytes")]
    save: SaveMemory,
    machine: Machine,
}

/// Takes and loads the snapshots of one cartridge. Equal machines give equal bytes on every system.
#[derive(Debug)]
pub struct Snapshots {
    cartridge: String,
}

impl Snapshots {
    /// For plays of this cartridge.
    pub fn of(file: &CartridgeFile) -> Self {
        Self { cartridge: file.digest() }
    }

    /// The present moment. Only a machine that came from a forged snapshot can be too large.
    pub fn take(&self, play: &Play<impl Shelf>) -> Option<Vec<u8>> {
        let machine = play.machine().state();
        let contents = Contents { cartridge: &self.cartridge, save: *play.whole_save(), machine };
        let mut bytes = vec![0; SNAPSHOT_BYTES - ENVELOPE.header_bytes()];
        postcard::to_slice(&contents, &mut bytes).ok()?;
        Some(ENVELOPE.wrap(&bytes))
    }

    /// Goes on from a snapshot, or else changes nothing. Any bytes after it are ignored.
    pub fn load(
        &self,
        play: &mut Play<impl Shelf>,
        snapshot: &[u8],
        purpose: Purpose,
    ) -> Result<(), SnapshotError> {
        let bytes = ENVELOPE.open(snapshot.get(..SNAPSHOT_BYTES).unwrap_or(snapshot))?;
        let Contents::<Box<State>> { cartridge, save, machine } =
            postcard::from_bytes(bytes).map_err(|_| EnvelopeError::Damaged)?;
        if cartridge != self.cartridge {
            return Err(SnapshotError::OtherCartridge);
        }
        let machine = Machine::resume(play.machine().cartridge().clone(), machine);
        match purpose {
            Purpose::Revisit => play.go_back_to(machine),
            Purpose::Retract => play.retract_to(machine, save),
        }
        Ok(())
    }
}
