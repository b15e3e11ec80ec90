//! Turns keys, gamepads and the mouse into each frame's input.

use super::bindings::{Bindings, Control};
use super::settings::Settings;
use axel8_machine::Input;
use axel8_sdk::spec::input::PointerButtons;
use gilrs::Button as GamepadButton;
use winit::keyboard::KeyCode;

/// Something that the player can hold down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// A place on the keyboard, whatever the layout prints on it. The keyboard is pad 0.
    Key(KeyCode),
    /// A button of the gamepad that plays this pad.
    Gamepad(usize, GamepadButton),
    /// That gamepad's stick, leaning in the direction of one of its d-pad's buttons.
    Stick(usize, GamepadButton),
    Pointer(PointerButtons),
}

pub struct Controls {
    pub keys: Bindings<KeyCode>,
    gamepad: Bindings<GamepadButton>,
    held: Vec<Switch>,
    /// What went down since the last frame, so that the shortest tap is seen.
    tapped: Vec<Switch>,
    /// Nothing, until the pointer has moved.
    pub pointer: Option<(u8, u8)>,
}

impl Controls {
    pub fn new(settings: &Settings) -> Self {
        let (keys, gamepad) = (settings.keys(), settings.gamepad());
        Self { keys, gamepad, held: Vec::new(), tapped: Vec::new(), pointer: None }
    }

    /// Gives the controls that this press sets off: none, if the switch was down already.
    pub fn press(&mut self, switch: Switch) -> Vec<Control> {
        if self.held.contains(&switch) {
            return Vec::new();
        }
        self.held.push(switch);
        self.tapped.push(switch);
        self.controls(switch)
    }

    pub fn release(&mut self, switch: Switch) {
        self.held.retain(|&held| held != switch);
    }

    pub fn release_gamepad(&mut self, pad: usize) {
        use Switch::{Gamepad, Stick};
        self.held.retain(|held| !matches!(*held, Gamepad(of, _) | Stick(of, _) if of == pad));
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.forget_taps();
    }

    pub fn forget_taps(&mut self) {
        self.tapped.clear();
    }

    pub fn is_held(&self, control: Control) -> bool {
        self.held.iter().any(|&switch| self.controls(switch).contains(&control))
    }

    /// Adds what the player does in the coming frame to `input`.
    pub fn take_input(&mut self, mut input: Input) -> Input {
        for &switch in self.held.iter().chain(&self.tapped) {
            let buttons = self.controls(switch).into_iter().filter_map(Control::button);
            match switch {
                Switch::Key(_) => input.pads[0].extend(buttons),
                Switch::Gamepad(pad, _) | Switch::Stick(pad, _) => input.pads[pad].extend(buttons),
                Switch::Pointer(button) => input.pointer_buttons |= button,
            }
        }
        self.forget_taps();
        Input { pointer: self.pointer.unwrap_or(input.pointer), ..input }
    }

    fn controls(&self, switch: Switch) -> Vec<Control> {
        match switch {
            Switch::Key(key) => self.keys.controls(key).collect(),
            Switch::Gamepad(_, button) | Switch::Stick(_, button) => {
                self.gamepad.controls(button).collect()
            }
            Switch::Pointer(_) => Vec::new(),
        }
    }
}
