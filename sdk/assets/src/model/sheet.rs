//! Sprites of one size, and cutting them from a picture.

use super::Id;
use super::grid::Grid;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// The most sprites in one sheet: as many as a map can number.
pub const MAX_SPRITES: usize = 1 << 15;
/// What a `Sprite` takes of ROM, besides its pixels.
const SPRITE_BYTES: usize = 16;

/// A sprite's entries of the palette, row by row, with none for a hole.
pub type Pixels = Vec<Option<u8>>;

#[derive(PartialEq)]
pub struct Sheet {
    pub width: usize,
    pub height: usize,
    /// The pixels of each different sprite in turn. Sprites that look the same share theirs.
    pub pictures: Vec<u8>,
    /// For each sprite, its picture, and the colour that stands for holes in that.
    pub sprites: Vec<(u16, Option<u8>)>,
}

impl Sheet {
    pub fn new(size: (usize, usize), sprites: Vec<Pixels>) -> Result<Self, String> {
        check_count(sprites.len())?;
        Self::collect(size, sprites.iter().map(Some))
    }

    /// The numbers that `sprites` skips are blank.
    pub fn with_gaps(
        size: (usize, usize),
        sprites: &BTreeMap<u32, Pixels>,
    ) -> Result<Self, String> {
        let count = sprites.last_key_value().map_or(0, |(last, _)| last + 1);
        Self::collect(size, (0..count).map(|number| sprites.get(&number)))
    }

    fn collect<'a>(
        (width, height): (usize, usize),
        sprites: impl Iterator<Item = Option<&'a Pixels>>,
    ) -> Result<Self, String> {
        let mut sheet = Self { width, height, pictures: Vec::new(), sprites: Vec::new() };
        let blank = vec![None; width * height];
        let mut known = HashMap::new();
        for sprite in sprites {
            if !known.contains_key(&sprite) {
                let pixels = sprite.unwrap_or(&blank);
                let hole = hole_color(pixels)?;
                sheet.pictures.extend(pixels.iter().filter_map(|pixel| pixel.or(hole)));
                known.insert(sprite, (known.len() as u16, hole));
            }
            sheet.sprites.push(known[&sprite]);
        }
        Ok(sheet)
    }

    /// A sprite's pixels, if there is one of that number.
    pub fn pixels(&self, sprite: usize) -> Option<impl Iterator<Item = Option<u8>>> {
        let &(picture, hole) = self.sprites.get(sprite)?;
        let area = self.width * self.height;
        let colors = &self.pictures[usize::from(picture) * area..][..area];
        Some(colors.iter().map(move |&color| Some(color).filter(|&color| Some(color) != hole)))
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

/// Some of a sheet's sprites, in turn.
pub struct Animation {
    pub sheet: Id,
    /// Each sprite, and when its turn ends, in the ticks of the SDK's `Animation`.
    pub steps: Vec<(u16, u32)>,
    pub repeats: bool,
}

impl Animation {
    /// `turns` has each sprite with the ticks for which it shows.
    pub fn new(
        sheet: Id,
        turns: impl Iterator<Item = (u16, u32)>,
        repeats: bool,
    ) -> Result<Self, String> {
        let mut steps = Vec::new();
        let mut end = 0u32;
        for (sprite, ticks) in turns {
            end = end.checked_add(ticks).ok_or("an animation lasts at most 16 days")?;
            steps.push((sprite, end));
        }
        if end == 0 {
            return Err("an animation needs a sprite, for at least one frame".into());
        }
        Ok(Self { sheet, steps, repeats })
    }
}

/// Where sprites lie in a picture, in pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: (usize, usize),
    /// Before the first row and column.
    pub margin: usize,
    /// Between one and the next.
    pub spacing: usize,
}

impl Layout {
    pub fn tight(size: (usize, usize)) -> Self {
        Self { size, margin: 0, spacing: 0 }
    }

    /// The pixels of each sprite that fits along a side of the picture, which is `whole` long.
    fn along(self, whole: usize, size: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        let starts = (self.margin..(whole + 1).saturating_sub(size)).step_by(size + self.spacing);
        starts.map(move |start| start..start + size)
    }

    /// Whether the sprites fill a picture, but for the margin or the spacing at its far edges.
    pub fn fills(self, (width, height): (usize, usize)) -> bool {
        let fills = |whole: usize, size: usize| {
            let Self { margin, spacing, .. } = self;
            let left_over = self.along(whole, size).last().map(|last| whole - last.end);
            left_over.is_some_and(|left| [0, margin, spacing, margin + spacing].contains(&left))
        };
        self.size.0 > 0
            && self.size.1 > 0
            && fills(width, self.size.0)
            && fills(height, self.size.1)
    }

    /// For each sprite in a picture of this size, row by row, where each of its rows lies.
    pub fn sprites(
        self,
        (width, height): (usize, usize),
    ) -> impl Iterator<Item = impl Iterator<Item = Range<usize>>> {
        self.along(height, self.size.1).flat_map(move |rows| {
            self.along(width, self.size.0).map(move |Range { start, end }| {
                rows.clone().map(move |row| row * width + start..row * width + end)
            })
        })
    }

    /// The pixels of each sprite.
    pub fn cut(self, grid: &Grid<u8>) -> Result<Vec<Pixels>, String> {
        let whole = (grid.width, grid.height);
        check_count(self.sprites(whole).count())?;
        let pixels =
            |rows| Iterator::flat_map(rows, |row: Range<_>| &grid.cells[row]).copied().collect();
        Ok(self.sprites(whole).map(pixels).collect())
    }
}
