//! The tower: one tile map, repeated upwards for ever. Its walls wrap round too.

use crate::assets::{self, Kind, TOWER};
use axel8_sdk::{Screen, SpriteStyle, TileMap};

pub const LEDGE: u16 = 0;
pub const PLANK: u16 = 1;
pub const TOADSTOOL: u16 = 2;
pub const FIREFLY: u16 = 3;

/// The side of a tile, in pixels.
pub const TILE: i32 = 8;
const COLUMNS: i32 = TOWER.columns();
const ROWS: i32 = TOWER.rows();
pub const WIDTH: i32 = COLUMNS * TILE;
const HEIGHT: i32 = ROWS * TILE;
/// The top of the lowest row. Heights above it have a smaller `y`, and soon a negative one.
pub const GROUND: i32 = HEIGHT - TILE;

pub struct Tower {
    /// A copy in RAM, where planks break and fireflies get eaten.
    map: TileMap<[u16; (COLUMNS * ROWS) as usize]>,
    /// Pictures since the climb began.
    time: i32,
}

impl Tower {
    pub fn new() -> Self {
        Self { map: TOWER.clone(), time: 0 }
    }

    /// Moves the wasps, and mends the row that is about to scroll in above `top`.
    pub fn update(&mut self, top: i32) {
        self.time += 1;
        let (_, row) = cell(0, top - 2 * TILE);
        for column in 0..COLUMNS {
            if let Some(tile) = TOWER.get(column, row) {
                self.map.set_flipped(column, row, tile, TOWER.flip(column, row));
            }
        }
    }

    pub fn tile_at(&self, x: i32, y: i32) -> Option<u16> {
        let (column, row) = cell(x, y);
        self.map.get(column, row)
    }

    pub fn remove_at(&mut self, x: i32, y: i32) {
        let (column, row) = cell(x, y);
        self.map.set(column, row, None);
    }

    /// The middle of each wasp on a screen that starts at `top`, and whether it flies left.
    pub fn wasps(&self, top: i32) -> impl Iterator<Item = (i32, i32, bool)> {
        let above = top - TILE;
        assets::WASPS.iter().filter_map(move |wasp| {
            let Kind::Wasp { speed } = wasp.kind;
            let y = above + (wasp.y - above).rem_euclid(HEIGHT);
            let flown = (self.time * speed + (y - TILE / 2) * 5).rem_euclid(2 * WIDTH) - WIDTH;
            (y < top + 16 * TILE).then_some((flown.abs(), y, flown < 0))
        })
    }

    pub fn draw(&self, screen: &mut Screen, top: i32) {
        draw_wall(screen, top);
        screen.set_camera(0, top);
        let lap = top - top.rem_euclid(HEIGHT);
        screen.tile_map(0, lap, &self.map);
        screen.tile_map(0, lap + HEIGHT, &self.map);
        for (x, y, flies_left) in self.wasps(top) {
            let wasp = assets::WASP_FLYING.at(self.time as u32);
            screen.sprite_with(x - 4, y - 4, wasp, SpriteStyle::new().flip_x(flies_left));
        }
    }
}

fn cell(x: i32, y: i32) -> (i32, i32) {
    (x.rem_euclid(WIDTH) / TILE, y.rem_euclid(HEIGHT) / TILE)
}

/// Bricks that scroll at half speed, and so seem far away.
fn draw_wall(screen: &mut Screen, top: i32) {
    screen.clear(assets::BRICK);
    screen.set_camera(0, (top >> 1).rem_euclid(24));
    for course in 0..12 {
        screen.fill_rect(0, course * 12, WIDTH, 1, assets::MORTAR);
        for x in (course % 2 * 12 + 4..WIDTH).step_by(24) {
            screen.fill_rect(x, course * 12, 1, 12, assets::MORTAR);
        }
    }
}
