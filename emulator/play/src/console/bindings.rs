//! Which key or gamepad button does what.
//!
//! Keys go by the W3C's names for places on a keyboard, which browsers and winit share. Gamepad
//! buttons go by the names in the settings file.

use alloc::{borrow::ToOwned, string::String, vec::Vec};
use axel8_sdk::Buttons;
use axel8_sdk::spec::input::{Device, KEY_LABELS};
use serde::Deserialize;

/// Something that a key or a gamepad button can do. The pad's come first, in the order of the bits
/// of [`Buttons`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs, reason = "`DEFAULTS` has words for each")]
pub enum Control {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Start,
    Select,
    Help,
    Pause,
    Step,
    Rewind,
    FastForward,
    SaveState,
    LoadState,
    PreviousSlot,
    NextSlot,
    Reset,
    Fullscreen,
    Screenshot,
    Gif,
    Mute,
    Quieter,
    Louder,
    Graph,
    Profile,
}

impl Control {
    /// The pad's button that this is, if it is one.
    pub fn button(self) -> Option<Buttons> {
        Buttons::from_bits(1u16.checked_shl(self as u32)?)
    }
}

/// Each control, what the list of keys calls it, and its keys and gamepad buttons by default.
#[rustfmt::skip]
pub const DEFAULTS: [(Control, &str, &[&str], &[&str]); 30] = [
    (Control::Up,           "Up",           &["ArrowUp", "KeyW"],         &["DPadUp"]),
    (Control::Down,         "Down",         &["ArrowDown", "KeyS"],       &["DPadDown"]),
    (Control::Left,         "Left",         &["ArrowLeft", "KeyA"],       &["DPadLeft"]),
    (Control::Right,        "Right",        &["ArrowRight", "KeyD"],      &["DPadRight"]),
    (Control::A,            "A",            &["KeyZ", "Space"],           &["South"]),
    (Control::B,            "B",            &["KeyX"],                    &["East"]),
    (Control::X,            "X",            &["KeyC"],                    &["West"]),
    (Control::Y,            "Y",            &["KeyV"],                    &["North"]),
    (Control::L,            "L",            &["KeyQ"],                    &["LeftTrigger"]),
    (Control::R,            "R",            &["KeyE"],                    &["RightTrigger"]),
    (Control::Start,        "Start",        &["Enter"],                   &["Start"]),
    (Control::Select,       "Select",       &["ShiftRight", "Backspace"], &["Select"]),
    (Control::Mute,         "Mute",         &["KeyM"],                    &[]),
    (Control::Quieter,      "Quieter",      &["Minus"],                   &[]),
    (Control::Louder,       "Louder",       &["Equal"],                   &[]),
    (Control::Help,         "This list",    &["F1"],                      &[]),
    (Control::Pause,        "Pause",        &["KeyP", "Escape"],          &["Mode"]),
    (Control::Step,         "One frame",    &["Period"],                  &[]),
    (Control::Rewind,       "Rewind",       &["KeyR"],                    &["LeftTrigger2"]),
    (Control::FastForward,  "Fast-forward", &["Tab"],                     &[]),
    (Control::SaveState,    "Save state",   &["F5"],                      &[]),
    (Control::LoadState,    "Load state",   &["F9"],                      &[]),
    (Control::PreviousSlot, "Slot down",    &["BracketLeft"],             &[]),
    (Control::NextSlot,     "Slot up",      &["BracketRight"],            &[]),
    (Control::Reset,        "Reset",        &["F7"],                      &[]),
    (Control::Fullscreen,   "Fullscreen",   &["F11"],                     &[]),
    (Control::Screenshot,   "Screenshot",   &["F12"],                     &[]),
    (Control::Gif,          "Save a GIF",   &["KeyG"],                    &[]),
    (Control::Graph,        "Cycle graph",  &["F2"],                      &[]),
    (Control::Profile,      "Profile",      &["F3"],                      &[]),
];

/// The second pad's keys by default, in the order of its buttons.
pub const SECOND_PAD_KEYS: [&str; 12] = [
    "KeyI", "KeyK", "KeyJ", "KeyL", "KeyN", "KeyU", "KeyH", "KeyY", "Digit7", "Digit8", "Digit0",
    "Digit9",
];

/// A control, and the keys or buttons that the player has chosen for it.
pub type Choice = (Control, Vec<String>);

/// What each key, or each gamepad button, does.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<(String, Control)>);

impl Bindings {
    /// The keyboard's defaults, with the player's changes.
    pub fn of_keys(chosen: &[Choice]) -> Self {
        Self::new(chosen, &DEFAULTS.map(|(control, _, keys, _)| (control, keys)))
    }

    /// The second pad's default keys, with the player's changes. A key that `first` has is left to it.
    pub fn of_second_keys(chosen: &[Choice], first: &Self) -> Self {
        let defaults = DEFAULTS.iter().zip(SECOND_PAD_KEYS.chunks(1));
        let defaults = Vec::from_iter(defaults.map(|(&(control, ..), key)| (control, key)));
        let mut second = Self::new(chosen, &defaults);
        second.0.retain(|(key, _)| first.controls(key).next().is_none());
        second
    }

    /// What a cartridge is told about these keys of a pad. It knows only the default ones by name.
    pub(super) fn as_device(&self, pad: usize) -> Device {
        let has_default = |(&(control, ..), label): (&(Control, _, _, _), &str)| {
            self.bound_to(control).any(|key| key_name(key) == label)
        };
        let has_defaults = DEFAULTS.iter().zip(KEY_LABELS[pad]).all(has_default);
        if has_defaults { Device::Keyboard } else { Device::Other }
    }

    /// A gamepad's defaults, with the player's changes.
    pub fn of_gamepad(chosen: &[Choice]) -> Self {
        Self::new(chosen, &DEFAULTS.map(|(control, _, _, buttons)| (control, buttons)))
    }

    /// A control that the player has bound loses its defaults, and so does a key.
    fn new(chosen: &[Choice], defaults: &[(Control, &[&str])]) -> Self {
        let mut pairs = Vec::new();
        for (control, keys) in chosen {
            pairs.extend(keys.iter().map(|key| (key.clone(), *control)));
        }
        let is_free = |key: &&&str| chosen.iter().flat_map(|(_, keys)| keys).all(|it| it != **key);
        for &(control, keys) in defaults {
            if chosen.iter().all(|(bound, _)| *bound != control) {
                pairs.extend(keys.iter().filter(is_free).map(|&key| (key.to_owned(), control)));
            }
        }
        Self(pairs)
    }

    /// What a key does.
    pub fn controls(&self, key: &str) -> impl Iterator<Item = Control> {
        self.0.iter().filter(move |(bound, _)| bound == key).map(|&(_, control)| control)
    }

    /// A control's keys.
    pub fn bound_to(&self, control: Control) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, bound)| *bound == control).map(|(key, _)| key.as_str())
    }

    /// A control's first key, as a hint names it.
    pub fn hint(&self, control: Control) -> &str {
        self.bound_to(control).next().map_or("(no key)", key_name)
    }
}

/// What is printed on the key in that place on a US keyboard.
pub fn key_name(key: &str) -> &str {
    match key {
        "Period" => ".",
        "Minus" => "-",
        "Equal" => "=",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "Escape" => "Esc",
        "Backspace" => "Bksp",
        "ShiftLeft" => "LShift",
        "ShiftRight" => "RShift",
        _ => ["Key", "Digit", "Arrow"].iter().find_map(|it| key.strip_prefix(it)).unwrap_or(key),
    }
}
