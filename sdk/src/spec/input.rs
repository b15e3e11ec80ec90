//! The pads and the pointer.

/// How many pads the machine has.
pub const PADS: usize = 4;

/// What a pad is being played with. The value is that of its register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Device {
    /// A keyboard, with the keys in [`KEY_LABELS`].
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
    /// Buttons on a touch screen.
    Touch,
    /// Something else, such as keys that the player has chosen.
    Other,
}

impl Device {
    /// The device that a register's value stands for.
    pub const fn from_register(value: u8) -> Self {
        match value {
            0 => Self::Keyboard,
            1 => Self::Gamepad,
            2 => Self::Touch,
            _ => Self::Other,
        }
    }
}

/// What each button is called, in the order of their bits.
pub const BUTTON_LABELS: [&str; 12] =
    ["Up", "Down", "Left", "Right", "A", "B", "X", "Y", "L", "R", "Start", "Select"];

/// The key for each button of the first two pads, on every host that has a keyboard.
pub const KEY_LABELS: [[&str; 12]; 2] = [
    ["Up", "Down", "Left", "Right", "Z", "X", "C", "V", "Q", "E", "Enter", "RShift"],
    ["I", "K", "J", "L", "N", "U", "H", "Y", "7", "8", "0", "9"],
];

bitflags::bitflags! {
    /// A set of a pad's buttons.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        /// Up on the d-pad.
        const UP = 1 << 0;
        /// Down on the d-pad.
        const DOWN = 1 << 1;
        /// Left on the d-pad.
        const LEFT = 1 << 2;
        /// Right on the d-pad.
        const RIGHT = 1 << 3;
        /// The bottom face button.
        const A = 1 << 4;
        /// The right face button.
        const B = 1 << 5;
        /// The left face button.
        const X = 1 << 6;
        /// The top face button.
        const Y = 1 << 7;
        /// The left shoulder button.
        const L = 1 << 8;
        /// The right shoulder button.
        const R = 1 << 9;
        /// Start.
        const START = 1 << 10;
        /// Select.
        const SELECT = 1 << 11;
    }

    /// A set of the pointer's buttons.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PointerButtons: u16 {
        /// The left button, or a touch.
        const LEFT = 1 << 0;
        /// The right button.
        const RIGHT = 1 << 1;
        /// The middle button.
        const MIDDLE = 1 << 2;
    }
}
