//! Gamepads, through gilrs.

use crate::terminal;
use axel8_play::console::GamepadEvent;
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        let library = GilrsBuilder::new().with_force_feedback(false).build();
        let report =
            |error: &_| terminal::report(format_args!("playing with no gamepads: {error}"));
        Self(library.inspect_err(report).ok())
    }

    /// The next thing that has happened, and the number of its gamepad.
    pub fn next_event(&mut self) -> Option<(usize, GamepadEvent)> {
        loop {
            let gilrs::Event { id, event, .. } = self.0.as_mut()?.next_event()?;
            let event = match event {
                EventType::ButtonPressed(button, _) => {
                    GamepadEvent::Button(format!("{button:?}"), true)
                }
                EventType::ButtonReleased(button, _) => {
                    GamepadEvent::Button(format!("{button:?}"), false)
                }
                EventType::AxisChanged(Axis::LeftStickX, lean, _) => GamepadEvent::LeansRight(lean),
                EventType::AxisChanged(Axis::LeftStickY, lean, _) => GamepadEvent::LeansUp(lean),
                EventType::Disconnected => GamepadEvent::Unplugged,
                _ => continue,
            };
            return Some((id.into(), event));
        }
    }
}
