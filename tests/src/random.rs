//! Random inputs, and random damage, for property tests.

use axel8_machine::Input;
use axel8_sdk::spec::input::{Buttons, Device, PointerButtons};
use fastrand::Rng;

/// Any buttons, and any place on the screen.
pub fn random_input(random: &mut Rng) -> Input {
    Input {
        pads: std::array::from_fn(|_| Buttons::from_bits_truncate(random.u16(..))),
        devices: [
            Device::Keyboard,
            random.choice([Device::Gamepad, Device::Touch]).expect("two"),
            Device::Other,
            Device::Keyboard,
        ],
        pointer: (random.u8(..160), random.u8(..120)),
        pointer_buttons: PointerButtons::from_bits_truncate(random.u16(..)),
    }
}

/// `bytes`, cut short, or with a byte changed, added or removed.
pub fn damaged(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let place = random.usize(..bytes.len());
    match random.u8(..4) {
        0 => bytes.truncate(place),
        1 => bytes[place] ^= random.u8(1..),
        2 => bytes.insert(place, bytes[random.usize(..bytes.len())]),
        _ => _ = bytes.remove(place),
    }
    bytes
}
