//! Hints, which call each button what it is on the keyboard, pad or touch screen that is in use.

use super::{HEIGHT, MIDDLE, WIDTH};
use crate::assets::{GREY, INK, WHITE};
use axel8_sdk::input::{self, Device};
use axel8_sdk::{Buttons, GLYPH_WIDTH, Screen};

/// Pixels after a hint's key, and after its action.
const SPACE: i32 = 3;
const GAP: i32 = 6;

/// Something to press, and what it does. With no action, it shares that of the next hint.
#[derive(Clone, Copy)]
pub struct Hint {
    pub key: &'static str,
    pub action: &'static str,
}

impl Hint {
    /// For one of a player's buttons.
    pub fn button(player: usize, button: Buttons, action: &'static str) -> Self {
        Self { key: input::label(player, button), action }
    }

    /// For a player's four directions.
    pub fn pad(player: usize, action: &'static str) -> Self {
        let key = match input::device(player) {
            Device::Keyboard => ["Arrows", "IJKL"][player],
            _ => "D-pad",
        };
        Self { key, action }
    }

    /// For picking a menu's row. Start and A both do, and each device has its habit.
    pub fn pick(action: &'static str) -> Self {
        let is_keyboard = input::device(0) == Device::Keyboard;
        Self::button(0, if is_keyboard { Buttons::START } else { Buttons::A }, action)
    }

    /// For leaving a menu.
    pub fn back() -> Self {
        Self::button(0, Buttons::B, "back")
    }

    fn width(&self) -> i32 {
        let gap = if self.action.is_empty() { 0 } else { GAP };
        (self.key.len() + self.action.len()) as i32 * GLYPH_WIDTH + SPACE + gap
    }
}

/// A strip of hints along the bottom of the screen.
pub fn hints(screen: &mut Screen, hints: &[Hint]) {
    hints_at(screen, HEIGHT, hints);
}

/// A strip of hints that ends above the row `bottom`.
#[inline(never)]
pub fn hints_at(screen: &mut Screen, bottom: i32, hints: &[Hint]) {
    let mut x = MIDDLE - (hints.iter().map(Hint::width).sum::<i32>() - GAP) / 2;
    screen.fill_rect(0, bottom - 8, WIDTH, 8, INK);
    for hint in hints {
        let end = screen.text(x, bottom - 7, hint.key, WHITE);
        screen.text(end + SPACE, bottom - 7, hint.action, GREY);
        x += hint.width();
    }
}
