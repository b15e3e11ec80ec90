//! Which key or gamepad button does what.

use axel8_sdk::Buttons;
use gilrs::Button as GamepadButton;
use serde::Deserialize;
use winit::keyboard::KeyCode;

/// Something that a key or a gamepad button can do. The pad's come first, in the order of the bits
/// of [`Buttons`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
pub const DEFAULTS: [(Control, &str, &[KeyCode], &[GamepadButton]); 30] = {
    use {GamepadButton as Pad, KeyCode::*};
    [
        (Control::Up,           "Up",           &[ArrowUp, KeyW],         &[Pad::DPadUp]),
        (Control::Down,         "Down",         &[ArrowDown, KeyS],       &[Pad::DPadDown]),
        (Control::Left,         "Left",         &[ArrowLeft, KeyA],       &[Pad::DPadLeft]),
        (Control::Right,        "Right",        &[ArrowRight, KeyD],      &[Pad::DPadRight]),
        (Control::A,            "A",            &[KeyZ, Space],           &[Pad::South]),
        (Control::B,            "B",            &[KeyX],                  &[Pad::East]),
        (Control::X,            "X",            &[KeyC],                  &[Pad::West]),
        (Control::Y,            "Y",            &[KeyV],                  &[Pad::North]),
        (Control::L,            "L",            &[KeyQ],                  &[Pad::LeftTrigger]),
        (Control::R,            "R",            &[KeyE],                  &[Pad::RightTrigger]),
        (Control::Start,        "Start",        &[Enter],                 &[Pad::Start]),
        (Control::Select,       "Select",       &[ShiftRight, Backspace], &[Pad::Select]),
        (Control::Mute,         "Mute",         &[KeyM],                  &[]),
        (Control::Quieter,      "Quieter",      &[Minus],                 &[]),
        (Control::Louder,       "Louder",       &[Equal],                 &[]),
        (Control::Help,         "This list",    &[F1],                    &[]),
        (Control::Pause,        "Pause",        &[KeyP, Escape],          &[Pad::Mode]),
        (Control::Step,         "One frame",    &[Period],                &[]),
        (Control::Rewind,       "Rewind",       &[KeyR],                  &[Pad::LeftTrigger2]),
        (Control::FastForward,  "Fast-forward", &[Tab],                   &[]),
        (Control::SaveState,    "Save state",   &[F5],                    &[]),
        (Control::LoadState,    "Load state",   &[F9],                    &[]),
        (Control::PreviousSlot, "Slot down",    &[BracketLeft],           &[]),
        (Control::NextSlot,     "Slot up",      &[BracketRight],          &[]),
        (Control::Reset,        "Reset",        &[F7],                    &[]),
        (Control::Fullscreen,   "Fullscreen",   &[F11],                   &[]),
        (Control::Screenshot,   "Screenshot",   &[F12],                   &[]),
        (Control::Gif,          "Save a GIF",   &[KeyG],                  &[]),
        (Control::Graph,        "Cycle graph",  &[F2],                    &[]),
        (Control::Profile,      "Profile",      &[F3],                    &[]),
    ]
};

/// What each key, or each gamepad button, does.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings<T>(Vec<(T, Control)>);

impl<T: Copy + PartialEq> Bindings<T> {
    /// A control that the player has bound loses its defaults, and so does a key.
    pub fn new<'a>(
        chosen: &[(Control, Vec<T>)],
        defaults: impl Iterator<Item = (Control, &'a [T])>,
    ) -> Self
    where
        T: 'a,
    {
        let pairs = |(control, keys): (Control, &[T])| -> Vec<_> {
            keys.iter().map(|&key| (key, control)).collect()
        };
        let untouched = |(key, control): &(T, Control)| {
            chosen.iter().all(|(bound, keys)| bound != control && !keys.contains(key))
        };
        let own = chosen.iter().flat_map(|(control, keys)| pairs((*control, keys)));
        Self(own.chain(defaults.flat_map(pairs).filter(untouched)).collect())
    }

    pub fn controls(&self, key: T) -> impl Iterator<Item = Control> {
        self.0.iter().filter(move |(bound, _)| *bound == key).map(|&(_, control)| control)
    }

    pub fn bound_to(&self, control: Control) -> impl Iterator<Item = T> {
        self.0.iter().filter(move |(_, bound)| *bound == control).map(|&(key, _)| key)
    }
}

impl Bindings<KeyCode> {
    /// A control's first key, as a hint names it.
    pub fn hint(&self, control: Control) -> String {
        self.bound_to(control).next().map_or("(no key)".into(), key_name)
    }
}

/// What is printed on the key in that place on a US keyboard.
pub fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let short = match key {
        KeyCode::Period => ".",
        KeyCode::Minus => "-",
        KeyCode::Equal => "=",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::Escape => "Esc",
        KeyCode::Backspace => "Bksp",
        KeyCode::ShiftLeft => "LShift",
        KeyCode::ShiftRight => "RShift",
        _ => ["Key", "Digit", "Arrow"].iter().find_map(|it| name.strip_prefix(it)).unwrap_or(&name),
    };
    short.into()
}
