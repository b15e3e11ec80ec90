//! The devices, and which register belongs to which.

pub mod display;
pub mod input;
mod sound;
pub mod system;
mod timing;

use crate::{Access, Cartridge, Cause, Frame, Status, ZoneEvent};
use axel8_sdk::spec::registers::*;
use axel8_sdk::spec::sound::CHANNEL;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Devices {
    pub timing: timing::Timing,
    pub display: display::Display,
    pub controls: input::Controls,
    pub sound: sound::Sound,
    pub system: system::System,
}

/// What a write asks of the CPU.
pub(crate) enum Write {
    Done,
    /// Run nothing more in this frame.
    Stop,
}

impl Devices {
    /// Reads a register, if there is one of that size to read.
    pub fn read(&self, access: Access, now: u64, cartridge: &Cartridge) -> Option<u32> {
        let saturated = |count: u64| count.try_into().unwrap_or(u32::MAX);
        Some(match (access.address, access.bytes) {
            (CYCLES, 4) => saturated(now),
            (FRAME, 4) => self.timing.frame as u32,
            (LAST_CYCLES, 4) => saturated(self.timing.last_cycles),
            (LATE, 4) => saturated(self.timing.last_frames_late),
            (CURRENT_RATE, 1) => self.timing.rate.into(),
            (DATA_LENGTH, 4) => cartridge.data_length,
            (PARAMETER_LENGTH, 1) => self.system.parameter.as_str().len() as u32,
            (PARAMETER_BYTE, 1) => self.system.parameter_byte().into(),
            (POINTER_X, 1) => self.controls.pointer.0.into(),
            (POINTER_Y, 1) => self.controls.pointer.1.into(),
            (CHANNEL.., 1) => self.sound.read(access.address)?.into(),
            (PAD_DEVICES.., 1) => self.controls.read_device(access.address)? as u32,
            (BUTTONS.., 2) => self.controls.read(access.address)?.into(),
            _ => return None,
        })
    }

    /// Writes a register, if there is one of that size to write.
    pub fn write(
        &mut self,
        access: Access,
        value: u32,
        now: u64,
        frame: &mut Frame,
        status: &mut Status,
    ) -> Option<Result<Write, Cause>> {
        let byte = value as u8;
        match (access.address, access.bytes) {
            (PRESENT, 1) => {
                self.timing.presented = true;
                return Some(Ok(Write::Stop));
            }
            (EXIT, 1) => {
                *status = Status::Exited(byte);
                return Some(Ok(Write::Stop));
            }
            (PANIC, 1) => return Some(Err(self.system.panic())),
            (RATE, 1) if matches!(byte, 1 | 2) => self.timing.next_rate = byte,
            (RATE, 1) => return Some(Err(Cause::BadRegisterValue(access, value))),
            (LOG, 1) => frame.log.push(byte),
            (PANIC_TEXT, 1) => self.system.add_panic_text(byte),
            (PARAMETER_INDEX, 1) => self.system.parameter_index = byte,
            (ZONE_ENTER, 4) => frame.zones.push(ZoneEvent { entered: Some(value), cycles: now }),
            (ZONE_LEAVE, 1) => frame.zones.push(ZoneEvent { entered: None, cycles: now }),
            _ => return Some(self.sound.write(access, value)?.map(|()| Write::Done)),
        }
        Some(Ok(Write::Done))
    }
}
