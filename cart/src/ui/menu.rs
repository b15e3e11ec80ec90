//! A list to pick from.

use crate::assets::{self, GOLD, INK, WHITE};
use axel8_sdk::input::Pad;
use axel8_sdk::{Buttons, Screen, TextStyle, sound};
use core::fmt::Display;

/// Pixels from one row to the next.
pub const ROW_HEIGHT: i32 = 9;

/// What the player did in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Moved to another row.
    Moved,
    /// Picked the row.
    Picked,
    /// Pressed left, -1, or right, 1.
    Adjusted(i32),
    /// Backed out.
    Left,
}

/// Which row is selected.
#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    pub row: usize,
}

impl Menu {
    /// Follows the pad through a list of so many rows.
    pub fn update(&mut self, pad: Pad, rows: usize) -> Option<Choice> {
        let taps = Pad { held: pad.pressed, ..pad };
        let down = taps.axis(Buttons::UP, Buttons::DOWN);
        let right = taps.axis(Buttons::LEFT, Buttons::RIGHT);
        let (choice, effect) = if pad.pressed(Buttons::A | Buttons::START) {
            (Choice::Picked, &assets::PICK)
        } else if pad.pressed(Buttons::B | Buttons::SELECT) {
            (Choice::Left, &assets::BACK)
        } else if down != 0 {
            self.row = (self.row as i32 + down).rem_euclid(rows as i32) as usize;
            (Choice::Moved, &assets::TICK)
        } else if right != 0 {
            (Choice::Adjusted(right), &assets::TICK)
        } else {
            return None;
        };
        sound::play(effect);
        Some(choice)
    }

    /// Lights a row if it is selected, and gives the colour for its text, which goes at `y`.
    pub fn light(&self, screen: &mut Screen, row: usize, x: i32, y: i32, width: i32) -> u8 {
        if row != self.row {
            return WHITE;
        }
        screen.fill_rect(x, y - 2, width, ROW_HEIGHT, GOLD);
        INK
    }

    /// Draws a list down the middle of the screen, on a panel of its own.
    pub fn draw(&self, screen: &mut Screen, top: i32, width: i32, labels: &[&dyn Display]) {
        let left = super::MIDDLE - width / 2;
        super::panel(screen, left, top, width, labels.len() as i32 * ROW_HEIGHT + 6);
        for (row, label) in labels.iter().enumerate() {
            let y = top + 5 + row as i32 * ROW_HEIGHT;
            let color = self.light(screen, row, left + 2, y, width - 4);
            screen.text_with(super::MIDDLE, y, label, TextStyle::new(color).centered());
        }
    }
}
