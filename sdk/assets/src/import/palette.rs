//! Palettes.

use crate::files::FileError;
use crate::hex::Hex;
use crate::model::picture::{Indexed, Picture, opaque};
use std::collections::HashSet;
use std::path::Path;

/// The colours of a palette, in order. `room` is how many the cartridge can take.
pub fn read(path: &Path, room: usize) -> Result<Vec<Hex>, FileError> {
    Ok(from_picture(&Picture::read(path)?, room))
}

fn from_picture(picture: &Picture, room: usize) -> Vec<Hex> {
    if let Some(indexed) = &picture.indexed {
        return indexed.palette[..unpadded_length(indexed, room)]
            .iter()
            .copied()
            .map(Hex)
            .collect();
    }
    let mut seen = HashSet::new();
    let colors = picture.pixels.iter().filter_map(|&pixel| opaque(pixel));
    colors.filter(|&color| seen.insert(color)).collect()
}

/// Editors pad a palette with one colour. The first of those may be meant, so it stays if it
/// fits, and so does any that a pixel uses.
fn unpadded_length(Indexed { palette, entries }: &Indexed, room: usize) -> usize {
    let padding = palette.iter().rev().take_while(|&color| Some(color) == palette.last());
    let before = palette.len() - padding.count();
    let used = entries.iter().max().map_or(0, |&last| usize::from(last) + 1);
    (before + usize::from(before < room)).max(used).min(palette.len())
}
