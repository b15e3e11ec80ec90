//! Bitmap fonts in Adobe's Glyph Bitmap Distribution Format: a keyword to a line.

use crate::files::FileError;
use crate::model::font::{Draft, MAX_SIDE};
use crate::model::grid::Grid;
use crate::source::Source;
use std::collections::HashSet;
use std::path::Path;

/// A character, as far as it has been read.
#[derive(Clone, Copy, Default)]
struct Character {
    code: i32,
    advance: i32,
    /// Its width and height, and the place of its bottom left corner from the pen on the baseline.
    bounds: [i32; 4],
}

pub fn read(bytes: &[u8], path: &Path, wanted: Option<&str>) -> Result<Draft, FileError> {
    // Comments are often in Latin-1, and all that matters is ASCII.
    let lossy = String::from_utf8_lossy(bytes);
    let file = Source { path, text: &crate::files::as_text(lossy.as_bytes(), path.display())? };
    let wanted: Option<HashSet<char>> = wanted.map(|text| text.chars().collect());
    let mut lines = file.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut font = Draft::default();
    let mut descent = 0;
    let mut charset = Vec::new();
    // What the font says before its first character holds for those that do not say otherwise.
    let mut usual = None;
    let mut character = Character::default();
    while let Some(line) = lines.next() {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match &*keyword.to_ascii_uppercase() {
            "FONTBOUNDINGBOX" => {
                character.bounds = numbers(file, line)?;
                let [width, height, _, bottom] = character.bounds;
                character.advance = width;
                font.ascent = height + bottom;
                descent = -bottom;
            }
            "FONT_ASCENT" => [font.ascent] = numbers(file, line)?,
            "FONT_DESCENT" => [descent] = numbers(file, line)?,
            "CHARSET_REGISTRY" | "CHARSET_ENCODING" => charset.push(rest.trim().trim_matches('"')),
            "STARTCHAR" => character = *usual.get_or_insert(character),
            "ENCODING" => {
                let code = rest.split_whitespace().next().and_then(|code| code.parse().ok());
                character.code = code.ok_or_else(|| file.error(line, "expected a number"))?;
            }
            "DWIDTH" => [character.advance] = numbers(file, line)?,
            "BBX" => character.bounds = numbers(file, line)?,
            "BITMAP" => {
                let is_wanted = |symbol: &char| {
                    !symbol.is_control()
                        && wanted
                            .as_ref()
                            .is_none_or(|wanted| *symbol == ' ' || wanted.contains(symbol))
                };
                let Some(symbol) = char::from_u32(character.code as u32).filter(is_wanted) else {
                    continue;
                };
                if !symbol.is_ascii() && !is_unicode(&charset) {
                    return Err(file.error(line, format_args!(
                        "the font is encoded as {}: use its ISO10646 version, or list only ASCII in `characters`",
                        charset.join("-")
                    )));
                }
                let [width, height, left, bottom] = character.bounds;
                let picture = bitmap(file, line, (width, height), &mut lines)?;
                let offset = (left, font.ascent - height - bottom);
                font.add(symbol, character.advance, offset, &picture)
                    .map_err(|cause| file.error(line, cause))?;
            }
            "ENDFONT" => {
                font.line_height = font.ascent + descent;
                return Ok(font);
            }
            _ => {}
        }
    }
    Err(FileError::invalid(path.display(), "it is not a whole BDF font: it has no `ENDFONT`"))
}

/// Whether a font's numbers for its characters are Unicode's. Editors often name no real set.
fn is_unicode(charset: &[&str]) -> bool {
    let name = charset.join("-").to_ascii_uppercase();
    let is_other = ["ISO8859-", "KOI", "JIS", "GB", "KSC", "BIG5", "IBM", "CP", "MICROSOFT"];
    name == "ISO8859-1" || !is_other.iter().any(|start| name.starts_with(start))
}

/// The first numbers after a line's keyword.
fn numbers<const COUNT: usize>(file: Source, line: &str) -> Result<[i32; COUNT], FileError> {
    let words = line.split_whitespace().skip(1).take(COUNT);
    let numbers: Vec<i32> =
        words.map_while(|word| word.parse::<i16>().ok().map(i32::from)).collect();
    numbers.try_into().map_err(|_| file.error(line, format_args!("expected {COUNT} whole numbers")))
}

/// Rows of hexadecimal digits, each with its leftmost pixel in the top bit.
fn bitmap<'a>(
    file: Source,
    start: &str,
    (width, height): (i32, i32),
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<Grid<()>, FileError> {
    if [width, height].iter().any(|side| !(0..=MAX_SIDE).contains(side)) {
        return Err(file.error(start, format_args!("the limit is {MAX_SIDE} pixels a side")));
    }
    let (width, height) = (width as usize, height as usize);
    let mut cells = Vec::new();
    for _ in 0..height {
        let line = lines.next().unwrap_or(start);
        let digits: Option<Vec<u32>> = line.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| 4 * digits.len() >= width);
        let digits = digits.ok_or_else(|| {
            file.error(line, format_args!("expected a row of {width} pixels in hexadecimal"))
        })?;
        cells.extend((0..width).map(|x| (digits[x / 4] << (x % 4) & 8 != 0).then_some(())));
    }
    Ok(Grid { width, height, cells })
}
