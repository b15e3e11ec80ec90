//! Drawing single characters.
//!
//! Each character is compiled into a stamp: a function that is nothing but one store for each of
//! its pixels. Characters that are scaled or partly hidden are drawn as rectangles instead.

use super::words::part_mut;
use crate::font::{self, COUNT, GLYPH_HEIGHT, GLYPH_WIDTH, GLYPHS};
use crate::{SCREEN_WIDTH, Screen};

/// The rows of a character and its outline, with the leftmost pixel in bit 0.
type Shape = [u8; GLYPH_HEIGHT as usize + 2];

type Stamp<const AREA: usize> = fn(&mut [u8; AREA], u8);

/// The screen from a stamp's top left pixel to its bottom right.
const fn area(width: usize, height: usize) -> usize {
    (height - 1) * SCREEN_WIDTH + width
}

const INK_WIDTH: usize = GLYPH_WIDTH as usize - 1;
const INK_AREA: usize = area(INK_WIDTH, GLYPH_HEIGHT as usize);
const OUTLINE_AREA: usize = area(INK_WIDTH + 2, GLYPH_HEIGHT as usize + 2);

/// A character's own pixels, or the pixels that touch them, counted from one further up and left.
const fn shape(glyph: usize, outline: bool) -> Shape {
    let (mut shape, mut row) = ([0; _], 0);
    while row < GLYPH_HEIGHT as usize {
        let bits = GLYPHS[glyph][row];
        if outline {
            shape[row] |= bits | bits << 1 | bits << 2;
            shape[row + 1] |= bits | bits << 1 | bits << 2;
            shape[row + 2] |= bits | bits << 1 | bits << 2;
        } else {
            shape[row] = bits;
        }
        row += 1;
    }
    shape
}

fn stamp<const AREA: usize, const GLYPH: usize>(target: &mut [u8; AREA], color: u8) {
    let shape = const { shape(GLYPH, AREA == OUTLINE_AREA) };
    // Spelled out, so that the compiler is left with the stores alone at little cost in build time.
    macro_rules! pixels {
        ([$($row:literal)*] $columns:tt) => { $(pixels!($row $columns);)* };
        ($row:literal [$($column:literal)*]) => {$(
            if shape[$row] >> $column & 1 != 0 {
                target[($row * SCREEN_WIDTH + $column) % AREA] = color;
            }
        )*};
    }
    pixels!([0 1 2 3 4 5 6 7] [0 1 2 3 4]);
}

/// One way of drawing each character: its ink, or its outline.
pub(super) struct Layer<const AREA: usize> {
    stamps: [[Stamp<AREA>; 16]; COUNT / 16],
    shapes: [Shape; COUNT],
    size: (usize, usize),
}

pub(super) static INK: Layer<INK_AREA> = Layer::new();
pub(super) static OUTLINE: Layer<OUTLINE_AREA> = Layer::new();

impl<const AREA: usize> Layer<AREA> {
    const fn new() -> Self {
        macro_rules! stamps {
            ([$($line:literal)*] $places:tt) => { [$(stamps!($line $places)),*] };
            ($line:literal [$($place:literal)*]) => { [$(stamp::<AREA, { $line * 16 + $place }>),*] };
        }
        let (mut shapes, mut glyph) = ([[0; _]; COUNT], 0);
        while glyph < COUNT {
            shapes[glyph] = shape(glyph, AREA == OUTLINE_AREA);
            glyph += 1;
        }
        Self {
            stamps: stamps!([0 1 2 3 4 5] [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]),
            shapes,
            size: (AREA % SCREEN_WIDTH, AREA / SCREEN_WIDTH + 1),
        }
    }

    /// Stamps a run of printable ASCII that is wholly visible. Gives up on anything else.
    #[inline(always)]
    pub fn stamp(&self, screen: &mut Screen, x: i32, y: i32, text: &str, color: u8) -> Option<()> {
        let width = text.len().checked_sub(1)? * GLYPH_WIDTH as usize + self.size.0;
        let column = screen.view.across.locate_whole(x, width)?;
        let mut corner = screen.view.down.locate_whole(y, self.size.1)? * SCREEN_WIDTH + column;
        let pixels = screen.pixels_mut().as_flattened_mut();
        for byte in text.bytes() {
            let stamp = self.stamps.as_flattened().get(usize::from(byte).wrapping_sub(32))?;
            stamp(part_mut(pixels, corner), color);
            corner += GLYPH_WIDTH as usize;
        }
        Some(())
    }

    /// Draws a run of any characters, anywhere, with each pixel as a square of `scale`.
    pub fn draw(&self, screen: &mut Screen, (x, y): (i64, i64), text: &str, scale: u8, color: u8) {
        if let (1, Ok(x), Ok(y)) = (scale, x.try_into(), y.try_into())
            && self.stamp(screen, x, y, text, color).is_some()
        {
            return;
        }
        // Counted from the screen's corner, all that matters fits in 32 bits.
        let (camera, scale) = (screen.camera(), i32::from(scale));
        let Ok(y) = i16::try_from(y - i64::from(camera.1)) else { return };
        let mut x = x - i64::from(camera.0);
        screen.set_camera(0, 0);
        for character in text.chars() {
            if x >= SCREEN_WIDTH as i64 {
                break;
            }
            if x > i64::from(-scale * self.size.0 as i32) {
                self.character(screen, x as i32, y.into(), character, scale, color);
            }
            x += i64::from(scale * GLYPH_WIDTH);
        }
        screen.set_camera(camera.0, camera.1);
    }

    fn character(&self, screen: &mut Screen, x: i32, y: i32, which: char, scale: i32, color: u8) {
        let glyph = font::index(which);
        let alone = [glyph as u8 + b' '];
        let alone = str::from_utf8(&alone).unwrap_or_default();
        if scale == 1 && self.stamp(screen, x, y, alone, color).is_some() {
            return;
        }
        // Each run of pixels in a row, stretched down over the rows that have it too.
        let mut shape = self.shapes[glyph];
        for top in 0..shape.len() {
            while shape[top] != 0 {
                let left = shape[top].trailing_zeros() as i32;
                let width = (shape[top] >> left).trailing_ones() as i32;
                let run = (((1 << width) - 1) << left) as u8;
                let rows = shape[top..].iter_mut().take_while(|row| **row & run == run);
                let height = rows.map(|row| *row ^= run).count() as i32;
                let (x, y) = (x + left * scale, y + top as i32 * scale);
                screen.fill_rect(x, y, width * scale, height * scale, color);
            }
        }
    }
}
