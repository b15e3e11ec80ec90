//! Text in the built-in font: lines, alignment and styles.

use super::letters::{INK, OUTLINE};
use super::runs::{is_printable, split};
use crate::font::{GLYPH_WIDTH, LINE_HEIGHT};
use crate::math::Digits;
use crate::{Font, SCREEN_HEIGHT, Screen};
use core::fmt::Display;

/// Farther from the screen than any text reaches, and near enough that sums cannot overflow.
pub(super) const FAR: i32 = 1 << 29;
/// The most lines that start on the screen, or within a line of it.
const MOST_LINES: usize = SCREEN_HEIGHT.div_ceil(LINE_HEIGHT as usize) + 2;

/// How [`Screen::text_with`] draws.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TextStyle {
    pub(super) color: u8,
    pub(super) scale: u8,
    pub(super) backing: Backing,
    /// How many halves of a line's width lie to the left of `x`.
    pub(super) halves_left: u8,
    font: Option<&'static Font>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Backing {
    None,
    Shadow(u8),
    Outline(u8),
}

impl TextStyle {
    /// Plain text in one colour, starting at `x`.
    pub const fn new(color: u8) -> Self {
        Self { color, scale: 1, backing: Backing::None, halves_left: 0, font: None }
    }

    /// Uses a font from `cart.ron` in place of the built-in one.
    pub const fn font(self, font: &'static Font) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Makes the text this many times as big, from 1 to 255.
    pub const fn scale(self, times: i32) -> Self {
        let scale = if times < 1 {
            1
        } else if times > 255 {
            255
        } else {
            times as u8
        };
        Self { scale, ..self }
    }

    /// Adds a shadow, below and to the right, in place of any outline.
    pub const fn shadow(self, color: u8) -> Self {
        Self { backing: Backing::Shadow(color), ..self }
    }

    /// Adds an outline, in place of any shadow.
    pub const fn outline(self, color: u8) -> Self {
        Self { backing: Backing::Outline(color), ..self }
    }

    /// Puts the middle of each line at `x`.
    pub const fn centered(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    /// Ends each line at `x`.
    pub const fn right_aligned(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    /// How far from `x` character number `column` lies, in a line of `length`.
    #[inline]
    fn offset(&self, column: i32, length: i32) -> i32 {
        let halves = 2 * column - i32::from(self.halves_left) * length;
        halves.saturating_mul(GLYPH_WIDTH / 2 * i32::from(self.scale)).clamp(-FAR, FAR)
    }

    #[inline(never)]
    fn draw(&self, screen: &mut Screen, (x, y): (i32, i32), text: &[u8]) {
        let scale = i32::from(self.scale);
        match self.backing {
            Backing::None => {}
            Backing::Shadow(color) => INK.draw(screen, (x + scale, y + scale), text, scale, color),
            Backing::Outline(color) => {
                OUTLINE.draw(screen, (x - scale, y - scale), text, scale, color)
            }
        }
        INK.draw(screen, (x, y), text, scale, self.color);
    }
}

impl Screen {
    /// Draws text with its top left corner at `x`, `y`, and gives the `x` at which it would go on.
    /// `\n` starts a new line. The font has ASCII, accented Latin letters and curly quotes, and shows
    /// the rest as blocks.
    ///
    /// Cost: 340 cycles for 1 character, 1,300 cycles for 20, and 13,000 cycles for 1,000 that are
    /// out of sight.
    pub fn text(&mut self, x: i32, y: i32, text: &str, color: u8) -> i32 {
        match INK.stamp(self, x, y, text.as_bytes(), color) {
            Some(()) => x + text.len() as i32 * GLYPH_WIDTH,
            None => self.lines(x, y, text, color),
        }
    }

    /// Draws lines of printable ASCII where they lie, which spares them being formatted.
    #[inline(never)]
    fn lines(&mut self, x: i32, mut y: i32, mut text: &str, color: u8) -> i32 {
        loop {
            let bytes = text.as_bytes();
            let length = bytes.iter().position(|&byte| !is_printable(byte)).unwrap_or(bytes.len());
            let (line, rest) = bytes.split_at(length);
            if rest.first().is_some_and(|&end| end != b'\n') {
                return self.styled(x, y, &text, TextStyle::new(color));
            }
            INK.draw(self, (x, y), line, 1, color);
            let Some(later) = text.get(length + 1..) else {
                return x.saturating_add(length as i32 * GLYPH_WIDTH);
            };
            text = later;
            y = y.saturating_add(LINE_HEIGHT);
        }
    }

    /// Draws a number as [`text`](Self::text) does, for less than formatting it costs.
    ///
    /// Cost: 660 cycles for 4 digits.
    pub fn number(&mut self, x: i32, y: i32, value: i32, color: u8) -> i32 {
        let mut digits = Digits::new();
        digits.prepend_number(value.unsigned_abs(), 1);
        if value < 0 {
            digits.prepend(b'-');
        }
        self.text(x, y, digits.as_str(), color)
    }

    /// Draws anything that can be displayed, in a style, and gives the `x` at which it would go on.
    ///
    /// ```
    /// # use axel8_sdk::{Console, TextStyle};
    /// # let (mut screen, score) = (Console::default().screen, 120);
    /// screen.text_with(80, 40, "GAME OVER", TextStyle::new(7).scale(2).outline(1).centered());
    /// screen.text_with(2, 2, format_args!("SCORE {score:05}"), TextStyle::new(7).shadow(1));
    /// ```
    ///
    /// Cost: 4,000 cycles for 20 characters with a shadow, 4,700 cycles with an outline, 8,100
    /// cycles at twice the size, and 3,500 cycles for `SCORE {score:05}`. In a font from
    /// `cart.ron`, 20 characters of 5 x 7 take 14,000 cycles, and 36,000 cycles with an outline.
    #[inline]
    pub fn text_with(&mut self, x: i32, y: i32, text: impl Display, style: TextStyle) -> i32 {
        match style.font {
            Some(font) => self.typeset((x, y), &text, font, style),
            None => self.styled(x, y, &text, style),
        }
    }

    /// Runs `draw` with the camera at the origin, and gives it the place of a point on the screen,
    /// brought near enough that text can be added to it.
    #[inline(always)]
    pub(super) fn without_camera<R>(
        &mut self,
        (x, y): (i32, i32),
        draw: impl FnOnce(&mut Self, (i32, i32)) -> R,
    ) -> R {
        let camera = self.camera();
        let on_screen = |at: i32, camera| at.saturating_sub(camera).clamp(-2 * FAR, 2 * FAR);
        self.set_camera(0, 0);
        let result = draw(self, (on_screen(x, camera.0), on_screen(y, camera.1)));
        self.set_camera(camera.0, camera.1);
        result
    }

    #[inline(never)]
    fn styled(&mut self, x: i32, y: i32, text: &dyn Display, style: TextStyle) -> i32 {
        let last_length =
            self.without_camera((x, y), |screen, corner| screen.draw_runs(corner, text, style));
        x.saturating_add(style.offset(last_length, last_length))
    }

    /// Gives the length of the last line.
    #[inline(always)]
    fn draw_runs(
        &mut self,
        (left, mut top): (i32, i32),
        text: &dyn Display,
        style: TextStyle,
    ) -> i32 {
        let line_height = LINE_HEIGHT * i32::from(style.scale);
        let mut ahead = None;
        split(text, |run| {
            if (-line_height..SCREEN_HEIGHT as i32 + line_height).contains(&top) {
                // Aligning a line that is too long to gather takes a look ahead.
                let length = if run.ends_line || style.halves_left == 0 {
                    run.end()
                } else {
                    let lengths = ahead.get_or_insert_with(|| lengths_from(text, run.line));
                    lengths[run.line as usize % MOST_LINES]
                };
                style.draw(self, (left + style.offset(run.start, length), top), run.text);
            }
            if run.ends_line {
                top = top.saturating_add(line_height);
            }
        })
    }
}

/// The width in pixels of the longest line of some text, at its normal size.
///
/// Cost: 1,200 cycles for 20 characters.
pub fn text_width(text: impl Display) -> i32 {
    let mut longest = 0;
    split(&text, |run| longest = run.end().max(longest));
    longest.saturating_mul(GLYPH_WIDTH)
}

/// The lengths of a screenful of lines from `first` on, each at its number modulo their count.
#[cold]
fn lengths_from(text: &dyn Display, first: u32) -> [i32; MOST_LINES] {
    let mut lengths = [0; _];
    split(text, |run| {
        if run.line.wrapping_sub(first) < MOST_LINES as u32 {
            lengths[run.line as usize % MOST_LINES] = run.end();
        }
    });
    lengths
}
