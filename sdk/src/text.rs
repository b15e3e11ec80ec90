//! Text in the built-in font.

use crate::Screen;
use crate::font::{GLYPH_WIDTH, glyph};

impl Screen {
    /// Draws a line of text with its top left corner at `x`, `y`.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, color: u8) {
        let pixels = self.pixels_mut();
        for character in text.chars() {
            for (down, &bits) in (0..).zip(glyph(character)) {
                let Some(row) = pixels.get_mut(y.saturating_add(down) as usize) else { continue };
                for across in (0..3).filter(|across| bits >> across & 1 != 0) {
                    if let Some(pixel) = row.get_mut(x.saturating_add(across) as usize) {
                        *pixel = color;
                    }
                }
            }
            x = x.saturating_add(GLYPH_WIDTH);
        }
    }
}
