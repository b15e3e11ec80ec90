//! The costs of drawing.

use crate::measure;
use axel8_sdk::math::Angle;
use axel8_sdk::{
    Animation, Flip, Font, Glyph, Rgb, Screen, Sprite, SpriteStyle, TextStyle, TileMap,
    TileVariant, glyph, text_width,
};

pub static BALL: Sprite = Sprite::new(16, 16, &DISC).with_transparent(0);
static DISC: [u8; 256] = {
    let mut pixels = [0; 256];
    let mut index = 0;
    while index < 256 {
        let (x, y) = (index % 16 * 2 - 15, index / 16 * 2 - 15);
        pixels[index as usize] = if x * x + y * y <= 256i32 { 200 } else { 0 };
        index += 1;
    }
    pixels
};

/// Pixels of which only the first is 0: the worst case, with the most to test and to store.
static PRICKED: [u8; 256] = {
    let mut pixels = [200; 256];
    pixels[0] = 0;
    pixels
};
static BLOCK: Sprite = Sprite::new(16, 16, &PRICKED);
static HOLED_BLOCK: Sprite = BLOCK.with_transparent(0);
pub static TILES: [Sprite; 4] = [Sprite::new(8, 8, PRICKED.split_at(64).0); 4];
pub static HOLED_TILES: [Sprite; 1] = [TILES[0].with_transparent(0)];
static MAP: TileMap<[u8; 1024]> = TileMap::new(&TILES, 32, [0; _]);
static HOLED_MAP: TileMap<[u8; 1024]> = TileMap::new(&HOLED_TILES, 32, [0; _]);
static SPIN: Animation = Animation::new(&TILES, &[(0, 300), (1, 600), (2, 900), (3, 1200)], true);
/// Tile 0 in each way but the plain one.
pub static FLIPPED: [TileVariant; 7] = {
    let mut variants = [TileVariant { tile: 0, flip: Flip::NONE, is_stack: false }; _];
    let mut way = 1;
    while way < 8 {
        variants[way - 1].flip =
            Flip { x: way & 1 != 0, y: way & 2 != 0, transposed: way & 4 != 0 };
        way += 1;
    }
    variants
};
/// Each character is an `e` of 5 x 7, with as much ink as a letter usually has.
static FONT: Font = Font::new(8, &GLYPHS, &[0, 0, 0b01110, 0b10001, 0b11111, 0b00001, 0b01110]);
static GLYPHS: [Glyph; 95] = {
    let mut glyphs = [Glyph::new(' ', 6, (0, 0), (0, 0), 0); _];
    let mut index = 1;
    while index < glyphs.len() {
        glyphs[index] = Glyph::new((b' ' + index as u8) as char, 6, (0, 0), (5, 7), 0);
        index += 1;
    }
    glyphs
};
static COLORS: [Rgb; 256] = [Rgb::hex(0x4080C0); _];
const TEXT: &str = "The quick brown fox.";
const LONG_TEXT: &str = match str::from_utf8(&[b'e'; 1000]) {
    Ok(text) => text,
    Err(_) => unreachable!(),
};

pub fn run(screen: &mut Screen) {
    whole_screen(screen);
    shapes(screen);
    sprites(screen);
    maps(screen);
    text(screen);
}

fn whole_screen(screen: &mut Screen) {
    measure("screen::palette", (), |()| screen.palette().as_ptr());
    measure("screen::palette_mut", (), |()| screen.palette_mut().as_ptr());
    measure("screen::pixels", (), |()| screen.pixels().as_ptr());
    measure("screen::pixels_mut", (), |()| screen.pixels_mut().as_ptr());
    measure("screen::words_mut", (), |()| screen.words_mut().as_ptr());
    measure("screen::clear", 200, |color| screen.clear(color));
    measure("palette::mix", (COLORS[0], Rgb::WHITE, 90), |(a, b, amount)| a.mix(b, amount));
    measure("palette::set_palette", &COLORS[..], |colors| screen.set_palette(colors));
    measure("palette::fade", (&COLORS[..], Rgb::BLACK, 90), |(a, b, c)| screen.fade(a, b, c));
    measure("view::set_camera", (0, 0), |(x, y)| screen.set_camera(x, y));
    measure("view::set_clip", (8, 8, 90, 90), |(x, y, w, h)| screen.set_clip(x, y, w, h));
    measure("view::reset_clip", (), |()| screen.reset_clip());
    measure("view::set_pixel", (70, 50, 9), |(x, y, color)| screen.set_pixel(x, y, color));
    measure("view::pixel", (70, 50), |(x, y)| screen.pixel(x, y));
}

fn shapes(screen: &mut Screen) {
    let small = (21, 30, 16, 16, 200);
    let whole = (0, 0, 160, 120, 200);
    for area in [small, whole] {
        measure("rect::fill_rect", area, |(x, y, w, h, color)| screen.fill_rect(x, y, w, h, color));
        measure("rect::recolor_rect", area, |(x, y, w, h, _)| {
            screen.recolor_rect(x, y, w, h, &PRICKED);
        });
    }
    measure("rect::rect", small, |(x, y, w, h, color)| screen.rect(x, y, w, h, color));
    for area in [small, whole] {
        measure("rect::dither_rect", (area, 0xA5A5), |((x, y, w, h, color), pattern)| {
            screen.dither_rect(x, y, w, h, pattern, color);
        });
    }
    for ends in [(21, 30, 40, 41, 9), (0, 0, 159, 119, 9), (0, 60, 159, 60, 9)] {
        measure("line::line", ends, |(x0, y0, x1, y1, color)| screen.line(x0, y0, x1, y1, color));
    }
    for circle in [(80, 60, 8, 200), (80, 60, 50, 200)] {
        measure("ellipse::circle", circle, |(x, y, r, color)| screen.circle(x, y, r, color));
        measure("ellipse::fill_circle", circle, |(x, y, r, c)| screen.fill_circle(x, y, r, c));
    }
    let oval = (80, 60, 16, 8, 200);
    measure("ellipse::ellipse", oval, |(x, y, a, b, color)| screen.ellipse(x, y, a, b, color));
    measure("ellipse::fill_ellipse", oval, |(x, y, a, b, c)| screen.fill_ellipse(x, y, a, b, c));
    let corners = [(30, 20), (40, 34), (21, 39)];
    measure("triangle::triangle", (corners, 9), |(at, color)| screen.triangle(at, color));
    for corners in [corners, [(0, 0), (159, 119), (0, 119)]] {
        measure("triangle::fill_triangle", (corners, 200), |(at, c)| screen.fill_triangle(at, c));
    }
}

fn sprites(screen: &mut Screen) {
    for sprite in [&BALL, &HOLED_BLOCK, &BLOCK] {
        measure("sprite::sprite", (21, 30, sprite), |(x, y, sprite)| screen.sprite(x, y, sprite));
    }
    let plain = SpriteStyle::new();
    let turned = plain.rotate(Angle::from_degrees(30));
    for style in
        [plain.flip_x(true), plain.recolor(&PRICKED), plain.scale(2), plain.scale(7), turned]
    {
        measure("sprite::sprite_with", (21, 3, &BALL, style), |(x, y, sprite, style)| {
            screen.sprite_with(x, y, sprite, style);
        });
    }
    measure("sprite::pixel", (&BALL, 7, 9), |(sprite, x, y)| sprite.pixel(x, y));
    measure("animation::at", (&SPIN, 100), |(animation, frame)| animation.at(frame));
    measure("animation::index_at", (&SPIN, 100), |(animation, frame)| animation.index_at(frame));
}

fn maps(screen: &mut Screen) {
    for map in [&MAP, &HOLED_MAP] {
        measure("tile_map::tile_map", (-3, -5, map), |(x, y, map)| screen.tile_map(x, y, map));
    }
    let mut map = measure("tile_map::new", (&TILES[..], 20), |(tiles, columns)| {
        TileMap::new(tiles, columns, [0; 300])
    });
    measure("tile_map::set", (7, 9, Some(2)), |(x, y, tile)| map.set(x, y, tile));
    let mut wide = TileMap::<[u16; 300]>::wide((8, 8), &TILES, (&FLIPPED, &[]), 20, &[0; 600]);
    measure("tile_map::set_flipped", (7, 9, 0, Flip::turned(1)), |(x, y, tile, flip)| {
        wide.set_flipped(x, y, tile, flip);
    });
    measure("tile_map::flip", (&wide, 7, 9), |(map, x, y)| map.flip(x, y));
    measure("tile_map::get", (&map, 7, 9), |(map, x, y)| map.get(x, y));
    measure("tile_map::at", (&map, 70, 90), |(map, x, y)| map.at(x, y));
    measure("tile_map::touches", (&map, 70, 90, 8), |(map, x, y, size)| {
        map.touches(x, y, size, size, |tile| tile == 3)
    });
    measure("tile_map::find", (&map, 2), |(map, tile)| map.find(tile).last());
}

fn text(screen: &mut Screen) {
    measure("font::glyph", 'A', glyph);
    for (y, text) in [(9, "A"), (9, TEXT), (-9, LONG_TEXT)] {
        measure("text::text", (9, y, text, 7), |(x, y, text, c)| screen.text(x, y, text, c));
    }
    measure("text::number", (9, 9, 1234, 7), |(x, y, value, c)| screen.number(x, y, value, c));
    let plain = TextStyle::new(7);
    for style in [plain.shadow(1), plain.outline(1), plain.scale(2)] {
        measure("text::text_with", (1, 9, TEXT, style), |(x, y, text, style)| {
            screen.text_with(x, y, text, style)
        });
    }
    measure("text::text_with", (9, 9, 120, plain), |(x, y, score, style)| {
        screen.text_with(x, y, format_args!("SCORE {score:05}"), style)
    });
    for style in [plain.font(&FONT), plain.font(&FONT).outline(1)] {
        measure("text::text_with", (1, 9, TEXT, style), |(x, y, text, style)| {
            screen.text_with(x, y, text, style)
        });
    }
    measure("imported::width", (&FONT, TEXT), |(font, text)| font.width(text));
    measure("text::text_width", TEXT, text_width);
}
