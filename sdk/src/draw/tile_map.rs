//! Drawing tile maps.

use super::blocks::paste_tiles;
use super::view::Stretch;
use crate::{Screen, TileMap, TileNumber};

impl Screen {
    /// Draws a map with its top left corner at `x`, `y`. Only the visible cells cost anything.
    /// Flips cost nothing. Larger tiles are cheaper: a screen of 2 x 2 takes four times as long as one of 8 x 8.
    ///
    /// Cost: 80,000 cycles for a screen of opaque 8 x 8 tiles, scrolled off the grid, and 150,000
    /// cycles if every tile has a hole.
    pub fn tile_map<Tile: TileNumber>(&mut self, x: i32, y: i32, map: &TileMap<[Tile]>) {
        let Some([columns, rows]) = self.view.clip(x, y, map.width(), map.height()) else { return };
        let (width, height) = map.tile_size();
        let across = cut(columns, width as usize);
        let is_there = |(_, part): &(usize, Stretch)| part.length > 0;
        for (row, rows) in cut(rows, height as usize).into_iter().filter(is_there) {
            for (column, columns) in across.into_iter().filter(is_there) {
                let cells = &map.cells[row * map.columns() as usize + column..];
                paste_tiles(self.pixels_mut(), [columns, rows], cells, map);
            }
        }
    }
}

/// Cuts what is visible of a map along one axis into the end of a tile, whole tiles, and the start
/// of a tile. Each part comes with the number of its first cell, and may be empty.
fn cut(visible: Stretch, size: usize) -> [(usize, Stretch); 3] {
    let cell = visible.skipped as usize / size;
    let skipped = visible.skipped % size as u32;
    let head = if skipped == 0 { 0 } else { visible.length.min(size - skipped as usize) };
    let next = cell + head.min(1);
    let count = (visible.length - head) / size;
    let tail = head + count * size;
    let part =
        |from, to, skipped| Stretch { start: visible.start + from, length: to - from, skipped };
    [
        (cell, part(0, head, skipped)),
        (next, part(head, tail, 0)),
        (next + count, part(tail, visible.length, 0)),
    ]
}
