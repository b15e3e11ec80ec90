//! Text in a font from `cart.ron`.

use super::letters::{as_rectangles, bits, draw_part};
use super::text::{Backing, FAR};
use crate::font::each_character;
use crate::{Font, Glyph, SCREEN_HEIGHT, Screen, TextStyle};
use core::fmt::Display;
use core::ops::Range;

/// How many lines are measured at a time, to align them. A screen seldom holds more.
const MEASURED_LINES: usize = 32;

/// One pass over a text: its ink, its shadow or its outline.
#[derive(Clone, Copy)]
struct Pass {
    color: u8,
    scale: i32,
    is_outline: bool,
}

impl Screen {
    #[inline(never)]
    pub(super) fn typeset(
        &mut self,
        (x, y): (i32, i32),
        text: &dyn Display,
        font: &Font,
        style: TextStyle,
    ) -> i32 {
        let scale = i32::from(style.scale);
        let ink = Pass { color: style.color, scale, is_outline: false };
        let mut lines = Lines { text, font, halves_left: style.halves_left.into(), measured: None };
        let end = self.without_camera((x, y), |screen, (left, top)| {
            // The whole backing comes first, so that it covers no ink where letters touch.
            match style.backing {
                Backing::None => {}
                Backing::Shadow(color) => {
                    lines.draw(screen, (left + scale, top + scale), Pass { color, ..ink });
                }
                Backing::Outline(color) => {
                    let outline = Pass { color, scale, is_outline: true };
                    lines.draw(screen, (left - scale, top - scale), outline);
                }
            }
            lines.draw(screen, (left, top), ink)
        });
        x.saturating_add(end)
    }
}

struct Lines<'a> {
    text: &'a dyn Display,
    font: &'a Font,
    /// How many halves of a line's width lie to the left of the text's place.
    halves_left: i32,
    /// Some lines, and their widths.
    measured: Option<(Range<usize>, [i32; MEASURED_LINES])>,
}

impl Lines<'_> {
    /// Gives how far right of `left` the last line ends.
    #[inline(never)]
    fn draw(&mut self, screen: &mut Screen, (left, mut top): (i32, i32), pass: Pass) -> i32 {
        let Self { text, font, .. } = *self;
        // A glyph starts at most 128 pixels from its pen, and is at most 255 high, or 257 outlined.
        let may_show = -(128 + 257) * pass.scale..SCREEN_HEIGHT as i32 + 128 * pass.scale;
        let scaled = |pixels: i32| pixels.saturating_mul(pass.scale).clamp(-FAR, FAR);
        let mut line = 0;
        // Where this line starts, once that is needed.
        let mut start = None;
        let mut width = 0i32;
        each_character(text, |character| {
            if character == '\n' {
                top = top.saturating_add(font.line_height() * pass.scale);
                line += 1;
                start = None;
                width = 0;
                return;
            }
            let glyph = font.glyph(character);
            if may_show.contains(&top) {
                let start = *start.get_or_insert_with(|| self.start_of(line));
                pass.draw(screen, (left + scaled(start + width), top), font, glyph);
            }
            width = width.saturating_add(glyph.advance.into());
        });
        scaled(width - self.left_part(width))
    }

    fn left_part(&self, width: i32) -> i32 {
        [0, width / 2, width][self.halves_left as usize]
    }

    #[inline(never)]
    fn start_of(&mut self, line: usize) -> i32 {
        if self.halves_left == 0 {
            return 0;
        }
        self.measured.take_if(|(lines, _)| !lines.contains(&line));
        let (lines, widths) = self.measured.get_or_insert_with(|| {
            let mut widths = [0; _];
            let mut number = 0usize;
            self.font.measure_lines(self.text, |width| {
                if let Some(slot) = widths.get_mut(number.wrapping_sub(line)) {
                    *slot = width;
                }
                number += 1;
            });
            (line..line + MEASURED_LINES, widths)
        });
        let width = widths[line - lines.start];
        -self.left_part(width)
    }
}

impl Pass {
    #[inline(always)]
    fn draw(self, screen: &mut Screen, pen: (i32, i32), font: &Font, glyph: &Glyph) {
        let mut x = pen.0 + i32::from(glyph.offset.0) * self.scale;
        let y = pen.1 + i32::from(glyph.offset.1) * self.scale;
        let height = usize::from(glyph.size.1);
        let mut start = glyph.ink_start as usize;
        for _ in 0..usize::from(glyph.size.0).div_ceil(Glyph::STRIP) {
            let strip = &font.ink[start..][..height];
            match self.is_outline {
                false => self.draw_strip(screen, (x, y), height, |first| bits(&strip[first..])),
                true => {
                    self.draw_strip(screen, (x, y), height + 2, |first| outline(strip).skip(first))
                }
            }
            start += height;
            x += Glyph::STRIP as i32 * self.scale;
        }
    }

    /// `rows_from` gives the strip's rows from one of them on.
    #[inline(always)]
    fn draw_strip<Rows: Iterator<Item = u32>>(
        self,
        screen: &mut Screen,
        (x, y): (i32, i32),
        height: usize,
        rows_from: impl FnOnce(usize) -> Rows,
    ) {
        let width = Glyph::STRIP as i32 + 2;
        match screen.view.clip(x, y, width * self.scale, height as i32 * self.scale) {
            Some(area @ [_, rows]) if self.scale == 1 => {
                draw_part(screen.pixels_mut(), area, rows_from(rows.skipped as usize), self.color);
            }
            Some(_) => as_rectangles(screen, (x, y), rows_from(0), self.scale, self.color),
            None => {}
        }
    }
}

/// The pixels that touch a strip's, counted from one further up and left.
#[inline(always)]
fn outline(strip: &[u8]) -> impl Iterator<Item = u32> {
    let mut above = [0, 0];
    (0..strip.len() + 2).map(move |row| {
        let bits = strip.get(row).map_or(0, |&bits| u32::from(bits));
        let near = bits | above[0] | above[1];
        above = [bits, above[0]];
        near | near << 1 | near << 2
    })
}
