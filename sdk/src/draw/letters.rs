//! Drawing single characters.
//!
//! Each character of ASCII is compiled into a stamp: a function that is nothing but one store for
//! each of its pixels. Others, and those that are scaled or partly hidden, are drawn from their bits.

use super::view::Stretch;
use super::words::part_mut;
use crate::font::{ASCII, COUNT, GLYPH_HEIGHT, GLYPH_WIDTH, GLYPHS};
use crate::{Framebuffer, SCREEN_WIDTH, Screen};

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
    let mut shape = [0; _];
    let mut row = 0;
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
    stamps: [[Stamp<AREA>; 16]; ASCII / 16],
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
        let mut shapes = [[0; _]; COUNT];
        let mut glyph = 0;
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
    pub fn stamp(&self, screen: &mut Screen, x: i32, y: i32, text: &[u8], color: u8) -> Option<()> {
        let width = text.len().checked_sub(1)? * GLYPH_WIDTH as usize + self.size.0;
        let column = screen.view.across.locate_whole(x, width)?;
        let corner = screen.view.down.locate_whole(y, self.size.1)? * SCREEN_WIDTH + column;
        let mut rest = &mut screen.pixels_mut().as_flattened_mut()[corner..];
        // Hidden from the compiler, the table's address stays in a register.
        let stamps = core::hint::black_box(&self.stamps).as_flattened();
        for &byte in text {
            stamps.get(usize::from(byte).wrapping_sub(32))?(rest.first_chunk_mut()?, color);
            rest = &mut rest[GLYPH_WIDTH as usize..];
        }
        Some(())
    }

    /// Draws a run anywhere, with each pixel as a square of `scale`. Above a
    /// scale of 1 the camera must be at the origin.
    #[inline(always)]
    pub fn draw(
        &self,
        screen: &mut Screen,
        (x, y): (i32, i32),
        text: &[u8],
        scale: i32,
        color: u8,
    ) {
        if scale != 1 || self.stamp(screen, x, y, text, color).is_none() {
            self.draw_each(screen, (x, y), text, scale, color);
        }
    }

    #[inline(never)]
    fn draw_each(
        &self,
        screen: &mut Screen,
        (mut x, y): (i32, i32),
        text: &[u8],
        scale: i32,
        color: u8,
    ) {
        let (width, height) = (self.size.0 * scale as usize, self.size.1 * scale as usize);
        let pitch = (scale * GLYPH_WIDTH) as usize;
        let Some(last) = text.len().checked_sub(1) else { return };
        let Some([columns, rows]) =
            screen.view.clip(x, y, (last * pitch + width) as i32, height as i32)
        else {
            return;
        };
        // Only these characters reach the visible columns.
        let skipped = columns.skipped as usize;
        let first = skipped.checked_sub(width).map_or(0, |past| past / pitch + 1);
        let end = (skipped + columns.length).div_ceil(pitch).min(text.len());
        x += (first * pitch) as i32;
        let whole_row = (rows.length == height).then(|| rows.start * SCREEN_WIDTH);
        for &byte in &text[first..end] {
            let glyph = usize::from(byte - b' ');
            let shape = &self.shapes[glyph];
            let across = screen.view.across;
            let column = across.locate_whole(x, width);
            let pixels = screen.pixels_mut();
            match (column.zip(whole_row).map(|(column, row)| row + column), scale) {
                (Some(corner), 1) if glyph < ASCII => {
                    self.stamps.as_flattened()[glyph](
                        part_mut(pixels.as_flattened_mut(), corner),
                        color,
                    );
                }
                (Some(corner), 2) => enlarge::<2>(pixels, corner, shape, color),
                (Some(corner), 3) => enlarge::<3>(pixels, corner, shape, color),
                (_, 1) => {
                    if let Some(columns) = across.clip(x, width as i32) {
                        draw_part(
                            pixels,
                            [columns, rows],
                            bits(&shape[rows.skipped as usize..]),
                            color,
                        );
                    }
                }
                _ => as_rectangles(screen, (x, y), bits(shape), scale, color),
            }
            x += pitch as i32;
        }
    }
}

/// The rows of a shape, with room to be shifted.
#[inline(always)]
pub(super) fn bits(shape: &[u8]) -> impl Iterator<Item = u32> + Clone {
    shape.iter().map(|&bits| u32::from(bits))
}

/// Draws the part of a shape that an area shows, at its own size. `shape` starts at the first row
/// that shows.
#[inline(always)]
pub(super) fn draw_part(
    pixels: &mut Framebuffer,
    [columns, rows]: [Stretch; 2],
    shape: impl Iterator<Item = u32>,
    color: u8,
) {
    let visible = (1 << columns.length) - 1;
    for (row, bits) in rows.of(pixels).iter_mut().zip(shape) {
        let mut bits = bits >> columns.skipped & visible;
        while bits != 0 {
            row[columns.start + bits.trailing_zeros() as usize] = color;
            bits &= bits - 1;
        }
    }
}

/// Draws a shape that is all visible, at a small scale.
#[inline(never)]
fn enlarge<const SCALE: usize>(pixels: &mut Framebuffer, corner: usize, shape: &Shape, color: u8) {
    for (row, mut bits) in shape.iter().copied().enumerate() {
        while bits != 0 {
            let at = corner + (row * SCREEN_WIDTH + bits.trailing_zeros() as usize) * SCALE;
            let square = &mut pixels.as_flattened_mut()[at..][..area(SCALE, SCALE)];
            for down in 0..SCALE {
                *part_mut(square, down * SCREEN_WIDTH) = [color; SCALE];
            }
            bits &= bits - 1;
        }
    }
}

/// Draws a shape anywhere, at any scale.
#[inline(never)]
pub(super) fn as_rectangles(
    screen: &mut Screen,
    (x, y): (i32, i32),
    shape: impl Iterator<Item = u32>,
    scale: i32,
    color: u8,
) {
    for (row, mut bits) in (0..).zip(shape) {
        while bits != 0 {
            let left = bits.trailing_zeros() as i32;
            let width = (bits >> left).trailing_ones() as i32;
            screen.fill_rect(x + left * scale, y + row * scale, width * scale, scale, color);
            bits &= u32::MAX << (left + width);
        }
    }
}
