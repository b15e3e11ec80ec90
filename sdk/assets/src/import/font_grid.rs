//! Fonts that are drawn as a picture, a character to a cell.

use crate::hex::Hex;
use crate::model::font::{Draft, Font, ink_bounds};
use crate::model::grid::Grid;
use crate::model::picture::{Picture, opaque};
use crate::model::sheet::Layout;
use std::collections::BTreeMap;

/// `picture` has its holes settled. `characters` are those of the cells in turn: unless it is given,
/// ASCII from space on.
pub fn read(
    picture: &Picture,
    layout: Layout,
    characters: Option<&str>,
    is_monospace: bool,
) -> Result<Font, String> {
    let cells =
        || layout.sprites(picture.size()).map(|rows| rows.flat_map(|row| &picture.pixels[row]));
    let ink = ink_color(cells().flatten().map(|&pixel| opaque(pixel)))?;
    let count = cells().count();
    let characters: Vec<char> = match characters {
        Some(text) => text.chars().filter(|character| !character.is_control()).collect(),
        // A whole code page starts at 0. What its upper half holds, the picture does not say.
        None if count == 128 || count == 256 => ('\0'..='~').collect(),
        None => (' '..='~').take(count).collect(),
    };
    if characters.len() > count {
        return Err(format!("it has {count} cells, and `characters` has {}", characters.len()));
    }

    let (width, height) = layout.size;
    let mut font = Draft::default();
    font.ascent = height as i32;
    font.line_height = height as i32 + i32::from(!is_monospace);
    // Backwards, so that a character that pads the list keeps its first cell.
    for (&character, pixels) in characters.iter().zip(cells()).collect::<Vec<_>>().into_iter().rev()
    {
        let cells = pixels.map(|&pixel| (opaque(pixel) == Some(ink)).then_some(())).collect();
        let cell = Grid { width, height, cells };
        let (advance, left) = match ink_bounds(&cell) {
            _ if character.is_control() => continue,
            _ if is_monospace => (width, 0),
            Some([(left, right), _]) => (right - left + 2, left),
            None => (width.div_ceil(2), 0),
        };
        font.add(character, advance as i32, (-(left as i32), 0), &cell)?;
    }
    font.finish(None)
}

/// The one colour on a transparent picture, or the rarer of the two on an opaque one.
fn ink_color(pixels: impl Iterator<Item = Option<Hex>>) -> Result<Hex, String> {
    let mut counts = BTreeMap::<_, usize>::new();
    pixels.for_each(|color| *counts.entry(color).or_default() += 1);
    let has_holes = counts.remove(&None).is_some();
    let rarest = counts.iter().min_by_key(|&(_, count)| count).and_then(|(&color, _)| color);
    rarest.filter(|_| counts.len() + usize::from(has_holes) == 2).ok_or_else(|| {
        format!(
            "it has {} colours, and a font has one: draw it in one colour on a transparent or plain \
             ground (`TextStyle` adds outlines and shadows)",
            counts.len()
        )
    })
}
