//! The look that every screen shares.

mod controls;
mod hints;
mod menu;

pub use controls::Controls;
pub use hints::{Hint, hints, hints_at};
pub use menu::{Choice, Menu};

use crate::assets::{self, EDGE, INK, PANEL};
use crate::rules::{Course, Medal};
use arrayvec::ArrayString;
use axel8_sdk::{GLYPH_WIDTH, SCREEN_HEIGHT, SCREEN_WIDTH, Screen, TextStyle};
use core::fmt::{Arguments, Display, Write};

pub const WIDTH: i32 = SCREEN_WIDTH as i32;
pub const HEIGHT: i32 = SCREEN_HEIGHT as i32;
pub const MIDDLE: i32 = WIDTH / 2;

/// Small text on a dark plate, which stays readable over any terrain for less than an outline costs.
/// `x` counts from the right of the screen if it is negative.
#[inline(never)]
pub fn tag(screen: &mut Screen, x: i32, y: i32, text: Arguments, color: u8) {
    let mut line = ArrayString::<{ SCREEN_WIDTH / 4 }>::new();
    // What does not fit on the screen is left off.
    _ = line.write_fmt(text);
    let width = line.len() as i32 * GLYPH_WIDTH + 1;
    let x = if x < 0 { WIDTH + x - width } else { x };
    screen.fill_rect(x, y, width, 7, INK);
    screen.text(x + 1, y + 1, &line, color);
}

/// Large text on a dark plate, in the middle of the screen.
pub fn headline(screen: &mut Screen, y: i32, text: &str, color: u8) {
    let width = text.len() as i32 * 2 * GLYPH_WIDTH;
    screen.fill_rect(MIDDLE - width / 2 - 3, y - 3, width + 4, 16, INK);
    screen.text_with(MIDDLE - width / 2, y, text, TextStyle::new(color).scale(2));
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

/// A bar, `filled` pixels full.
pub fn gauge(screen: &mut Screen, x: i32, y: i32, width: i32, filled: i32, color: u8) {
    screen.fill_rect(x - 1, y - 1, width + 2, 5, INK);
    screen.fill_rect(x, y, width, 3, assets::NAVY);
    screen.fill_rect(x, y, filled.min(width), 3, color);
}

/// A medal, 7 pixels square.
pub fn medal(screen: &mut Screen, x: i32, y: i32, medal: Medal) {
    screen.sprite(x, y, &assets::MEDALS[medal as usize]);
}

pub fn medal_color(medal: Medal) -> u8 {
    [assets::GOLD, assets::SILVER, assets::BRONZE][medal as usize]
}

/// The letters after the number of a place in a race, which is counted from 0.
pub fn ordinal_suffix(place: usize) -> &'static str {
    ["st", "nd", "rd", "th"][place]
}

/// The times that win a course's medals, across the middle of the screen.
pub fn medal_times(screen: &mut Screen, y: i32, course: &Course) {
    for (x, prize) in (MIDDLE - 54..).step_by(38).zip(Medal::ALL) {
        medal(screen, x, y - 1, prize);
        let style = TextStyle::new(medal_color(prize));
        screen.text_with(x + 9, y, course.medal_times[prize as usize], style);
    }
}
