//! What a play starts from, and goes back to at a reset.

use crate::{CartridgeFile, Script};
use alloc::sync::Arc;
use axel8_machine::{Input, Machine, Parameter, SaveMemory};

/// All that decides a play, apart from the player and the stored save.
#[derive(Clone, Debug)]
pub struct Launch {
    /// The cartridge.
    pub file: Arc<CartridgeFile>,
    /// Its boot parameter.
    pub parameter: Parameter,
    /// Inputs to play before the player joins in.
    pub script: Option<Script>,
}

impl Launch {
    /// A cartridge with no boot parameter and no script.
    pub fn of(file: CartridgeFile) -> Self {
        Self { file: file.into(), parameter: Parameter::default(), script: None }
    }

    /// Why the script may not replay as it was recorded.
    pub fn replay_warning(&self) -> Option<&'static str> {
        let Script { cartridge, parameter, .. } = self.script.as_ref()?;
        if cartridge.as_ref().is_some_and(|played| *played != self.file.digest()) {
            Some(
                "the cartridge or its data has changed since the recording, so the replay may differ",
            )
        } else if parameter.as_ref().is_some_and(|recorded| *recorded != self.parameter) {
            Some("--param is not the recording's boot parameter, so the replay may differ")
        } else {
            None
        }
    }

    /// A machine at reset. Its save memory is the recording's if that has one, or else `stored`.
    pub fn boot(&self, stored: SaveMemory) -> Machine {
        let recorded = self.script.as_ref().and_then(|script| script.save);
        let mut machine = Machine::new(self.file.cartridge.clone(), self.parameter.clone());
        *machine.save_memory_mut() = recorded.unwrap_or(stored);
        machine
    }

    /// The script's input for a frame: nothing held, if there is no script.
    pub fn input_at(&self, frame: u64) -> Input {
        self.script.as_ref().map(|script| script.input_at(frame)).unwrap_or_default()
    }
}
