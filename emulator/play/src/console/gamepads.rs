//! Which gamepad plays each pad. They may be plugged in and pulled out at any time.

use super::{Console, Control, Outlet, Switch};
use crate::{Notice, Shelf};
use alloc::{format, string::String, vec::Vec};

/// How far a stick leans to press a direction, and how far it comes back to release it. The gap
/// keeps a shaky thumb from chattering.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;

/// What a gamepad reports.
#[derive(Clone, Debug)]
pub enum GamepadEvent {
    /// The button of this name went down, or came up.
    Button(String, bool),
    /// The left stick leans this far to the right, from -1 to 1.
    LeansRight(f32),
    /// The left stick leans this far up, from -1 to 1.
    LeansUp(f32),
    /// It is gone.
    Unplugged,
}

impl GamepadEvent {
    /// How far the stick leans towards each of two directions.
    fn leanings(&self) -> Option<[(&'static str, f32); 2]> {
        match *self {
            Self::LeansRight(lean) => Some([("DPadRight", lean), ("DPadLeft", -lean)]),
            Self::LeansUp(lean) => Some([("DPadUp", lean), ("DPadDown", -lean)]),
            _ => None,
        }
    }

    /// Whether somebody is using the gamepad, which does not just lie there.
    fn is_deliberate(&self) -> bool {
        let leans = self.leanings().into_iter().flatten().any(|(_, lean)| lean > PRESS);
        leans || matches!(self, Self::Button(_, true))
    }
}

impl<S: Shelf, O: Outlet> Console<S, O> {
    /// Like [`switch`](Self::switch), for the gamepad that the host knows by this number.
    pub fn gamepad(&mut self, gamepad: usize, event: GamepadEvent) -> Vec<Control> {
        let mut for_host = Vec::new();
        let Some(pad) = self.seat(gamepad, &event) else { return for_host };
        for (direction, lean) in event.leanings().into_iter().flatten() {
            if !(RELEASE..=PRESS).contains(&lean) {
                for_host.extend(self.switch(Switch::Stick(pad, direction), lean > PRESS));
            }
        }
        match event {
            GamepadEvent::Button(name, down) => {
                for_host.extend(self.switch(Switch::Gamepad(pad, name), down));
            }
            GamepadEvent::Unplugged => {
                self.seats[pad] = None;
                self.controls.release_gamepad(pad);
                self.play.notify(Notice::brief(format!("Player {} unplugged", pad + 1)));
            }
            GamepadEvent::LeansRight(_) | GamepadEvent::LeansUp(_) => {}
        }
        for_host
    }

    /// A gamepad takes the first free pad when it is first used, and keeps it until it is unplugged.
    fn seat(&mut self, gamepad: usize, event: &GamepadEvent) -> Option<usize> {
        let seat_of = |occupant| self.seats.iter().position(|&seat| seat == occupant);
        if let Some(pad) = seat_of(Some(gamepad)) {
            return Some(pad);
        }
        let pad = seat_of(None).filter(|_| event.is_deliberate())?;
        self.seats[pad] = Some(gamepad);
        self.play.notify(Notice::brief(format!("Gamepad for player {}", pad + 1)));
        Some(pad)
    }
}
