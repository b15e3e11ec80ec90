//! Drawing sprites.

use super::blocks::{fill, paste};
use super::slope::Slope;
use super::view::Stretch;
use super::words::{in_strips, part_mut};
use crate::math::Angle;
use crate::{Framebuffer, SCREEN_WIDTH, Screen, Sprite};
use core::ops::Range;

/// From this scale up, it is cheaper to fill a rectangle for each of a sprite's pixels.
const BLOCKY: i32 = 4;

/// How [`Screen::sprite_with`] changes a sprite.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct SpriteStyle<'a> {
    flip_x: bool,
    flip_y: bool,
    size: Size,
    angle: Angle,
    recolor: Option<&'a [u8; 256]>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Size {
    #[default]
    Own,
    Times(i32),
    Exactly(i32, i32),
}

impl<'a> SpriteStyle<'a> {
    /// No change.
    pub const fn new() -> Self {
        Self { flip_x: false, flip_y: false, size: Size::Own, angle: Angle::ZERO, recolor: None }
    }

    /// Whether left and right are swapped.
    pub const fn flip_x(self, flip_x: bool) -> Self {
        Self { flip_x, ..self }
    }

    /// Whether top and bottom are swapped.
    pub const fn flip_y(self, flip_y: bool) -> Self {
        Self { flip_y, ..self }
    }

    /// Makes the sprite this many times as wide and as high.
    pub const fn scale(self, times: i32) -> Self {
        Self { size: Size::Times(times), ..self }
    }

    /// Stretches or shrinks the sprite to this size.
    pub const fn size(self, width: i32, height: i32) -> Self {
        Self { size: Size::Exactly(width, height), ..self }
    }

    /// Turns the sprite clockwise about its middle, once it is flipped and scaled. A turned sprite
    /// is drawn at most 4,096 pixels a side.
    pub const fn rotate(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// Replaces each colour by its entry in `table`. Holes stay holes.
    pub const fn recolor(self, table: &'a [u8; 256]) -> Self {
        Self { recolor: Some(table), ..self }
    }
}

impl Screen {
    /// Draws a sprite with its top left corner at `x`, `y`.
    ///
    /// Cost: 1,900 cycles for a 16 x 16 ball, 1,900 cycles if only one pixel of it is a hole, and
    /// 1,100 cycles if it is opaque.
    #[inline]
    pub fn sprite(&mut self, x: i32, y: i32, sprite: &Sprite) {
        self.unscaled::<false>(x, y, sprite, false);
    }

    /// Draws a sprite flipped, scaled, turned or in other colours.
    ///
    /// ```
    /// # use axel8_sdk::{Console, Sprite, SpriteStyle};
    /// # let mut screen = Console::default().screen;
    /// static ARROW: Sprite = Sprite::new(2, 1, &[1, 2]);
    /// screen.sprite_with(0, 0, &ARROW, SpriteStyle::new().flip_x(true).scale(2));
    /// assert_eq!(screen.pixels()[1][..5], [2, 2, 1, 1, 0]);
    /// ```
    ///
    /// Cost: 1,900 cycles for a 16 x 16 ball flipped, 3,100 cycles recoloured, 14,000 cycles at
    /// twice the size, 59,000 cycles at seven times, and 11,000 cycles turned.
    #[inline]
    pub fn sprite_with(&mut self, x: i32, y: i32, sprite: &Sprite, style: SpriteStyle) {
        let own = (sprite.width(), sprite.height());
        let size = match style.size {
            Size::Own => own,
            Size::Times(times) => (own.0.saturating_mul(times), own.1.saturating_mul(times)),
            Size::Exactly(width, height) => (width, height),
        };
        let flips = (style.flip_x, style.flip_y);
        match style.recolor {
            Some(table) if style.angle != Angle::ZERO => {
                let recolor = |color| table[color as usize];
                self.rotated((x, y), sprite, size, flips, style.angle, recolor);
            }
            None if style.angle != Angle::ZERO => {
                self.rotated((x, y), sprite, size, flips, style.angle, |color| color);
            }
            Some(table) if size != own => {
                self.scaled(x, y, sprite, size, flips, |color| table[color as usize]);
            }
            Some(table) if style.flip_x => {
                self.recolored::<true>(x, y, sprite, style.flip_y, table)
            }
            Some(table) => self.recolored::<false>(x, y, sprite, style.flip_y, table),
            None if size != own => self.scaled(x, y, sprite, size, flips, |color| color),
            None if style.flip_x => self.unscaled::<true>(x, y, sprite, style.flip_y),
            None => self.unscaled::<false>(x, y, sprite, style.flip_y),
        }
    }

    #[inline(never)]
    fn unscaled<const FLIP_X: bool>(&mut self, x: i32, y: i32, sprite: &Sprite, flip_y: bool) {
        if let Some(area) = self.view.clip(x, y, sprite.width(), sprite.height()) {
            paste::<FLIP_X>(self.pixels_mut(), area, sprite, flip_y, None);
        }
    }

    #[inline(never)]
    fn recolored<const FLIP_X: bool>(
        &mut self,
        x: i32,
        y: i32,
        sprite: &Sprite,
        flip_y: bool,
        table: &[u8; 256],
    ) {
        if let Some(area) = self.view.clip(x, y, sprite.width(), sprite.height()) {
            paste::<FLIP_X>(self.pixels_mut(), area, sprite, flip_y, Some(table));
        }
    }

    #[inline(never)]
    fn scaled(
        &mut self,
        x: i32,
        y: i32,
        sprite: &Sprite,
        size: (i32, i32),
        flips: (bool, bool),
        recolor: impl Fn(u8) -> u8,
    ) {
        let Some([columns, rows]) = self.view.clip(x, y, size.0, size.1) else { return };
        if sprite.pixels.is_empty() {
            return;
        }
        let mut across = Slope::scaling(sprite.width(), size.0, flips.0, columns.skipped);
        let down = Slope::scaling(sprite.height(), size.1, flips.1, rows.skipped);
        if size.0 >= BLOCKY * sprite.width() && size.1 >= BLOCKY * sprite.height() {
            return as_rectangles(
                self.pixels_mut(),
                [(columns, across), (rows, down)],
                sprite,
                recolor,
            );
        }
        let pixels = sprite.pixels;
        let width = sprite.width() as usize;
        // No colour is -1, so one comparison serves opaque sprites too.
        let hole = sprite.transparent.map_or(-1, i32::from);
        let rows = rows.of(self.pixels_mut());
        in_strips!(columns.length, [8, 4, 2, 1], |offset, SIZE| {
            // A strip's source columns stay in registers, and are checked once for all its rows.
            let sources: [usize; SIZE] = core::array::from_fn(|_| across.take() as usize);
            assert!(sources.iter().all(|&source| source < width));
            let mut down = down;
            for row in &mut *rows {
                let line = &pixels[down.take() as usize * width..][..width];
                let target = part_mut::<SIZE>(row, columns.start + offset);
                for index in 0..SIZE {
                    let color = line[sources[index]];
                    if i32::from(color) != hole {
                        target[index] = recolor(color);
                    }
                }
            }
        });
    }
}

/// Draws a sprite that is enlarged at least [`BLOCKY`] times both ways.
#[inline(never)]
fn as_rectangles(
    pixels: &mut Framebuffer,
    [across, down]: [(Stretch, Slope); 2],
    sprite: &Sprite,
    recolor: impl Fn(u8) -> u8,
) {
    let mut columns = [(0, 0, 0); SCREEN_WIDTH / BLOCKY as usize + 2];
    let mut count = 0;
    each_run(across, |source, run| {
        columns[count] = (source as u16, run.start as u8, run.length as u8);
        count += 1;
    });
    each_run(down, |source, rows| {
        let line = &sprite.pixels[source * sprite.width() as usize..];
        for &(source, start, length) in &columns[..count] {
            let color = line[usize::from(source)];
            if Some(color) != sprite.transparent {
                let columns = Stretch { start: start.into(), length: length.into(), skipped: 0 };
                fill(pixels, [columns, rows], recolor(color));
            }
        }
    });
}

/// Visits each part of a stretch that shows one pixel of a sprite, with that pixel's number.
#[inline(always)]
fn each_run((visible, mut slope): (Stretch, Slope), mut visit: impl FnMut(usize, Stretch)) {
    let Range { mut start, end } = visible.range();
    for next in start + 1..end + 1 {
        let source = slope.take();
        if slope.value != source || next == end {
            visit(source as usize, Stretch { start, length: next - start, skipped: 0 });
            start = next;
        }
    }
}
