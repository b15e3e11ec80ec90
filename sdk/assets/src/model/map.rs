//! Tile maps. Each flipped tile, and each stack of tiles, becomes a sprite of its own.

use super::Id;
use super::sheet::{Pixels, Sheet};
use axel8_sdk::spec::memory::ROM;
use axel8_sdk::{Flip, TileVariant};
use std::collections::HashMap;

/// The highest number of a tile. The cells above it are for variants.
pub const LAST_TILE: u16 = i16::MAX as u16;
const EMPTY: u16 = u16::MAX;

/// A tile's number, and how it is flipped.
pub type Tile = (u16, Flip);

pub struct Map {
    /// The sheet that has its tiles.
    pub tiles: Id,
    pub columns: usize,
    /// As the SDK's `TileMap::wide` takes them.
    pub cells: Vec<u16>,
    /// Whether a cell takes two bytes.
    pub is_wide: bool,
    pub variants: Vec<TileVariant>,
    pub variant_sprites: Sheet,
}

impl Map {
    pub fn rom_bytes(&self) -> usize {
        let cell = if self.is_wide { 2 } else { 1 };
        self.cells.len() * cell + size_of_val(&*self.variants) + self.variant_sprites.rom_bytes()
    }
}

/// A tile, and the stack that shows through it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stack {
    top: Tile,
    under: Option<u32>,
}

/// Lays tiles, from the bottom up.
pub struct Builder<'a> {
    sheet: &'a Sheet,
    columns: usize,
    /// The number of each cell's stack.
    cells: Vec<Option<u32>>,
    stacks: Vec<Stack>,
    numbers: HashMap<Stack, u32>,
    /// Stacks that no cell need show, for a game to set.
    spare: Vec<u32>,
}

impl<'a> Builder<'a> {
    pub fn new(sheet: &'a Sheet, columns: usize, rows: usize) -> Self {
        Self {
            sheet,
            columns,
            cells: vec![None; columns * rows],
            stacks: Vec::new(),
            numbers: HashMap::new(),
            spare: Vec::new(),
        }
    }

    /// Lays a tile over what a cell has. Cells are counted row by row.
    pub fn lay(&mut self, cell: usize, top: Tile) {
        let is_opaque = matches!(self.sheet.sprites.get(usize::from(top.0)), Some((_, None)));
        let under = self.cells[cell].filter(|_| !is_opaque);
        self.cells[cell] = Some(self.number(Stack { top, under }));
    }

    /// Makes a tile in every way that it can be flipped.
    pub fn add_flips(&mut self, tile: u16) {
        let ways = if self.sheet.width == self.sheet.height { 8 } else { 4 };
        for way in 0..ways {
            let flip = Flip { x: way & 1 != 0, y: way & 2 != 0, transposed: way & 4 != 0 };
            let number = self.number(Stack { top: (tile, flip), under: None });
            self.spare.push(number);
        }
    }

    /// Makes the top of each stack on its own too, so that a game can set any tile that it can get.
    fn add_tops_alone(&mut self) {
        for number in 0..self.stacks.len() {
            let Stack { top, under: Some(_) } = self.stacks[number] else { continue };
            let alone = self.number(Stack { top, under: None });
            self.spare.push(alone);
        }
    }

    fn number(&mut self, stack: Stack) -> u32 {
        *self.numbers.entry(stack).or_insert_with(|| {
            self.stacks.push(stack);
            self.stacks.len() as u32 - 1
        })
    }

    /// `tiles` is the sheet's item. The cells are narrow if they can be and need not be `wide`.
    pub fn finish(mut self, tiles: Id, wide: bool) -> Result<Map, String> {
        self.add_tops_alone();
        let Sheet { width, height, .. } = *self.sheet;
        let rows = self.cells.len() / self.columns;
        if (self.columns * width).max(rows * height) > i32::MAX as usize {
            return Err("its size in pixels does not fit in an `i32`".into());
        }
        let mut variants = Vec::new();
        let mut sprites = Vec::new();
        let mut cell_of_stack = vec![None; self.stacks.len()];
        for &number in self.cells.iter().flatten().chain(&self.spare) {
            let stack @ Stack { top: (tile, flip), under } = self.stacks[number as usize];
            let cell = &mut cell_of_stack[number as usize];
            if flip == Flip::NONE && under.is_none() {
                *cell = Some(tile);
            } else if cell.is_none() {
                if variants.len() == usize::from(LAST_TILE)
                    || (variants.len() + 1) * width * height > ROM.size()
                {
                    return Err("it has more flipped and stacked tiles than ROM holds".into());
                }
                *cell = Some(TileVariant::cell(variants.len()));
                variants.push(TileVariant { tile, flip, is_stack: under.is_some() });
                sprites.push(self.draw(stack)?);
            }
        }
        let cell = |number: &Option<u32>| number.and_then(|number| cell_of_stack[number as usize]);
        let is_wide = wide
            || !variants.is_empty()
            || cell_of_stack.iter().flatten().any(|&cell| cell >= u16::from(u8::MAX));
        let cells = self.cells.iter().map(|number| cell(number).unwrap_or(EMPTY)).collect();
        let variant_sprites = Sheet::new((width, height), sprites)?;
        Ok(Map { tiles, columns: self.columns, cells, is_wide, variants, variant_sprites })
    }

    fn draw(&self, stack: Stack) -> Result<Pixels, String> {
        let Sheet { width, height, .. } = *self.sheet;
        let mut pixels = vec![None; width * height];
        let under = |stack: &Stack| Some(self.stacks[stack.under? as usize]);
        for Stack { top: (tile, flip), .. } in std::iter::successors(Some(stack), under) {
            if flip.transposed && width != height {
                return Err(format!(
                    "tile {tile} is turned on its side, where {width} x {height} pixels do not \
                     fit a cell: use square tiles, or only mirror it"
                ));
            }
            for (index, color) in self.sheet.pixels(tile.into()).into_iter().flatten().enumerate() {
                let (x, y) = (index % width, index / width);
                let (x, y) = if flip.transposed { (y, x) } else { (x, y) };
                let x = if flip.x { width - 1 - x } else { x };
                let y = if flip.y { height - 1 - y } else { y };
                let pixel = &mut pixels[y * width + x];
                *pixel = pixel.or(color);
            }
        }
        Ok(pixels)
    }
}
