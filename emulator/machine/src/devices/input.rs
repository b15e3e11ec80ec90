//! The pads and the pointer.

use axel8_sdk::spec::input::{Buttons, Device, PADS, PointerButtons};
use axel8_sdk::spec::registers::{BUTTONS, BUTTONS_STRIDE, HELD, PAD_DEVICES, PRESSED, RELEASED};
use axel8_sdk::spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
use serde::{Deserialize, Serialize};

/// What the player does during one frame. A host makes a shorter tap last a whole frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons that are down on each pad.
    pub pads: [Buttons; PADS],
    /// What each pad is played with.
    pub devices: [Device; PADS],
    /// The pointer's column and row. Past the screen counts as its edge.
    pub pointer: (u8, u8),
    /// The pointer's buttons that are down.
    pub pointer_buttons: PointerButtons,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Controls {
    /// Each pad's buttons, then the pointer's.
    blocks: [Block; PADS + 1],
    pub pointer: (u8, u8),
    /// Each frame's input sets these afresh, so a save state has no need of them.
    #[serde(skip)]
    devices: [Device; PADS],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Block {
    down: u16,
    /// Changes that the next picture will see.
    pending: Edges,
    /// Changes that this picture sees.
    seen: Edges,
    /// Buttons that went down and came up again while the previous picture was late.
    tapped: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Edges {
    pressed: u16,
    released: u16,
}

impl Controls {
    pub fn begin_frame(&mut self, input: &Input, starts_picture: bool) {
        self.devices = input.devices;
        let (x, y) = input.pointer;
        self.pointer = (x.min(SCREEN_WIDTH as u8 - 1), y.min(SCREEN_HEIGHT as u8 - 1));
        let buttons = input.pads.iter().map(Buttons::bits).chain([input.pointer_buttons.bits()]);
        for (block, down) in self.blocks.iter_mut().zip(buttons) {
            block.pending.pressed |= down & !block.down;
            block.pending.released |= block.down & !down;
            block.down = down;
            if starts_picture {
                block.seen = core::mem::take(&mut block.pending);
                block.tapped = block.seen.pressed & !down;
            }
        }
    }

    pub fn read_device(&self, address: u32) -> Option<Device> {
        self.devices.get(address.checked_sub(PAD_DEVICES)? as usize).copied()
    }

    pub fn read(&self, address: u32) -> Option<u16> {
        let offset = address.checked_sub(BUTTONS)?;
        let block = self.blocks.get((offset / BUTTONS_STRIDE) as usize)?;
        match offset % BUTTONS_STRIDE {
            HELD => Some(block.down | block.tapped),
            PRESSED => Some(block.seen.pressed),
            RELEASED => Some(block.seen.released),
            _ => None,
        }
    }
}
