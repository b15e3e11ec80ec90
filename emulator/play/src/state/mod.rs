//! Save states. A [`Moment`] carries its cartridge and data, so it outlasts a rebuild.

mod moment;
mod slots;
mod snapshot;

pub use moment::{MAX_BYTES, Moment, SIGNATURE, StateError};
pub use slots::SLOTS;
pub(crate) use slots::Slots;
pub use snapshot::{Purpose, SNAPSHOT_BYTES, SnapshotError, Snapshots};
