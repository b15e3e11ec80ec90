//! A game's picture as a whole, and a sprite at each angle. These log `# PART CYCLES`.

use crate::drawing::{BALL, FLIPPED, HOLED_TILES, TILES};
use crate::measure;
use axel8_sdk::math::Angle;
use axel8_sdk::{Animation, Screen, Sprite, SpriteStyle, TileMap, TileVariant};

const COLUMNS: usize = 64;
const CELLS: usize = COLUMNS * 24;

/// Seven of every eight tiles are flipped. Where `has_gaps`, every other cell is empty.
const fn cells(has_gaps: bool) -> [[u8; 2]; CELLS] {
    let mut cells = [u16::MAX.to_le_bytes(); CELLS];
    let mut index = 0;
    while index < CELLS {
        let diagonal = index + index / COLUMNS;
        if !has_gaps || diagonal.is_multiple_of(2) {
            let way = diagonal / 2 % 8;
            cells[index] = if way == 7 { 0 } else { TileVariant::cell(way) }.to_le_bytes();
        }
        index += 1;
    }
    cells
}

const fn layer(sprites: &'static [Sprite; 7], cells: &[[u8; 2]; CELLS]) -> TileMap<[u16; CELLS]> {
    TileMap::wide((8, 8), &TILES, (&FLIPPED, sprites), COLUMNS as u16, cells.as_flattened())
}

/// Opaque all over.
static BACK: TileMap<[u16; CELLS]> = layer(&[TILES[0]; 7], &cells(false));
/// Half full, and half of its tiles have a hole, which is the dearest that a tile can be.
static FRONT: TileMap<[u16; CELLS]> = layer(&MIXED, &cells(true));
static MIXED: [Sprite; 7] = {
    let [solid, holed] = [TILES[0], HOLED_TILES[0]];
    [solid, holed, solid, holed, solid, holed, holed]
};
static ROLL: Animation =
    Animation::new(&[BALL; 4], &[(0, 300), (1, 600), (2, 900), (3, 1200)], true);

pub fn run(screen: &mut Screen) {
    // Each layer passes through all eight places on its grid.
    for frame in 0..16 {
        measure("# scene", (frame, &BACK, &FRONT, &ROLL), |(frame, back, front, roll)| {
            screen.tile_map(-frame / 2, -frame / 2 - 3, back);
            screen.tile_map(-frame, -frame - 6, front);
            for ball in 0..32 {
                let sprite = roll.at((1000 + frame + ball * 7) as u32);
                let style = SpriteStyle::new().flip_x(ball % 2 == 1);
                screen.sprite_with(ball % 8 * 19 + 3, ball / 8 * 28 + frame, sprite, style);
            }
        });
    }
    let solid = Sprite::new(16, 16, BALL.pixels());
    for degrees in 1..360 {
        let style = SpriteStyle::new().rotate(Angle::from_degrees(degrees));
        measure("# turned", (70, 50, &solid, style), |(x, y, sprite, style)| {
            screen.sprite_with(x, y, sprite, style);
        });
    }
}
