//! Fonts of one colour.

use super::grid::Grid;
use axel8_sdk::Glyph as SdkGlyph;
use std::collections::BTreeMap;

/// The most characters in a font.
const MAX_GLYPHS: usize = 8192;
/// What a glyph takes of ROM, besides its ink.
const GLYPH_BYTES: usize = 16;
/// The most pixels along a side of a character, and from the pen to its corner.
pub const MAX_SIDE: i32 = i8::MAX as i32;

pub struct Font {
    pub line_height: u8,
    /// The last stands for all the characters that the font lacks.
    pub glyphs: BTreeMap<char, Glyph>,
}

#[derive(Clone)]
pub struct Glyph {
    pub advance: u8,
    /// From the pen, at the top of the line, to the corner of the ink.
    pub offset: (i8, i8),
    pub size: (u8, u8),
    /// In the SDK's strips.
    pub ink: Vec<u8>,
}

/// A font that is being read.
#[derive(Default)]
pub struct Draft {
    pub line_height: i32,
    /// Pixels from the top of a line to the baseline.
    pub ascent: i32,
    glyphs: BTreeMap<char, Glyph>,
}

impl Draft {
    /// Adds a character, whose picture lies `offset` from the pen. Blank edges are trimmed.
    pub fn add(
        &mut self,
        character: char,
        advance: i32,
        offset: (i32, i32),
        picture: &Grid<()>,
    ) -> Result<(), String> {
        if self.glyphs.len() == MAX_GLYPHS {
            return Err(format!(
                "it has over {MAX_GLYPHS} characters: list the ones to keep in `characters`"
            ));
        }
        let too_big = || format!("{character:?} is too big: the limit is {MAX_SIDE} pixels");
        self.glyphs.insert(character, Glyph::new(advance, offset, picture).ok_or_else(too_big)?);
        Ok(())
    }

    /// Checks that it has the characters that were asked for, and gives it one for those it lacks.
    pub fn finish(mut self, wanted: Option<&str>) -> Result<Font, String> {
        let lacks =
            |character: &char| !character.is_control() && !self.glyphs.contains_key(character);
        let lacking: String = wanted.unwrap_or_default().chars().filter(lacks).collect();
        if !lacking.is_empty() {
            return Err(format!("it has no {lacking:?}: take them out of `characters`"));
        } else if self.glyphs.is_empty() {
            return Err("it has no characters".into());
        } else if !(1..=u8::MAX.into()).contains(&self.line_height) {
            return Err(format!(
                "its lines are {} pixels apart: the limits are 1 and 255",
                self.line_height
            ));
        }
        let height = self.ascent.clamp(1, MAX_SIDE);
        let width = height / 2 + 1;
        let block = |width: i32, cell| Grid {
            width: width as usize,
            height: height as usize,
            cells: vec![cell; (width * height) as usize],
        };
        if !self.glyphs.contains_key(&' ') {
            self.add(' ', width, (0, 0), &block(width, None))?;
        }
        self.add(char::MAX, width + 1, (0, 0), &block(width, Some(())))?;
        Ok(Font { line_height: self.line_height as u8, glyphs: self.glyphs })
    }
}

/// The first and the last of the columns that have ink, and of the rows.
pub fn ink_bounds(picture: &Grid<()>) -> Option<[(usize, usize); 2]> {
    let inked = || (0..picture.cells.len()).filter(|&index| picture.cells[index].is_some());
    let columns = || inked().map(|index| index % picture.width);
    let rows = || inked().map(|index| index / picture.width);
    Some([(columns().min()?, columns().max()?), (rows().min()?, rows().max()?)])
}

impl Glyph {
    fn new(advance: i32, offset: (i32, i32), picture: &Grid<()>) -> Option<Self> {
        let advance = advance.try_into().ok()?;
        let Some([(left, right), (top, bottom)]) = ink_bounds(picture) else {
            return Some(Self { advance, offset: (0, 0), size: (0, 0), ink: Vec::new() });
        };
        let byte = |first: usize, row: usize| {
            let pixels =
                picture.cells[row * picture.width..][first..=right].iter().take(SdkGlyph::STRIP);
            pixels.rev().fold(0, |byte, pixel| byte << 1 | u8::from(pixel.is_some()))
        };
        let strips = (left..=right).step_by(SdkGlyph::STRIP);
        let moved =
            |offset: i32, trimmed: usize| offset.checked_add(trimmed as i32)?.try_into().ok();
        Some(Self {
            advance,
            offset: (moved(offset.0, left)?, moved(offset.1, top)?),
            size: ((right - left + 1).try_into().ok()?, (bottom - top + 1).try_into().ok()?),
            ink: strips.flat_map(|first| (top..=bottom).map(move |row| byte(first, row))).collect(),
        })
    }
}

impl Font {
    pub fn rom_bytes(&self) -> usize {
        self.glyphs.values().map(|glyph| GLYPH_BYTES + glyph.ink.len()).sum()
    }
}
