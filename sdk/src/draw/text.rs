//! Text in the built-in font: lines, alignment and styles.

use super::letters::{INK, OUTLINE};
use crate::font::{GLYPH_WIDTH, LINE_HEIGHT};
use crate::math::Digits;
use crate::{SCREEN_HEIGHT, Screen};
use core::fmt::{self, Display, Write};

/// The most lines that can be partly on the screen.
const VISIBLE_LINES: usize = SCREEN_HEIGHT / LINE_HEIGHT as usize + 3;

/// How [`Screen::text_with`] draws.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TextStyle {
    color: u8,
    scale: u8,
    backing: Backing,
    /// How many halves of a line's width lie to the left of `x`.
    halves_left: u8,
}

#[derive(Clone, Copy, Debug)]
enum Backing {
    None,
    Shadow(u8),
    Outline(u8),
}

impl TextStyle {
    /// Plain text in one colour, starting at `x`.
    pub const fn new(color: u8) -> Self {
        Self { color, scale: 1, backing: Backing::None, halves_left: 0 }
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

    /// Where character number `column` lies, in a line of `length` that is drawn at `x`.
    #[inline]
    fn place(&self, x: i32, column: u32, length: u32) -> i64 {
        let halves = 2 * column as i32 - i32::from(self.halves_left) * length as i32;
        i64::from(x) + i64::from(halves) * i64::from(GLYPH_WIDTH / 2 * i32::from(self.scale))
    }

    fn draw(&self, screen: &mut Screen, (x, y): (i64, i64), text: &str) {
        let (scale, step) = (self.scale, i64::from(self.scale));
        match self.backing {
            Backing::None => {}
            Backing::Shadow(color) => INK.draw(screen, (x + step, y + step), text, scale, color),
            Backing::Outline(color) => {
                OUTLINE.draw(screen, (x - step, y - step), text, scale, color)
            }
        }
        INK.draw(screen, (x, y), text, scale, self.color);
    }
}

impl Screen {
    /// Draws text with its top left corner at `x`, `y`, and gives the `x` at which it would go on.
    /// `\n` starts a new line. The font has printable ASCII, and shows the rest as blocks.
    ///
    /// Cost: 0 cycles for 1 character, and 0 cycles for 20.
    pub fn text(&mut self, x: i32, y: i32, text: &str, color: u8) -> i32 {
        match INK.stamp(self, x, y, text, color) {
            Some(()) => x + text.len() as i32 * GLYPH_WIDTH,
            None => self.styled(x, y, &text, TextStyle::new(color)),
        }
    }

    /// Draws a number as [`text`](Self::text) does, for less than formatting it costs.
    ///
    /// Cost: 0 cycles for 4 digits.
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
    /// Cost: 0 cycles for 20 characters with a shadow, 0 cycles with an outline, 0 cycles at twice
    /// the size, and 0 cycles for `SCORE {score:05}`.
    #[inline]
    pub fn text_with(&mut self, x: i32, y: i32, text: impl Display, style: TextStyle) -> i32 {
        self.styled(x, y, &text, style)
    }

    #[inline(never)]
    fn styled(&mut self, x: i32, y: i32, text: &dyn Display, style: TextStyle) -> i32 {
        let line_height = LINE_HEIGHT * i32::from(style.scale);
        let (y, top) = (i64::from(y), i64::from(self.camera().1));
        // Lines that end above the screen, their outlines included.
        let hidden = u32::try_from(top - y).map_or(0, |above| above / line_height as u32);
        let slot = |line: u32| line.wrapping_sub(hidden) as usize;

        let mut lengths = [0; VISIBLE_LINES];
        if style.halves_left != 0 {
            split(text, |run| {
                if let Some(length) = lengths.get_mut(slot(run.line)) {
                    *length = run.end;
                }
            });
        }
        let last_length = split(text, |run| {
            if let Some(&length) = lengths.get(slot(run.line)) {
                let y = y + i64::from(run.line) * i64::from(line_height);
                style.draw(self, (style.place(x, run.start, length), y), run.text);
            }
        });
        style.place(x, last_length, last_length).min(i32::MAX.into()) as i32
    }
}

/// The width in pixels of the longest line of some text, at its normal size.
///
/// Cost: 0 cycles for 20 characters.
pub fn text_width(text: impl Display) -> i32 {
    let mut longest = 0;
    split(&text, |run| longest = run.end.max(longest));
    (longest as i32).saturating_mul(GLYPH_WIDTH)
}

/// Some characters within one line.
struct Run<'a> {
    text: &'a str,
    line: u32,
    /// The number in the line of its first character, and of the one after its last.
    start: u32,
    end: u32,
}

/// Formats `text` with no buffer, and visits its runs. Gives the length of the last line.
fn split(text: &dyn Display, visit: impl FnMut(Run)) -> u32 {
    let mut splitter = Splitter { line: 0, column: 0, visit };
    // Only the text's own `fmt` can fail, and what it wrote until then is drawn.
    let _ = write!(splitter, "{text}");
    splitter.column
}

struct Splitter<Visit> {
    line: u32,
    column: u32,
    visit: Visit,
}

impl<Visit: FnMut(Run)> Write for Splitter<Visit> {
    fn write_str(&mut self, mut rest: &str) -> fmt::Result {
        loop {
            let mut continuations = 0;
            let line_end = rest.bytes().position(|byte| {
                // One signed test passes all of printable ASCII.
                (byte as i8) < b' ' as i8 && {
                    continuations += usize::from(byte & 0xC0 == 0x80);
                    byte == b'\n'
                }
            });
            let text = line_end.map_or(rest, |end| rest[..end].trim_end_matches('\r'));
            let start = self.column;
            self.column += (text.len() - continuations) as u32;
            if !text.is_empty() {
                (self.visit)(Run { text, line: self.line, start, end: self.column });
            }
            let Some(end) = line_end else { return Ok(()) };
            (rest, self.line, self.column) = (&rest[end + 1..], self.line + 1, 0);
        }
    }
}
