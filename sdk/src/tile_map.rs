//! Grids of tiles, and what a game asks of them.

use crate::Sprite;
use crate::sprite::grid_index;

/// A grid of tile numbers, to draw with [`Screen::tile_map`](crate::Screen::tile_map).
///
/// A `TileMap<[u8; N]>` holds its `N` cells, and a reference to it is also a `&TileMap`. Those from
/// `cart.ron` lie in ROM: clone one to get a copy in RAM that can change. A number with no tile is
/// not drawn, which suits markers such as where the player starts.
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
pub struct TileMap<Cells: ?Sized = [u8]> {
    /// They all have one size, which is not zero.
    pub(crate) tiles: &'static [Sprite<'static>],
    tile_size: (u16, u16),
    columns: u16,
    rows: u16,
    pub(crate) cells: Cells,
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
        let (width, height) = (tiles[0].width(), tiles[0].height());
        let mut index = 0;
        while index < tiles.len() {
            let same = tiles[index].width() == width && tiles[index].height() == height;
            assert!(same && width > 0 && height > 0, "a map's tiles must have one size, above 0");
            index += 1;
        }
        assert!(columns > 0 && CELLS.is_multiple_of(columns as usize), "the last row is short");
        let rows = CELLS / columns as usize;
        let fits = width.checked_mul(columns as i32).is_some()
            && height.checked_mul(rows as i32).is_some();
        assert!(fits && rows <= u16::MAX as usize, "the map is too big");
        Self { tiles, tile_size: (width as u16, height as u16), columns, rows: rows as u16, cells }
    }
}

impl<Cells: ?Sized + AsRef<[u8]> + AsMut<[u8]>> TileMap<Cells> {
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

    /// The tile in a cell, unless that is empty or outside.
    ///
    /// Cost: 46 cycles.
    #[inline]
    pub fn get(&self, column: i32, row: i32) -> Option<u8> {
        let tile = self.cells.as_ref()[grid_index((column, row), (self.columns, self.rows))?];
        (tile != TileMap::EMPTY).then_some(tile)
    }

    /// Puts a tile in a cell, or empties it. Outside the map it does nothing.
    ///
    /// Cost: 38 cycles.
    #[inline]
    pub fn set(&mut self, column: i32, row: i32, tile: Option<u8>) {
        if let Some(index) = grid_index((column, row), (self.columns, self.rows)) {
            self.cells.as_mut()[index] = tile.unwrap_or(TileMap::EMPTY);
        }
    }

    /// The tile under a pixel, counted from the map's top left corner.
    ///
    /// Cost: 88 cycles.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Option<u8> {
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
        mut test: impl FnMut(u8) -> bool,
    ) -> bool {
        let (left, right) = (x.max(0), x.saturating_add(width).min(self.width()));
        let (top, bottom) = (y.max(0), y.saturating_add(height).min(self.height()));
        if left >= right || top >= bottom {
            return false;
        }
        let (first, last) = (self.cell_at(left, top), self.cell_at(right - 1, bottom - 1));
        (first.1..last.1 + 1).any(|row| {
            (first.0..last.0 + 1).any(|column| self.get(column, row).is_some_and(&mut test))
        })
    }

    /// The column and row of each cell that holds `tile`, row by row.
    ///
    /// Cost: 2,900 cycles to search 300 cells.
    pub fn find(&self, tile: u8) -> impl Iterator<Item = (i32, i32)> {
        let found = (0..).zip(self.cells.as_ref()).filter(move |&(_, &cell)| cell == tile);
        found.map(|(index, _)| (index % self.columns(), index / self.columns()))
    }

    /// The cell under a pixel whose coordinates are not negative.
    #[inline]
    pub(crate) fn cell_at(&self, x: i32, y: i32) -> (i32, i32) {
        let (width, height) = self.tile_size();
        (x / width, y / height)
    }
}
