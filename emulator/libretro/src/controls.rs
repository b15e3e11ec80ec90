//! RetroPads and the pointer, as the machine's input.

use crate::api;
use crate::front_end::FrontEnd;
use axel8_machine::Input;
use axel8_sdk::spec::input::{Buttons, Device, PADS, PointerButtons};
use axel8_sdk::spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
use std::ffi::{CStr, c_uint};

/// Each button, in the order of a RetroPad's ids. They go by place, so its B is our A.
const BUTTONS: [(Buttons, &CStr); 12] = [
    (Buttons::A, c"A"),
    (Buttons::X, c"X"),
    (Buttons::SELECT, c"Select"),
    (Buttons::START, c"Start"),
    (Buttons::UP, c"Up"),
    (Buttons::DOWN, c"Down"),
    (Buttons::LEFT, c"Left"),
    (Buttons::RIGHT, c"Right"),
    (Buttons::B, c"B"),
    (Buttons::Y, c"Y"),
    (Buttons::L, c"L"),
    (Buttons::R, c"R"),
];

const POINTER_BUTTONS: [(PointerButtons, c_uint, c_uint); 3] = [
    (PointerButtons::LEFT, api::DEVICE_POINTER, api::POINTER_PRESSED),
    (PointerButtons::RIGHT, api::DEVICE_MOUSE, api::MOUSE_RIGHT),
    (PointerButtons::MIDDLE, api::DEVICE_MOUSE, api::MOUSE_MIDDLE),
];

pub fn describe(front_end: FrontEnd) {
    let of_port = |port| (0..).zip(BUTTONS).map(move |(id, (_, name))| (port, id, name));
    front_end.describe((0..PADS as c_uint).flat_map(of_port));
}

/// What the players are doing. It depends on nothing else, or network play would fall out of step.
pub fn read(front_end: FrontEnd) -> Input {
    front_end.poll.inspect(|poll| poll());
    let pad = |port: usize| {
        let is_down = |&(id, _): &_| front_end.read(port as c_uint, api::DEVICE_JOYPAD, id) != 0;
        (0..).zip(BUTTONS).filter(is_down).map(|(_, (button, _))| button).collect()
    };
    let pointer_buttons = POINTER_BUTTONS
        .into_iter()
        .filter_map(|(button, device, id)| (front_end.read(0, device, id) != 0).then_some(button));
    let place = |id, pixels| pixel_at(front_end.read(0, api::DEVICE_POINTER, id), pixels);
    Input {
        pads: std::array::from_fn(pad),
        devices: [Device::Gamepad; PADS],
        pointer: (place(api::POINTER_X, SCREEN_WIDTH), place(api::POINTER_Y, SCREEN_HEIGHT)),
        pointer_buttons: pointer_buttons.collect(),
    }
}

/// The whole range of `i16` spans the picture.
fn pixel_at(place: i16, pixels: usize) -> u8 {
    ((usize::from(place.abs_diff(i16::MIN)) * pixels) >> i16::BITS) as u8
}
