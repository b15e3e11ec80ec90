//! The part of the screen that a view fills.

use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use core::ops::Range;

/// A rectangle of the screen. The camera looks through its middle, at the usual scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// Its columns.
    pub width: i32,
    /// Its rows.
    pub height: i32,
}

impl Viewport {
    /// The whole screen.
    pub const SCREEN: Self = Self::new(0, 0, SCREEN_WIDTH as i32, SCREEN_HEIGHT as i32);

    /// The rectangle with this top left corner and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The columns that it covers.
    pub const fn columns(&self) -> Range<i32> {
        self.x..self.x.saturating_add(self.width)
    }

    /// The rows that it covers.
    pub const fn rows(&self) -> Range<i32> {
        self.y..self.y.saturating_add(self.height)
    }

    /// The part that is on the screen, which may be empty.
    pub(crate) fn clipped(&self) -> Self {
        let clip = |range: Range<i32>, limit: usize| {
            let start = range.start.clamp(0, limit as i32);
            (start, range.end.clamp(start, limit as i32) - start)
        };
        let (x, width) = clip(self.columns(), SCREEN_WIDTH);
        let (y, height) = clip(self.rows(), SCREEN_HEIGHT);
        Self { x, y, width, height }
    }

    pub(crate) fn area(&self) -> u32 {
        (self.width * self.height) as u32
    }
}
