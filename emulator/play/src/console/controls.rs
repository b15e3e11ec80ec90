//! Turns keys, gamepads, fingers and the mouse into each frame's input.

use super::bindings::{Bindings, Control};
use alloc::{string::String, vec, vec::Vec};
use axel8_machine::Input;
use axel8_sdk::spec::input::{Device, PADS, PointerButtons};

/// Something that the player can hold down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Switch {
    /// A place on the keyboard, whatever the layout prints on it.
    Key(String),
    /// A button that the host shows on the screen. These play pad 0.
    OnScreen(Control),
    /// A button of the gamepad that plays this pad.
    Gamepad(usize, String),
    /// That gamepad's stick, leaning in the direction of one of its d-pad's buttons.
    Stick(usize, &'static str),
    /// A button of the mouse, or a finger on the picture.
    Pointer(PointerButtons),
}

impl Switch {
    /// The pad whose gamepad this is on, if it is on one.
    pub(super) fn gamepad(&self) -> Option<usize> {
        match self {
            Self::Gamepad(pad, _) | Self::Stick(pad, _) => Some(*pad),
            _ => None,
        }
    }
}

/// What the player holds, and what that means.
#[derive(Debug)]
pub struct Controls {
    /// What each key does, for the first pad and the console, and for the second pad.
    keys: [Bindings; 2],
    /// What each button of a gamepad does.
    pub gamepad: Bindings,
    /// The pixel under the pointer, once that has moved.
    pub pointer: Option<(u8, u8)>,
    /// What each pad was last played with.
    pub devices: [Device; PADS],
    held: Vec<Switch>,
    /// What went down since the last frame, so that the shortest tap is seen.
    tapped: Vec<Switch>,
}

impl Controls {
    pub(super) fn new() -> Self {
        let first = Bindings::of_keys(&[]);
        let second = Bindings::of_second_keys(&[], &first);
        Self {
            keys: [first, second],
            devices: Default::default(),
            gamepad: Bindings::of_gamepad(&[]),
            pointer: None,
            held: Vec::new(),
            tapped: Vec::new(),
        }
    }

    /// What each key does, for the first pad and the console, and for the second pad.
    pub fn keys(&self) -> &[Bindings; 2] {
        &self.keys
    }

    /// Changes what the keys do.
    pub fn set_keys(&mut self, keys: [Bindings; 2]) {
        for (pad, keys) in keys.iter().enumerate() {
            self.devices[pad] = keys.as_device(pad);
        }
        self.keys = keys;
    }

    /// Gives the controls that this press sets off: none, if the switch was down already.
    pub(super) fn press(&mut self, switch: Switch) -> Vec<Control> {
        if self.held.contains(&switch) {
            return Vec::new();
        }
        let controls = self.controls(&switch);
        if controls.iter().any(|control| control.button().is_some()) {
            let pad = self.pad_of(&switch);
            self.devices[pad] = match switch {
                Switch::Key(_) => self.keys[pad].as_device(pad),
                Switch::OnScreen(_) | Switch::Pointer(_) => Device::Touch,
                Switch::Gamepad(..) | Switch::Stick(..) => Device::Gamepad,
            };
        }
        self.held.push(switch.clone());
        self.tapped.push(switch);
        controls
    }

    pub(super) fn release(&mut self, switch: &Switch) {
        self.held.retain(|held| held != switch);
    }

    pub(super) fn release_gamepad(&mut self, pad: usize) {
        self.held.retain(|held| held.gamepad() != Some(pad));
    }

    pub(super) fn release_all(&mut self) {
        self.held.clear();
        self.forget_taps();
    }

    pub(super) fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub(super) fn is_held(&self, control: Control) -> bool {
        self.held.iter().any(|switch| self.controls(switch).contains(&control))
    }

    /// Adds what the player does in the coming frame to `input`.
    pub fn take_input(&mut self, mut input: Input) -> Input {
        for switch in self.held.iter().chain(&self.tapped) {
            let buttons = self.controls(switch).into_iter().filter_map(Control::button);
            input.pads[self.pad_of(switch)].extend(buttons);
            if let Switch::Pointer(button) = switch {
                input.pointer_buttons |= *button;
            }
        }
        self.forget_taps();
        Input { pointer: self.pointer.unwrap_or(input.pointer), devices: self.devices, ..input }
    }

    fn pad_of(&self, switch: &Switch) -> usize {
        match switch {
            Switch::Key(key) => self.keys[1].controls(key).next().is_some().into(),
            _ => switch.gamepad().unwrap_or(0),
        }
    }

    fn controls(&self, switch: &Switch) -> Vec<Control> {
        match switch {
            Switch::Key(key) => self.keys[self.pad_of(switch)].controls(key).collect(),
            Switch::OnScreen(control) => vec![*control],
            Switch::Gamepad(_, button) => self.gamepad.controls(button).collect(),
            Switch::Stick(_, direction) => self.gamepad.controls(direction).collect(),
            Switch::Pointer(_) => Vec::new(),
        }
    }
}
