//! The look that every screen shares.

mod menu;

pub use menu::{Choice, Menu, ROW_HEIGHT};

use crate::assets::{self, EDGE, GREY, INK, PANEL, WHITE};
use crate::race::Medal;
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH, Screen, TextStyle};
use core::fmt::Display;

pub const WIDTH: i32 = SCREEN_WIDTH as i32;
pub const HEIGHT: i32 = SCREEN_HEIGHT as i32;
pub const MIDDLE: i32 = WIDTH / 2;

/// Text that stays readable over any terrain.
pub fn outlined(color: u8) -> TextStyle {
    TextStyle::new(color).outline(INK)
}

/// Large text across the middle of the screen.
pub fn headline(screen: &mut Screen, y: i32, text: impl Display, color: u8) {
    screen.text_with(MIDDLE, y, text, outlined(color).scale(2).centered());
}

/// Small text across the middle of a panel.
pub fn caption(screen: &mut Screen, y: i32, text: impl Display, color: u8) {
    screen.text_with(MIDDLE, y, text, TextStyle::new(color).centered());
}

/// A dark box with its corners cut.
pub fn panel(screen: &mut Screen, x: i32, y: i32, width: i32, height: i32) {
    screen.fill_rect(x, y + 1, width, height - 2, PANEL);
    screen.fill_rect(x + 1, y, width - 2, 1, EDGE);
    screen.fill_rect(x + 1, y + height - 1, width - 2, 1, INK);
}

/// A strip along the bottom of the screen that says what some keys do.
pub fn hints(screen: &mut Screen, hints: &[(&str, &str)]) {
    const GAP: i32 = 7;
    let width = |(key, action): &(&str, &str)| (key.len() + action.len()) as i32 * 4 + 2 + GAP;
    let mut x = MIDDLE - (hints.iter().map(width).sum::<i32>() - GAP) / 2;
    screen.fill_rect(0, HEIGHT - 8, WIDTH, 8, INK);
    for (key, action) in hints {
        x = screen.text(x, HEIGHT - 7, key, WHITE) + 2;
        x = screen.text(x, HEIGHT - 7, action, GREY) + GAP;
    }
}

/// A bar, `filled` pixels full.
pub fn gauge(screen: &mut Screen, x: i32, y: i32, width: i32, filled: i32, color: u8) {
    screen.fill_rect(x - 1, y - 1, width + 2, 5, INK);
    screen.fill_rect(x, y, filled.min(width), 3, color);
}

/// A medal, 7 pixels square.
pub fn medal(screen: &mut Screen, x: i32, y: i32, medal: Medal) {
    screen.sprite(x, y, &assets::MEDALS[medal as usize]);
}

pub fn medal_color(medal: Medal) -> u8 {
    [assets::GOLD, assets::SILVER, assets::BRONZE][medal as usize]
}
