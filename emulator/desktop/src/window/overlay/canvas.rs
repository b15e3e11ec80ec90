//! Clipped drawing in true colour, at the size of the screen.

use axel8_machine::{Display, text_pixels};
use axel8_sdk::{GLYPH_WIDTH, LINE_HEIGHT, SCREEN_HEIGHT, SCREEN_WIDTH};
use std::ops::Range;

pub type Color = [u8; 3];

pub const WHITE: Color = [0xF4, 0xF0, 0xE8];
pub const GREY: Color = [0x9A, 0xA4, 0xB8];
pub const GOLD: Color = [0xFF, 0xC8, 0x57];
pub const RED: Color = [0xFF, 0x70, 0x66];
const NIGHT: Color = [0x0C, 0x10, 0x1E];

pub const WIDTH: i32 = SCREEN_WIDTH as i32;
pub const HEIGHT: i32 = SCREEN_HEIGHT as i32;
/// From one line of text to the next.
pub const LINE: i32 = LINE_HEIGHT;

pub struct Canvas<'a>(&'a mut [[u8; 4]]);

pub fn width_of(text: &str) -> i32 {
    text.chars().count() as i32 * GLYPH_WIDTH - 1
}

impl<'a> Canvas<'a> {
    pub fn new(rgba: &'a mut [u8], picture: &Display) -> Self {
        let (pixels, _) = rgba.as_chunks_mut();
        pixels.iter_mut().zip(picture.rgba()).for_each(|(pixel, color)| *pixel = color);
        Self(pixels)
    }

    pub fn fill(&mut self, columns: Range<i32>, rows: Range<i32>, color: Color) {
        self.change(columns, rows, |pixel| pixel.copy_from_slice(&color));
    }

    /// Darkens an area, so that text on it can be read over any picture.
    pub fn shade(&mut self, columns: Range<i32>, rows: Range<i32>) {
        self.change(columns, rows, |pixel| {
            pixel.iter_mut().zip(NIGHT).for_each(|(part, night)| *part = *part / 16 + night);
        });
    }

    pub fn text(&mut self, left: i32, top: i32, text: &str, color: Color) {
        for (x, y) in text_pixels(text.chars()).map(|(x, y)| (left + x, top + y)) {
            self.fill(x..x + 1, y..y + 1, color);
        }
    }

    /// A centred line of text on a shaded strip, which is [`LINE`] high from `top`.
    pub fn label(&mut self, top: i32, text: &str, color: Color) {
        let left = (WIDTH - width_of(text)) / 2;
        self.shade(left - 2..left + width_of(text) + 2, top..top + LINE);
        self.text(left, top + 1, text, color);
    }

    fn change(&mut self, columns: Range<i32>, rows: Range<i32>, change: impl Fn(&mut [u8])) {
        for y in rows.start.max(0)..rows.end.min(HEIGHT) {
            for x in columns.start.max(0)..columns.end.min(WIDTH) {
                change(&mut self.0[(y * WIDTH + x) as usize][..3]);
            }
        }
    }
}
