//! Grids of tiles, and what a game asks of them.

mod cells;

pub use cells::{Cells, Flip, TileNumber, TileVariant};

use crate::Sprite;
use crate::sprite::grid_index;
use cells::Number;

/// A grid of tile numbers, to draw with [`Screen::tile_map`](crate::Screen::tile_map).
///
/// A `TileMap<[u8; N]>` holds its `N` cells, and a reference to it is also a `&TileMap`. Those from
/// `cart.ron` lie in ROM: clone one to get a copy in RAM that can change. A number with no tile is
/// not drawn, which suits markers such as where the player starts.
///
/// A map from Tiled or LDtk is a `TileMap<[u16; N]>`. Its tiles are numbered in `u16`, up to 32,767,
/// and its cells can be [flipped](Self::flip).
///
/// ```
/// use axel8_sdk::{Sprite, TileMap};
///
/// const WALL: u8 = 0;
/// static TILES: [Sprite; 1] = [Sprite::new(8, 8, &[3; 64])];
/// static LEVEL: TileMap<[u8; 4]> = TileMap::new(&TILES, 2, [TileMap::EMPTY, WALL, WALL, WALL]);
///
/// let mut level = LEVEL.clone();
/// assert!(level.touches(6, 0, 4, 4, |tile| tile == WALL));
/// level.set(1, 0, None);
/// assert!(!level.touches(6, 0, 4, 4, |tile| tile == WALL));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap<Store: ?Sized = [u8]> {
    /// These and the variants' sprites all have the tile size, which is not zero.
    tiles: &'static [Sprite<'static>],
    variant_sprites: &'static [Sprite<'static>],
    variants: &'static [TileVariant],
    tile_size: (u16, u16),
    columns: u16,
    rows: u16,
    pub(crate) cells: Store,
}

impl TileMap {
    /// What an empty cell holds, for [`new`](TileMap::new).
    pub const EMPTY: u8 = 255;
}

impl<const CELLS: usize> TileMap<[u8; CELLS]> {
    /// A map from its cells, row by row. Panics unless they make whole rows, and there are 1 to 255
    /// tiles of one size.
    ///
    /// Cost: 610 cycles for 300 cells and 4 tiles, unless it is a static.
    pub const fn new(tiles: &'static [Sprite], columns: u16, cells: [u8; CELLS]) -> Self {
        assert!(matches!(tiles.len(), 1..=255), "a map needs 1 to 255 tiles");
        let tile_size = (tiles[0].width() as u16, tiles[0].height() as u16);
        check_sizes(tiles, tile_size);
        let rows = count_rows(CELLS, columns, tile_size);
        Self { tiles, variant_sprites: &[], variants: &[], tile_size, columns, rows, cells }
    }
}

impl<const CELLS: usize> TileMap<[u16; CELLS]> {
    /// A map with wide cells, as `cart.ron` makes them. A cell is two bytes, the low one first: the
    /// number of a tile, `u16::MAX` if it is empty, or [`TileVariant::cell`]. Each variant has its
    /// sprite. Panics unless the cells make whole rows, and all the sprites have the tile size.
    pub const fn wide(
        tile_size: (u16, u16),
        tiles: &'static [Sprite],
        (variants, variant_sprites): (&'static [TileVariant], &'static [Sprite]),
        columns: u16,
        cells: &[u8],
    ) -> Self {
        assert!(cells.len() == 2 * CELLS, "each cell needs two bytes");
        // SAFETY: the sizes match, and any bytes are a `u16`. A loop would take the compiler
        // seconds for a large map.
        let cells = unsafe { cells.as_ptr().cast::<[u16; CELLS]>().read_unaligned() };
        check_sizes(tiles, tile_size);
        check_sizes(variant_sprites, tile_size);
        let rows = count_rows(CELLS, columns, tile_size);
        Self { tiles, variant_sprites, variants, tile_size, columns, rows, cells }
    }
}

#[inline(always)]
const fn check_sizes(mut sprites: &[Sprite], (width, height): (u16, u16)) {
    while let [sprite, later @ ..] = sprites {
        let is_same = sprite.width() == width as i32 && sprite.height() == height as i32;
        assert!(is_same, "a map's tiles must have one size");
        sprites = later;
    }
}

#[inline(always)]
const fn count_rows(cells: usize, columns: u16, (width, height): (u16, u16)) -> u16 {
    assert!(width > 0 && height > 0, "a map's tiles must have a size above 0");
    assert!(columns > 0 && cells.is_multiple_of(columns as usize), "the last row is short");
    let rows = cells / columns as usize;
    let fits = (width as i32).checked_mul(columns as i32).is_some()
        && (height as i32).checked_mul(rows as i32).is_some();
    assert!(fits && rows <= u16::MAX as usize, "the map is too big");
    rows as u16
}

impl<Store: ?Sized + Cells> TileMap<Store> {
    /// The tiles, by their numbers.
    pub const fn tiles(&self) -> &'static [Sprite<'static>] {
        self.tiles
    }

    /// Cells in a row.
    pub const fn columns(&self) -> i32 {
        self.columns as i32
    }

    /// Rows of cells.
    pub const fn rows(&self) -> i32 {
        self.rows as i32
    }

    /// A tile's width and height in pixels.
    pub const fn tile_size(&self) -> (i32, i32) {
        (self.tile_size.0 as i32, self.tile_size.1 as i32)
    }

    /// The width in pixels.
    pub const fn width(&self) -> i32 {
        self.columns() * self.tile_size().0
    }

    /// The height in pixels.
    pub const fn height(&self) -> i32 {
        self.rows() * self.tile_size().1
    }

    /// The tile in a cell, unless that is empty or outside. Of a stack, it is the top one.
    ///
    /// Cost: 46 cycles.
    #[inline]
    pub fn get(&self, column: i32, row: i32) -> Option<Store::Tile> {
        self.tile_in(self.cell(column, row)?)
    }

    /// How the tile in a cell is flipped.
    ///
    /// Cost: 80 cycles.
    #[inline]
    pub fn flip(&self, column: i32, row: i32) -> Flip {
        let variant = self.cell(column, row).and_then(|cell| self.variants.get(cell.variant()?));
        variant.map_or(Flip::NONE, |variant| variant.flip)
    }

    /// Puts a tile in a cell, or empties it. Outside the map it does nothing.
    ///
    /// Cost: 38 cycles.
    #[inline]
    pub fn set(&mut self, column: i32, row: i32, tile: Option<Store::Tile>) {
        if let Some(index) = grid_index((column, row), (self.columns, self.rows)) {
            self.cells.as_mut()[index] = tile.unwrap_or(Store::Tile::EMPTY);
        }
    }

    /// Puts a flipped tile in a cell. Tiles are flipped while the cartridge builds, so this panics
    /// unless the map has that tile flipped so in some cell, or lists it under `flips`.
    ///
    /// Cost: 200 cycles, if the map has seven flipped tiles.
    #[track_caller]
    pub fn set_flipped(&mut self, column: i32, row: i32, tile: u16, flip: Flip)
    where
        Store: Cells<Tile = u16>,
    {
        let wanted = TileVariant { tile, flip, is_stack: false };
        let cell = match self.variants.iter().position(|&variant| variant == wanted) {
            Some(index) => TileVariant::cell(index),
            None if flip == Flip::NONE => tile,
            None => panic!("this map cannot flip that tile: add it to `flips` in cart.ron"),
        };
        self.set(column, row, Some(cell));
    }

    /// The tile under a pixel, counted from the map's top left corner.
    ///
    /// Cost: 88 cycles.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Option<Store::Tile> {
        let (column, row) = (x >= 0 && y >= 0).then(|| self.cell_at(x, y))?;
        self.get(column, row)
    }

    /// Whether a rectangle, in pixels, overlaps a tile that passes `test`.
    ///
    /// Cost: 220 cycles over four cells.
    pub fn touches(
        &self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        mut test: impl FnMut(Store::Tile) -> bool,
    ) -> bool {
        let across = x.max(0)..x.saturating_add(width).min(self.width());
        let down = y.max(0)..y.saturating_add(height).min(self.height());
        if across.is_empty() || down.is_empty() {
            return false;
        }
        let first = self.cell_at(across.start, down.start);
        let last = self.cell_at(across.end - 1, down.end - 1);
        let columns = first.0 as usize..last.0 as usize + 1;
        (first.1..last.1 + 1).any(|row| {
            let cells = &self.cells.as_ref()[(row * self.columns()) as usize..][columns.clone()];
            cells.iter().any(|&cell| self.tile_in(cell).is_some_and(&mut test))
        })
    }

    /// The column and row of each cell that holds `tile`, row by row.
    ///
    /// Cost: 2,900 cycles to search 300 cells.
    pub fn find(&self, tile: Store::Tile) -> impl Iterator<Item = (i32, i32)> {
        let holds = move |cell: Store::Tile| match cell.variant() {
            Some(_) => self.tile_in(cell) == Some(tile),
            None => cell == tile,
        };
        let found = (0..).zip(self.cells.as_ref()).filter(move |&(_, &cell)| holds(cell));
        found.map(|(index, _)| (index % self.columns(), index / self.columns()))
    }

    #[inline(always)]
    fn cell(&self, column: i32, row: i32) -> Option<Store::Tile> {
        Some(self.cells.as_ref()[grid_index((column, row), (self.columns, self.rows))?])
    }

    #[inline(always)]
    fn tile_in(&self, cell: Store::Tile) -> Option<Store::Tile> {
        match cell.variant() {
            Some(index) => self.variants.get(index).map(|variant| Number::narrow(variant.tile)),
            None => (cell != Store::Tile::EMPTY).then_some(cell),
        }
    }

    /// What a cell shows.
    #[inline(always)]
    pub(crate) fn sprite_in(&self, cell: Store::Tile) -> Option<&'static Sprite<'static>> {
        match cell.variant() {
            Some(index) => self.variant_sprites.get(index),
            None => self.tiles.get(cell.into()),
        }
    }

    /// The cell under a pixel whose coordinates are not negative.
    #[inline]
    pub(crate) fn cell_at(&self, x: i32, y: i32) -> (i32, i32) {
        let (width, height) = self.tile_size();
        (x / width, y / height)
    }
}
