//! What the players are doing in this picture.

use crate::rules::MOST_PLAYERS;
use axel8_sdk::Buttons;
use axel8_sdk::input::{self, Pad, Pointer};

pub struct Controls {
    pub pads: [Pad; MOST_PLAYERS],
    pub pointer: Pointer,
    /// A pointer that lies still must not fight the pad over a menu.
    pub pointer_moved: bool,
}

impl Controls {
    pub fn new() -> Self {
        Self { pads: Default::default(), pointer: input::pointer(), pointer_moved: false }
    }

    /// Call it once a picture.
    pub fn read(&mut self) {
        let before = core::mem::replace(&mut self.pointer, input::pointer());
        self.pointer_moved = (before.x, before.y) != (self.pointer.x, self.pointer.y);
        self.pads = core::array::from_fn(input::pad);
    }

    /// Whether either player has just pressed any of some buttons.
    pub fn pressed(&self, buttons: Buttons) -> bool {
        self.pads.iter().any(|pad| pad.pressed(buttons))
    }

    /// -1 or 1 when one of two buttons has just been pressed, and otherwise 0.
    pub fn nudge(&self, negative: Buttons, positive: Buttons) -> i32 {
        i32::from(self.pressed(positive)) - i32::from(self.pressed(negative))
    }
}
