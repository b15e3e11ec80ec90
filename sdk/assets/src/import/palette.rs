//! Palettes: lists of colours in text, Microsoft's and Adobe's in bytes, and those of pictures.

use super::{aseprite, extension};
use crate::files::{self, FileError};
use crate::hex::Hex;
use crate::model::picture::{Indexed, Picture, opaque};
use crate::source::Source;
use axel8_sdk::spec::PALETTE_COLORS;
use std::collections::HashSet;
use std::path::Path;

/// The largest list of colours, in bytes.
const MAX_BYTES: u64 = 1 << 20;

/// The colours of a palette, in order. `room` is how many the cartridge can take.
pub fn read(path: &Path, room: usize) -> Result<Vec<Hex>, FileError> {
    let invalid = |cause: &str| FileError::invalid(path.display(), cause);
    let colors = match &*extension(path) {
        "hex" | "gpl" | "pal" | "act" | "txt" => {
            read_list(&files::read(path, MAX_BYTES)?, path, room)?
        }
        "ase" | "aseprite" => {
            let bytes = files::read(path, super::png::MAX_BYTES)?;
            without_padding(aseprite::palette(&bytes).map_err(|cause| invalid(&cause))?, room)
        }
        _ => return Ok(from_picture(&super::picture(path)?, room)),
    };
    if colors.is_empty() { Err(invalid("it has no colours")) } else { Ok(colors) }
}

fn read_list(bytes: &[u8], path: &Path, room: usize) -> Result<Vec<Hex>, FileError> {
    let invalid = |cause| FileError::invalid(path.display(), cause);
    let is_text = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
    let colors = if bytes.starts_with(b"RIFF") {
        riff(bytes).ok_or_else(|| invalid("it is not a whole RIFF palette"))?
    } else if !is_text && let Some(colors) = color_table(bytes) {
        colors
    } else {
        read_text(Source { path, text: &files::as_text(bytes, path.display())? })?
    };
    Ok(without_padding(colors, room))
}

/// Microsoft's `.pal`: a header, a count, and four bytes for each colour.
fn riff(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let data = bytes.get(8..)?.strip_prefix(b"PAL data")?;
    let (&[.., low, high], entries) = data.split_first_chunk::<8>()?;
    let entries = entries.as_chunks::<4>().0.get(..u16::from_le_bytes([low, high]).into())?;
    Some(entries.iter().map(|&[color @ .., _]| color).collect())
}

/// Adobe's `.act`, and many a `.pal`: 256 colours of three bytes, and perhaps how many are used.
fn color_table(bytes: &[u8]) -> Option<Vec<[u8; 3]>> {
    let (table, rest) = bytes.split_at_checked(3 * PALETTE_COLORS)?;
    let count = match *rest {
        [] => PALETTE_COLORS,
        [high, low, _, _] => u16::from_be_bytes([high, low]).into(),
        _ => return None,
    };
    Some(table.as_chunks().0.get(..count)?.to_vec())
}

/// A colour to a line: `.hex` as `rrggbb`, Paint.NET's `.txt` as `aarrggbb`, and GIMP's `.gpl` and
/// Jasc's `.pal` as three numbers.
fn read_text(file: Source) -> Result<Vec<[u8; 3]>, FileError> {
    let mut lines = file.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let levels = |line: &str| {
        let mut levels = line.split_whitespace().map(|level| level.parse().ok());
        let mut next = || levels.next().flatten();
        let mut color = || Some([next()?, next()?, next()?]);
        color().ok_or_else(|| file.error(line, "expected red, green and blue, each from 0 to 255"))
    };
    match lines.clone().next().map(str::to_uppercase).as_deref() {
        Some("GIMP PALETTE") => {
            let is_field = |line: &str| line.starts_with(char::is_alphabetic) && line.contains(':');
            lines
                .skip(1)
                .filter(|line| !line.starts_with('#') && !is_field(line))
                .map(levels)
                .collect()
        }
        Some("JASC-PAL") => {
            let count = lines.nth(2).unwrap_or(file.text);
            let colors: Vec<_> = lines.map(levels).collect::<Result<_, _>>()?;
            let found = colors.len();
            let wrong =
                || file.error(count, format_args!("expected the count of its {found} colours"));
            (count.parse() == Ok(found)).then_some(colors).ok_or_else(wrong)
        }
        _ => {
            let color = |line: &str| {
                // A `.hex` with eight digits may have its alpha at either end.
                let has_alpha = extension(file.path) == "txt" && line.len() == "aarrggbb".len();
                let digits = line.get(2..).filter(|_| has_alpha).unwrap_or(line);
                Hex::try_from(digits.to_owned()).map_err(|cause| file.error(line, cause))
            };
            lines.filter(|line| !line.starts_with(';')).map(|line| Ok(color(line)?.0)).collect()
        }
    }
}

/// Only a full table is padded. In a shorter list every colour is meant.
fn without_padding(palette: Vec<[u8; 3]>, room: usize) -> Vec<Hex> {
    match palette.len() {
        PALETTE_COLORS => unpadded(&Indexed { palette, entries: Vec::new() }, room),
        _ => palette.into_iter().map(Hex).collect(),
    }
}

fn from_picture(picture: &Picture, room: usize) -> Vec<Hex> {
    if let Some(indexed) = &picture.indexed {
        return unpadded(indexed, room);
    }
    let mut seen = HashSet::new();
    let colors = picture.pixels.iter().filter_map(|&pixel| opaque(pixel));
    colors.filter(|&color| seen.insert(color)).collect()
}

/// Editors pad a palette with one colour. The first of those may be meant, so it stays if it
/// fits, and so does any that a pixel uses.
fn unpadded(Indexed { palette, entries }: &Indexed, room: usize) -> Vec<Hex> {
    let padding = palette.iter().rev().take_while(|&color| Some(color) == palette.last());
    let before = palette.len() - padding.count();
    let used = entries.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let length = (before + usize::from(before < room)).max(used);
    palette.iter().take(length).copied().map(Hex).collect()
}
