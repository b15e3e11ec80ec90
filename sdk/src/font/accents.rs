//! The built-in font beyond ASCII: the letters of Europe's Latin alphabets, and some punctuation.
//!
//! An accent has one row of three pixels, so some share a shape, though never two that one language
//! puts on the same letter.

use super::{ASCII, ROWS};

/// A grave; an acute; a circumflex, ring or dot; a tilde, macron, caron or breve; and two dots.
const MARKS: [&str; 5] = ["#..", "..#", ".#.", "###", "#.#"];

/// The rows of a letter under its accent, and the characters that it makes with each of the marks.
#[rustfmt::skip]
const LETTERS: [(&str, [&str; MARKS.len()]); 24] = [
    ("... .## #.# .## ...", ["à", "á", "âå", "ãāă", "ä"]),
    (".#. #.# ### #.# ...", ["À", "Á", "ÂÅ", "ÃĀĂ", "Ä"]),
    ("... .## #.. .## ...", ["",  "ć", "ċ",  "č",   ""]),
    (".## #.. #.. .## ...", ["",  "Ć", "Ċ",  "Č",   ""]),
    (".#. ### #.. .## ...", ["è", "é", "êė", "ēě",  "ë"]),
    ("... ### ##. ### ...", ["È", "É", "ÊĖ", "ĒĚ",  "Ë"]),
    ("... .## .## ..# ##.", ["",  "",  "ġ",  "ğ",   ""]),
    (".## #.. #.# .## ...", ["",  "",  "Ġ",  "Ğ",   ""]),
    ("... ##. .#. .## ...", ["ì", "í", "î",  "ĩī",  "ï"]),
    ("... ### .#. ### ...", ["Ì", "Í", "Îİ", "ĨĪ",  "Ï"]),
    ("... ##. #.# #.# ...", ["",  "ń", "",   "ñň",  ""]),
    ("... ### #.# #.# ...", ["",  "Ń", "",   "ÑŇ",  ""]),
    ("... .#. #.# .#. ...", ["ò", "ó", "ô",  "õōő", "ö"]),
    ("... ### #.# ### ...", ["Ò", "Ó", "Ô",  "ÕŌŐ", "Ö"]),
    ("... #.# ##. #.. ...", ["",  "ŕ", "",   "ř",   ""]),
    ("##. #.# ##. #.# ...", ["",  "Ŕ", "",   "Ř",   ""]),
    ("... .## .#. ##. ...", ["",  "ś", "",   "š",   ""]),
    (".## ##. ..# ##. ...", ["",  "Ś", "",   "Š",   ""]),
    ("... #.# #.# .## ...", ["ù", "ú", "ûů", "ũūű", "ü"]),
    ("... #.# #.# ### ...", ["Ù", "Ú", "ÛŮ", "ŨŪŰ", "Ü"]),
    ("... #.# .## ..# ##.", ["",  "ý", "",   "",    "ÿ"]),
    ("... #.# .#. .#. ...", ["",  "Ý", "",   "",    "Ÿ"]),
    ("### ..# .#. ### ...", ["",  "ź", "ż",  "ž",   ""]),
    ("### .#. #.. ### ...", ["",  "Ź", "Ż",  "Ž",   ""]),
];

/// Characters with a shape of their own.
#[rustfmt::skip]
const OTHERS: [(&str, &str); 38] = [
    ("‘",  "#.. .#. ... ... ... ..."), ("’",  "..# .#. ... ... ... ..."),
    ("“”", "#.# #.# ... ... ... ..."), ("ť",  "#.# ##. #.. #.. .#. ..."),
    ("„",  "... ... ... ... #.# #.#"), ("‚",  "... ... ... ... .#. #.."),
    ("«‹", "... ..# .## ..# ... ..."), ("»›", "... #.. ##. #.. ... ..."),
    ("¡",  ".#. ... .#. .#. .#. ..."), ("¿",  ".#. ... .#. #.. .## ..."),
    ("…",  "... ... ... ... #.# ..."), ("°",  ".#. #.# .#. ... ... ..."),
    ("×",  "... #.# .#. #.# ... ..."), ("·•", "... ... .#. ... ... ..."),
    ("€",  ".## ##. #.. ##. .## ..."), ("£",  ".## .#. ### .#. ### ..."),
    ("ß",  ".#. #.# ##. #.# ##. #.."), ("ı",  "... ... ##. .#. ### ..."),
    ("ç",  "... .## #.. .## .#. ##."), ("Ç",  ".## #.. #.. .## .#. ##."),
    ("æœ", "... ### .## ##. ### ..."), ("ÆŒ", ".## ##. ### ##. ### ..."),
    ("ø",  "..# .## #.# ##. #.. ..."), ("Ø",  ".## #.# ### #.# ##. ..."),
    ("ą",  "... .## #.# #.# .## ..#"), ("Ą",  ".#. #.# ### #.# #.# ..#"),
    ("ę",  "... .## ### #.. .## ..#"), ("Ę",  "### #.. ##. #.. ### ..#"),
    ("ł",  ".#. .## ##. .#. .## ..."), ("Ł",  "#.. ##. #.. #.. ### ..."),
    ("şș", "... .## ##. ..# ##. .#."), ("ŞȘ", ".## #.. .#. ..# ##. .#."),
    ("ţț", ".#. ### .#. .#. ..# .#."), ("ŢȚ", "### .#. .#. .#. ... .#."),
    ("Ť",  "#.# ... ### .#. .#. ..."), ("ď",  ".## .#. ##. ##. ##. ..."),
    ("Ď",  "#.# ##. #.# #.# ##. ..."), ("–—−", "... ... ### ... ... ..."),
];

/// The most glyphs there can be, since a run of text holds each character in a byte.
const MAX_GLYPHS: usize = 128;
const MAX_CHARACTERS: usize = 180;

pub(super) struct Table {
    pub glyphs: [[u8; ROWS]; MAX_GLYPHS],
    glyph_count: usize,
    /// Each character with its glyph, in order.
    characters: [(u16, u8); MAX_CHARACTERS],
    character_count: usize,
}

pub(super) const TABLE: Table = Table::new();
pub(super) const COUNT: usize = TABLE.glyph_count;

/// Where a character that is not printable ASCII lies in the font.
#[inline(never)]
pub(super) fn index(character: char) -> usize {
    static CHARACTERS: [(u16, u8); TABLE.character_count] =
        *TABLE.characters.first_chunk().unwrap();
    const SPACE: usize = 0;
    const BLOCK: usize = ASCII - 1;
    match CHARACTERS.binary_search_by_key(&u32::from(character), |&(code, _)| code.into()) {
        Ok(place) => ASCII + usize::from(CHARACTERS[place].1),
        Err(_) if matches!(character, '\u{A0}' | '\u{202F}') => SPACE,
        Err(_) => BLOCK,
    }
}

impl Table {
    const fn new() -> Self {
        let mut table = Self {
            glyphs: [[0; _]; _],
            glyph_count: 0,
            characters: [(0, 0); _],
            character_count: 0,
        };
        let mut index = 0;
        while index < LETTERS.len() * MARKS.len() {
            let (body, characters) = LETTERS[index / MARKS.len()];
            let mark = index % MARKS.len();
            table.add(characters[mark], MARKS[mark], body);
            index += 1;
        }
        let mut others = OTHERS.as_slice();
        while let [(characters, art), later @ ..] = others {
            let (top, rest) = art.split_at(4);
            table.add(characters, top, rest);
            others = later;
        }
        table
    }

    const fn add(&mut self, characters: &str, top: &str, rest: &str) {
        if characters.is_empty() {
            return;
        }
        let mut row = 0;
        while row < ROWS {
            let art = if row == 0 { top } else { rest.split_at((row - 1) * 4).1 }.as_bytes();
            self.glyphs[self.glyph_count][row] = (art[0] == b'#') as u8
                | ((art[1] == b'#') as u8) << 1
                | ((art[2] == b'#') as u8) << 2;
            row += 1;
        }
        // `chars` is not for constants. Each of these is two or three bytes of UTF-8.
        let mut bytes = characters.as_bytes();
        while let [lead, ..] = bytes {
            let length = lead.leading_ones() as usize;
            let mut code = (*lead & 0x7F >> length) as u16;
            let mut at = 1;
            while at < length {
                code = code << 6 | (bytes[at] & 0x3F) as u16;
                at += 1;
            }
            self.insert(code);
            bytes = bytes.split_at(length).1;
        }
        self.glyph_count += 1;
    }

    /// Gives a character the glyph that is being added.
    const fn insert(&mut self, code: u16) {
        let mut place = self.character_count;
        while place > 0 && self.characters[place - 1].0 > code {
            self.characters[place] = self.characters[place - 1];
            place -= 1;
        }
        self.characters[place] = (code, self.glyph_count as u8);
        self.character_count += 1;
    }
}
