//! A list to pick from, with either pad or with the pointer.

use super::{Controls, MIDDLE};
use crate::assets::{self, GOLD, INK, WHITE};
use axel8_sdk::input::{Pointer, PointerButtons};
use axel8_sdk::{Buttons, Screen, TextStyle, sound};
use core::fmt::Display;

/// Pixels from one row to the next.
const ROW_HEIGHT: i32 = 9;
/// Pixels of panel round the rows.
const BORDER: i32 = 2;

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

/// Where a menu is on the screen, and which of its rows is selected.
#[derive(Clone, Copy, Debug)]
pub struct Menu {
    pub row: usize,
    pub rows: usize,
    left: i32,
    top: i32,
    width: i32,
}

impl Menu {
    pub const fn new(left: i32, top: i32, width: i32, rows: usize) -> Self {
        Self { row: 0, rows, left, top, width }
    }

    /// One down the middle of the screen.
    pub const fn centered(top: i32, width: i32, rows: usize) -> Self {
        Self::new(MIDDLE - width / 2, top, width, rows)
    }

    /// The same, with another row selected.
    pub const fn at(self, row: usize) -> Self {
        Self { row, ..self }
    }

    /// Follows the controls, and sounds what they do.
    pub fn update(&mut self, controls: &Controls) -> Option<Choice> {
        let choice = self.follow_pads(controls).or_else(|| self.follow_pointer(controls))?;
        sound::play(match choice {
            Choice::Picked => &assets::PICK,
            Choice::Left => &assets::BACK,
            Choice::Moved | Choice::Adjusted(_) => &assets::TICK,
        });
        Some(choice)
    }

    fn follow_pads(&mut self, controls: &Controls) -> Option<Choice> {
        let down = controls.nudge(Buttons::UP, Buttons::DOWN);
        let right = controls.nudge(Buttons::LEFT, Buttons::RIGHT);
        if controls.pressed(Buttons::A | Buttons::START) {
            Some(Choice::Picked)
        } else if controls.pressed(Buttons::B | Buttons::SELECT) {
            Some(Choice::Left)
        } else if down != 0 {
            self.row = (self.row as i32 + down).rem_euclid(self.rows as i32) as usize;
            Some(Choice::Moved)
        } else {
            (right != 0).then_some(Choice::Adjusted(right))
        }
    }

    fn follow_pointer(&mut self, controls: &Controls) -> Option<Choice> {
        let Pointer { x, y, buttons } = controls.pointer;
        if buttons.pressed(PointerButtons::RIGHT) {
            return Some(Choice::Left);
        }
        let row = self.row_at(x, y)?;
        let choice = if buttons.pressed(PointerButtons::LEFT) {
            Choice::Picked
        } else if controls.pointer_moved && row != self.row {
            Choice::Moved
        } else {
            return None;
        };
        self.row = row;
        Some(choice)
    }

    fn row_at(&self, x: i32, y: i32) -> Option<usize> {
        let row = usize::try_from((y - self.top - BORDER).div_euclid(ROW_HEIGHT)).ok()?;
        (row < self.rows && (self.left..self.left + self.width).contains(&x)).then_some(row)
    }

    /// The first row of pixels below it.
    pub fn bottom(&self) -> i32 {
        self.top + self.rows as i32 * ROW_HEIGHT + 2 * BORDER
    }

    /// Where a row's text goes.
    pub fn y_of(&self, row: usize) -> i32 {
        self.top + BORDER + row as i32 * ROW_HEIGHT + 2
    }

    /// The colour for a row's text.
    pub fn color_of(&self, row: usize) -> u8 {
        if row == self.row { INK } else { WHITE }
    }

    /// Draws its panel, with the selected row lit.
    pub fn draw_panel(&self, screen: &mut Screen) {
        let Self { row, left, top, width, .. } = *self;
        super::panel(screen, left, top, width, self.bottom() - top);
        screen.fill_rect(left + BORDER, self.y_of(row) - 2, width - 2 * BORDER, ROW_HEIGHT, GOLD);
    }

    /// Draws a label in the middle of a row.
    #[inline(never)]
    pub fn draw_label(&self, screen: &mut Screen, row: usize, label: &dyn Display) {
        let style = TextStyle::new(self.color_of(row)).centered();
        screen.text_with(self.left + self.width / 2, self.y_of(row), label, style);
    }

    /// Draws the panel and a label for each row.
    pub fn draw(&self, screen: &mut Screen, labels: &[&dyn Display]) {
        self.draw_panel(screen);
        for (row, label) in labels.iter().enumerate() {
            self.draw_label(screen, row, label);
        }
    }
}
