//! Fonts from `cart.ron`.

use core::fmt::{self, Display, Write};

/// A font of any size and any characters, for [`TextStyle::font`](crate::TextStyle::font).
///
/// ```
/// use axel8_sdk::{Font, Glyph};
///
/// // `cart.ron` writes these for you. This one has a `T` and nothing else.
/// static TINY: Font = Font::new(4, &[Glyph::new('T', 4, (0, 0), (3, 3), 0)], &[7, 2, 2]);
/// assert_eq!(TINY.width("TT"), 8);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Font {
    glyphs: &'static [Glyph],
    pub(crate) ink: &'static [u8],
    line_height: u8,
}

/// One character of a [`Font`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    character: char,
    pub(crate) advance: u8,
    pub(crate) offset: (i8, i8),
    pub(crate) size: (u8, u8),
    pub(crate) ink_start: u32,
}

impl Glyph {
    /// Pixels in a strip of ink.
    pub const STRIP: usize = 8;

    /// A character that moves the pen on by `advance`. Its picture has this `size`, and lies
    /// `offset` from the pen, which is at the top of the line. From `ink_start` on, the font's ink
    /// holds the picture in upright strips: a byte for each row, with the leftmost pixel in bit 0.
    pub const fn new(
        character: char,
        advance: u8,
        offset: (i8, i8),
        size: (u8, u8),
        ink_start: u32,
    ) -> Self {
        Self { character, advance, offset, size, ink_start }
    }
}

impl Font {
    /// A font from its glyphs, in the order of their characters. The last stands for all those that
    /// it lacks. Panics if there is none.
    pub const fn new(line_height: u8, glyphs: &'static [Glyph], ink: &'static [u8]) -> Self {
        assert!(!glyphs.is_empty(), "a font needs a glyph");
        Self { glyphs, ink, line_height }
    }

    /// Pixels from one line to the next.
    pub const fn line_height(&self) -> i32 {
        self.line_height as i32
    }

    /// The width in pixels of the longest line of some text, at its normal size.
    ///
    /// Cost: 2,100 cycles for 20 characters.
    pub fn width(&self, text: impl Display) -> i32 {
        let mut longest = 0;
        self.measure_lines(&text, |width| longest = width.max(longest));
        longest
    }

    /// Visits the width of each line.
    pub(crate) fn measure_lines(&self, text: &dyn Display, mut visit: impl FnMut(i32)) {
        let mut width = 0i32;
        each_character(text, |character| match character {
            '\n' => visit(core::mem::take(&mut width)),
            _ => width = width.saturating_add(self.glyph(character).advance.into()),
        });
        visit(width);
    }

    #[inline(always)]
    pub(crate) fn glyph(&self, character: char) -> &'static Glyph {
        // Most fonts start with all of ASCII, which spares the search.
        match self.glyphs.get((character as usize).wrapping_sub(' ' as usize)) {
            Some(glyph) if glyph.character == character => glyph,
            _ => self.search(character),
        }
    }

    #[inline(never)]
    fn search(&self, character: char) -> &'static Glyph {
        let place = self.glyphs.binary_search_by_key(&character, |glyph| glyph.character);
        &self.glyphs[place.unwrap_or(self.glyphs.len() - 1)]
    }
}

/// Formats `text`, and visits its characters, but for the `\r` of a line's end.
pub(crate) fn each_character(text: &dyn Display, visit: impl FnMut(char)) {
    struct Visitor<Visit>(Visit);

    impl<Visit: FnMut(char)> Write for Visitor<Visit> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().filter(|&character| character != '\r').for_each(&mut self.0);
            Ok(())
        }
    }

    // Only the text's own `fmt` can fail, and what it wrote until then counts.
    let _ = write!(Visitor(visit), "{text}");
}
