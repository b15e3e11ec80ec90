//! Sprites of one size, and cutting them from a picture.

use super::grid::Grid;
use std::collections::HashMap;

/// The most sprites in one sheet: as many as a map can number.
pub const MAX_SPRITES: usize = 32_767;
/// What a `Sprite` takes of ROM, besides its pixels.
const SPRITE_BYTES: usize = 16;

/// A sprite's entries of the palette, row by row, with none for a hole.
pub type Pixels = Vec<Option<u8>>;

pub struct Sheet {
    pub width: usize,
    pub height: usize,
    /// The pixels of each different sprite in turn. Sprites that look the same share theirs.
    pub pictures: Vec<u8>,
    /// For each sprite, its picture, and the colour that stands for holes in that.
    pub sprites: Vec<(u16, Option<u8>)>,
}

impl Sheet {
    pub fn new((width, height): (usize, usize), sprites: Vec<Pixels>) -> Result<Self, String> {
        check_count(sprites.len())?;
        let mut sheet = Self { width, height, pictures: Vec::new(), sprites: Vec::new() };
        let mut known = HashMap::new();
        for pixels in &sprites {
            if !known.contains_key(pixels) {
                let hole = hole_color(pixels)?;
                sheet.pictures.extend(pixels.iter().filter_map(|pixel| pixel.or(hole)));
                known.insert(pixels, (known.len() as u16, hole));
            }
            sheet.sprites.push(known[pixels]);
        }
        Ok(sheet)
    }

    pub fn rom_bytes(&self) -> usize {
        self.pictures.len() + self.sprites.len() * SPRITE_BYTES
    }
}

pub fn check_count(count: usize) -> Result<(), String> {
    match count {
        ..=MAX_SPRITES => Ok(()),
        _ => Err(format!("it makes {count} sprites, and the limit is {MAX_SPRITES}")),
    }
}

/// A colour that a sprite does not use, to stand for its holes, if it has any.
fn hole_color(pixels: &Pixels) -> Result<Option<u8>, &'static str> {
    if !pixels.contains(&None) {
        return Ok(None);
    }
    let mut is_used = [false; 256];
    pixels.iter().flatten().for_each(|&color| is_used[usize::from(color)] = true);
    let unused = (0..=u8::MAX).find(|&color| !is_used[usize::from(color)]);
    unused.map(Some).ok_or("a sprite with transparent pixels can use at most 255 colours")
}

/// Where sprites lie in a picture, in pixels.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: (usize, usize),
    /// Before the first row and column.
    pub margin: usize,
    /// Between one and the next.
    pub spacing: usize,
}

impl Layout {
    /// The pixels of each sprite, row by row.
    pub fn cut(self, grid: &Grid<u8>) -> Result<Vec<Pixels>, String> {
        let (width, height) = self.size;
        if !grid.width.is_multiple_of(width) || !grid.height.is_multiple_of(height) {
            let whole = format!("{} x {}", grid.width, grid.height);
            return Err(format!(
                "its {whole} pixels do not divide into sprites of {width} x {height}"
            ));
        }
        let across = grid.width / width;
        let count = grid.cells.len() / (width * height);
        check_count(count)?;
        let sprite = |index: usize| {
            let left = self.margin + index % across * (width + self.spacing);
            let rows = grid.cells.chunks(grid.width).skip(index / across * height).take(height);
            rows.flat_map(|row| &row[left..][..width]).copied().collect()
        };
        Ok((0..count).map(sprite).collect())
    }
}
