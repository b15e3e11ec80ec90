//! Save states. Each carries its cartridge and data, so it outlasts a rebuild.

mod moment;
mod slots;

pub use moment::{MAX_BYTES, Moment, SIGNATURE, StateError};
pub use slots::SLOTS;
pub(crate) use slots::Slots;
