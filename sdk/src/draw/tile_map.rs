//! Drawing tile maps. Whole tiles of the usual sizes are unrolled, and the rest are sprites.

use super::sprite::paste;
use super::words::{part, part_mut};
use crate::{Framebuffer, SCREEN_WIDTH, Screen, Sprite, TileMap};

impl Screen {
    /// Draws a map with its top left corner at `x`, `y`. Only the visible cells cost anything.
    /// Tiles of 4 x 4, 8 x 8 and 16 x 16 are the cheapest.
    ///
    /// Cost: 0 cycles for a screen of opaque 8 x 8 tiles, scrolled off the grid, and 0 cycles if
    /// every tile has a hole.
    pub fn tile_map(&mut self, x: i32, y: i32, map: &TileMap) {
        match map.tile_size() {
            (4, 4) => self.tiles(x, y, map, Some(whole_tile::<4>)),
            (8, 8) => self.tiles(x, y, map, Some(whole_tile::<8>)),
            (16, 16) => self.tiles(x, y, map, Some(whole_tile::<16>)),
            _ => self.tiles(x, y, map, None::<fn(&mut Framebuffer, usize, &Sprite)>),
        }
    }

    fn tiles(
        &mut self,
        x: i32,
        y: i32,
        map: &TileMap,
        draw_whole: Option<impl Fn(&mut Framebuffer, usize, &Sprite)>,
    ) {
        let (view, (width, height), tiles) = (self.view, map.tile_size(), map.tiles);
        let Some([columns, rows]) = view.clip(x, y, map.width(), map.height()) else { return };
        let (left, top) = (columns.skipped as i32, rows.skipped as i32);
        let first = map.cell_at(left, top);
        let last = map.cell_at(left + (columns.length as i32 - 1), top + (rows.length as i32 - 1));
        for row in first.1..last.1 + 1 {
            let (mut x, y) = (x + first.0 * width, y + row * height);
            let whole_row = view.down.locate_whole(y, height as usize);
            let cells = &map.cells[row as usize * map.columns() as usize..];
            for &cell in &cells[first.0 as usize..=last.0 as usize] {
                if let Some(tile) = tiles.get(usize::from(cell)) {
                    match (&draw_whole, whole_row, view.across.locate_whole(x, width as usize)) {
                        (Some(draw), Some(row), Some(column)) => {
                            draw(self.pixels_mut(), row * SCREEN_WIDTH + column, tile);
                        }
                        _ => self.sprite(x, y, tile),
                    }
                }
                x = x.wrapping_add(width);
            }
        }
    }
}

/// Draws a square tile whose top left pixel is number `corner` of the screen.
#[inline(always)]
fn whole_tile<const SIZE: usize>(pixels: &mut Framebuffer, corner: usize, tile: &Sprite) {
    let target = &mut pixels.as_flattened_mut()[corner..][..(SIZE - 1) * SCREEN_WIDTH + SIZE];
    let source = &tile.pixels[..SIZE * SIZE];
    let mut rows = |transparent| {
        for row in 0..SIZE {
            let target = part_mut(target, row * SCREEN_WIDTH);
            paste::<SIZE, false>(target, part(source, row * SIZE), transparent);
        }
    };
    match tile.transparent {
        None => rows(None),
        Some(hole) => rows(Some(hole)),
    }
}
