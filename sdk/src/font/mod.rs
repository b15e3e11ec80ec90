//! The built-in font, in cells of 4 x 6 pixels, and fonts from `cart.ron`.

mod accents;
mod imported;

pub(crate) use imported::each_character;
pub use imported::{Font, Glyph};

/// Pixels from one character to the next.
pub const GLYPH_WIDTH: i32 = 4;
/// Rows in a character, its descender included.
pub const GLYPH_HEIGHT: i32 = 6;
/// Pixels from one line of text to the next.
pub const LINE_HEIGHT: i32 = GLYPH_HEIGHT + 1;

const ROWS: usize = GLYPH_HEIGHT as usize;
const PER_LINE: usize = 16;
/// The glyphs of ASCII, which come first.
pub(crate) const ASCII: usize = 96;
pub(crate) const COUNT: usize = ASCII + accents::COUNT;

/// The characters from space on. The last stands for all those that the font lacks.
#[rustfmt::skip]
const ART: [&[u8; 63]; ASCII / PER_LINE * ROWS] = [
    b"... .#. #.# #.# .## #.. .#. .#. ..# #.. ... ... ... ... ... ..#",
    b"... .#. #.# ### ##. ..# #.# .#. .#. .#. #.# .#. ... ... ... ..#",
    b"... .#. ... #.# .#. .#. .#. ... .#. .#. .#. ### ... ### ... .#.",
    b"... ... ... ### .## #.. #.# ... .#. .#. #.# .#. .#. ... ... #..",
    b"... .#. ... #.# ##. ..# .## ... ..# #.. ... ... #.. ... .#. #..",
    b"... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ...",

    b"### .#. ##. ##. #.# ### .## ### ### ### ... ... ..# ... #.. ##.",
    b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. .#. .#. ### .#. ..#",
    b"#.# .#. .#. .#. ### ##. ### .#. ### ### ... ... #.. ... ..# .#.",
    b"#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# .#. .#. .#. ### .#. ...",
    b"### ### ### ##. ..# ##. ### .#. ### ##. ... #.. ..# ... #.. .#.",
    b"... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ...",

    b".#. .#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #.# ##. .#.",
    b"#.# #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.#",
    b"### ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.#",
    b"#.. #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.#",
    b".## #.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# .#.",
    b"... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ...",

    b"##. .#. ##. .## ### #.# #.# #.# #.# #.# ### .## #.. ##. .#. ...",
    b"#.# #.# #.# #.. .#. #.# #.# #.# #.# #.# ..# .#. #.. .#. #.# ...",
    b"##. #.# ##. .#. .#. #.# #.# ### .#. .#. .#. .#. .#. .#. ... ...",
    b"#.. ##. #.# ..# .#. #.# #.# ### #.# .#. #.. .#. ..# .#. ... ...",
    b"#.. .## #.# ##. .#. ### .#. #.# #.# .#. ### .## ..# ##. ... ...",
    b"... ... ... ... ... ... ... ... ... ... ... ... ... ... ... ###",

    b"#.. ... #.. ... ..# ... ..# ... #.. .#. ..# #.. ##. ... ... ...",
    b".#. .## ##. .## .## .## .#. .## ##. ... ... #.# .#. ### ##. .#.",
    b"... #.# #.# #.. #.# ### ### #.# #.# ##. ..# ##. .#. ### #.# #.#",
    b"... #.# #.# #.. #.# #.. .#. .## #.# .#. ..# #.# .#. #.# #.# #.#",
    b"... .## ##. .## .## .## .#. ..# #.# ### ..# #.# .## #.# #.# .#.",
    b"... ... ... ... ... ... ... ##. ... ... ##. ... ... ... ... ...",

    b"... ... ... ... .#. ... ... ... ... ... ... .## .#. ##. ... ###",
    b"##. .## #.# .## ### #.# #.# #.# #.# #.# ### .#. .#. .#. ..# ###",
    b"#.# #.# ##. ##. .#. #.# #.# #.# .#. #.# .#. #.. .#. ..# ### ###",
    b"#.# #.# #.. ..# .#. #.# #.# ### .#. .## #.. .#. .#. .#. #.. ###",
    b"##. .## #.. ##. ..# .## .#. ### #.# ..# ### .## .#. ##. ... ###",
    b"#.. ..# ... ... ... ... ... ... ... ##. ... ... ... ... ... ...",
];

pub(crate) static GLYPHS: [[u8; ROWS]; COUNT] = {
    let mut glyphs = [[0; ROWS]; COUNT];
    let mut index = 0;
    while index < ASCII * ROWS * 3 {
        let glyph = index / (ROWS * 3);
        let (row, column) = (index / 3 % ROWS, index % 3);
        if ART[glyph / PER_LINE * ROWS + row][glyph % PER_LINE * 4 + column] == b'#' {
            glyphs[glyph][row] |= 1 << column;
        }
        index += 1;
    }
    glyphs.split_at_mut(ASCII).1.copy_from_slice(accents::TABLE.glyphs.split_at(accents::COUNT).0);
    glyphs
};

/// A character's rows from the top, with the leftmost pixel in bit 0.
///
/// Cost: 27 cycles.
#[inline]
pub fn glyph(character: char) -> &'static [u8; ROWS] {
    &GLYPHS[index(character)]
}

/// Where a character lies in the font.
#[inline]
pub(crate) fn index(character: char) -> usize {
    match character {
        ' '..='~' => character as usize - ' ' as usize,
        _ => accents::index(character),
    }
}
