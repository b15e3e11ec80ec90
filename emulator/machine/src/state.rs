//! Everything about a machine that changes.

use crate::Fault;
use crate::cpu::Registers;
use crate::devices::Devices;
use axel8_sdk::spec::memory::{RAM, SAVE};
use serde::{Deserialize, Serialize};

/// The contents of save memory.
pub type SaveMemory = [u8; SAVE.size()];
/// The contents of RAM, indexed by address.
pub(crate) type Ram = [u8; RAM.end as usize];

/// A machine apart from its cartridge, as plain data. Any value is safe to run.
///
/// Save states store it through serde, so a change to its fields is a change to their format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(crate) registers: Registers,
    pub(crate) pc: u32,
    #[serde(with = "serde_bytes")]
    pub(crate) ram: Ram,
    #[serde(with = "serde_bytes")]
    pub(crate) save: SaveMemory,
    pub(crate) devices: Devices,
    pub(crate) status: Status,
    /// Whether a probe has paused the machine inside a frame.
    pub(crate) mid_frame: bool,
}

/// Whether the machine goes on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It does.
    #[default]
    Running,
    /// The cartridge stopped it, with this status.
    Exited(u8),
    /// The cartridge made a mistake, or panicked.
    Faulted(Fault),
}
