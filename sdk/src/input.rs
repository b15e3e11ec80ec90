//! The pads and the pointer.
//!
//! Presses and releases count from one picture to the next, so none is lost while a picture is late.

use crate::hardware::read;
use crate::spec::input::{BUTTON_LABELS, KEY_LABELS};
pub use crate::spec::input::{Buttons, Device, PADS, PointerButtons};
use crate::spec::registers::{self, BUTTONS, BUTTONS_STRIDE};

/// The state of a set of buttons, for this picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ButtonState<B> {
    /// Buttons that are down, or were tapped since the previous picture.
    pub held: B,
    /// Buttons that went down since the previous picture.
    pub pressed: B,
    /// Buttons that came up since the previous picture.
    pub released: B,
}

impl<B: bitflags::Flags<Bits = u16>> ButtonState<B> {
    #[inline]
    fn read(block: usize) -> Self {
        let base = BUTTONS + block as u32 * BUTTONS_STRIDE;
        let at = |offset| B::from_bits_retain(read(base + offset));
        Self {
            held: at(registers::HELD),
            pressed: at(registers::PRESSED),
            released: at(registers::RELEASED),
        }
    }

    /// Whether any of `buttons` is down.
    ///
    /// Cost: 13 cycles.
    #[inline]
    pub fn held(&self, buttons: B) -> bool {
        self.held.intersects(buttons)
    }

    /// Whether any of `buttons` went down since the previous picture.
    ///
    /// Cost: 13 cycles.
    #[inline]
    pub fn pressed(&self, buttons: B) -> bool {
        self.pressed.intersects(buttons)
    }

    /// Whether any of `buttons` came up since the previous picture.
    ///
    /// Cost: 13 cycles.
    #[inline]
    pub fn released(&self, buttons: B) -> bool {
        self.released.intersects(buttons)
    }
}

/// A pad's buttons.
pub type Pad = ButtonState<Buttons>;

impl Pad {
    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    ///
    /// Cost: 20 cycles.
    #[inline]
    pub fn axis(&self, negative: Buttons, positive: Buttons) -> i32 {
        i32::from(self.held(positive)) - i32::from(self.held(negative))
    }
}

/// Reads pad 0, 1, 2 or 3. Any other pad has no buttons down.
///
/// Cost: 32 cycles.
#[inline]
pub fn pad(index: usize) -> Pad {
    if index < PADS { Pad::read(index) } else { Pad::default() }
}

/// What a pad was last played with.
///
/// Cost: 21 cycles.
#[inline]
pub fn device(pad: usize) -> Device {
    if pad >= PADS {
        return Device::Other;
    }
    Device::from_register(read::<u8>(registers::PAD_DEVICES + pad as u32))
}

/// What a hint should call a button: its key while the pad is played with the keyboard, such as
/// `Z`, and otherwise its own name, such as `A`. Of several buttons it names the first.
///
/// Cost: 75 cycles.
pub fn label(pad: usize, button: Buttons) -> &'static str {
    let keys = KEY_LABELS.get(pad).filter(|_| device(pad) == Device::Keyboard);
    let bit = button.bits().trailing_zeros() as usize;
    keys.unwrap_or(&BUTTON_LABELS).get(bit).copied().unwrap_or("")
}

/// The mouse, or a finger on a touch screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// The column under the pointer.
    pub x: i32,
    /// The row under the pointer.
    pub y: i32,
    /// Its buttons.
    pub buttons: ButtonState<PointerButtons>,
}

/// Reads the pointer, which is always on the screen.
///
/// Cost: 32 cycles.
#[inline]
pub fn pointer() -> Pointer {
    Pointer {
        x: read::<u8>(registers::POINTER_X).into(),
        y: read::<u8>(registers::POINTER_Y).into(),
        buttons: ButtonState::read(PADS),
    }
}
