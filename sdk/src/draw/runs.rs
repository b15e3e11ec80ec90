//! Turning anything that can be displayed into runs of characters, with no heap.

use crate::font;
use core::fmt::{self, Display, Write};

/// Characters that are gathered into one run: more than fit across the screen.
const RUN: usize = 48;

/// Some characters within one line. Each is a byte: its place in the font, counted from space.
pub(super) struct Run<'a> {
    pub text: &'a [u8],
    pub line: u32,
    /// The number in the line of its first character.
    pub start: i32,
    pub ends_line: bool,
}

impl Run<'_> {
    pub fn end(&self) -> i32 {
        self.start + self.text.len() as i32
    }
}

/// Whether a byte of UTF-8 is a character of the font as it stands.
#[inline(always)]
pub(super) fn is_printable(byte: u8) -> bool {
    byte as i8 >= b' ' as i8
}

/// Formats `text`, and visits its runs. Gives the length of the last line.
pub(super) fn split(text: &dyn Display, visit: impl FnMut(Run)) -> i32 {
    let mut splitter = Splitter { gathered: [0; _], count: 0, line: 0, start: 0, visit };
    // Only the text's own `fmt` can fail, and what it wrote until then is drawn.
    let _ = write!(splitter, "{text}");
    splitter.flush(true)
}

/// Gathers the scraps that formatting writes, since each run has a price of its own.
struct Splitter<Visit> {
    gathered: [u8; RUN],
    count: usize,
    line: u32,
    start: i32,
    visit: Visit,
}

impl<Visit: FnMut(Run)> Splitter<Visit> {
    /// Visits what is gathered, and gives the length of the line so far.
    #[inline(never)]
    fn flush(&mut self, ends_line: bool) -> i32 {
        let Self { line, start, .. } = *self;
        let run = Run { text: &self.gathered[..self.count], line, start, ends_line };
        let end = run.end();
        (self.visit)(run);
        self.count = 0;
        self.line += u32::from(ends_line);
        self.start = if ends_line { 0 } else { end };
        end
    }

    /// Takes the byte at `at`, which is not printable ASCII, or which there is no room for.
    #[cold]
    fn take_unusual(&mut self, text: &str, at: usize) {
        // The later bytes of a character start none.
        match text.get(at..).and_then(|rest| rest.chars().next()) {
            Some('\n') => _ = self.flush(true),
            Some('\r') | None => {}
            Some(character) => {
                if self.count == RUN {
                    self.flush(false);
                }
                self.gathered[self.count] = b' ' + font::index(character) as u8;
                self.count += 1;
            }
        }
    }
}

impl<Visit: FnMut(Run)> Write for Splitter<Visit> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut count = self.count;
        let mut bytes = text.bytes();
        while let Some(byte) = bytes.next() {
            if is_printable(byte) && count < RUN {
                self.gathered[count] = byte;
                count += 1;
            } else {
                self.count = count;
                self.take_unusual(text, text.len() - bytes.len() - 1);
                count = self.count;
            }
        }
        self.count = count;
        Ok(())
    }
}
