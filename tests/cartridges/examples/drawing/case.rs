//! One drawing call, as plain numbers. The tests compile this file too, to run it on the host.

use axel8_sdk::math::Angle;
use axel8_sdk::{
    Flip, Font, Glyph, SCREEN_HEIGHT, SCREEN_WIDTH, Screen, Sprite, SpriteStyle, TextStyle,
    TileMap, TileVariant,
};

pub const WORDS: usize = 14;
pub const INK: u8 = 200;
pub const BACKING: u8 = 201;

/// Bytes from 0 to 4 in no order, so that a fifth of a sprite is holes.
pub static NOISE: [u8; SCREEN_WIDTH * SCREEN_HEIGHT] = {
    let mut bytes = [0; _];
    let mut index = 0;
    let mut state = 1u32;
    while index < bytes.len() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        bytes[index] = (state >> 24) as u8 % 5;
        index += 1;
    }
    bytes
};

/// Adds 100 to a colour.
pub static TABLE: [u8; 256] = {
    let mut table = [0; _];
    let mut color = 0;
    while color < table.len() {
        table[color] = (color + 100) as u8;
        color += 1;
    }
    table
};

pub const TEXTS: [&str; 8] = [
    "",
    "g",
    "Hello, AXEL-8!",
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEF",
    "GHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklm",
    "nopqrstuvwxyz{|}~ and then more than fits in one line\n\
     short\n\
     and another line that is too long to be gathered as one run",
    "two\r\nlines, \u{201C}caf\u{E9}\u{201D} \u{1F600}\t\n\nend",
    "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20\n21\n22\n23\n24\n25\n\
     o\n\n\n\n\n\n\n\n\ne!\noo\n",
];

/// A sprite cut from the noise.
pub const fn sprite(width: u16, height: u16, skip: usize, has_holes: bool) -> Sprite<'static> {
    let pixels = NOISE.split_at(skip + 1).1.split_at(width as usize * height as usize).0;
    let sprite = Sprite::new(width, height, pixels);
    if has_holes { sprite.with_transparent(3) } else { sprite }
}

const fn tiles(width: u16, height: u16) -> [Sprite<'static>; 3] {
    [
        sprite(width, height, 7, false),
        sprite(width, height, 300, true),
        sprite(width, height, 900, true),
    ]
}

#[rustfmt::skip]
static TILES: [[Sprite; 3]; 9] = [
    tiles(1, 1), tiles(2, 2), tiles(4, 4), tiles(8, 8), tiles(16, 16),
    tiles(5, 7), tiles(8, 16), tiles(4, 6), tiles(39, 4),
];

/// A map whose cells of 3 and 4 have no tile.
pub fn map(which: i32) -> (TileMap<[u8; 47 * 33]>, &'static [Sprite<'static>]) {
    let tiles = &TILES[which as usize % TILES.len()];
    (TileMap::new(tiles, 47, *NOISE.first_chunk().unwrap()), tiles)
}

/// What the noise stands for in a wide map: a tile, two variants, a marker and nothing.
pub const WIDE_CELLS: [u16; 5] = [1, TileVariant::cell(0), TileVariant::cell(1), 300, u16::MAX];

/// A wide map, and the sprite for each of [`WIDE_CELLS`] that has one.
pub fn wide_map(which: i32) -> (TileMap<[u16; 47 * 33]>, [&'static Sprite<'static>; 3]) {
    const VARIANT: TileVariant = TileVariant { tile: 7, flip: Flip::X, is_stack: false };
    static CELLS: [[u8; 2]; 47 * 33] = {
        let mut cells = [[0; 2]; _];
        let mut index = 0;
        while index < cells.len() {
            cells[index] = WIDE_CELLS[NOISE[index] as usize].to_le_bytes();
            index += 1;
        }
        cells
    };
    let tiles = &TILES[which as usize % TILES.len()];
    let size = (tiles[0].width() as u16, tiles[0].height() as u16);
    let map =
        TileMap::wide(size, &tiles[1..], (&[VARIANT; 2], &tiles[..2]), 47, CELLS.as_flattened());
    (map, [&tiles[2], &tiles[0], &tiles[1]])
}

/// Each character of a font, with its advance, its offset, its size and where its ink starts.
pub type Letter = (char, u8, (i8, i8), (u8, u8), u32);
pub const LETTERS: [Letter; 6] = [
    (' ', 3, (0, 0), (0, 0), 0),
    ('!', 2, (-3, -2), (8, 9), 0),
    ('e', 5, (0, 2), (8, 3), 9),
    ('o', 17, (1, -1), (16, 6), 12),
    ('\u{E9}', 0, (-4, 0), (8, 1), 3),
    (char::MAX, 7, (0, 1), (8, 4), 5),
];
pub const LINE_HEIGHT: u8 = 3;
pub const LETTER_INK: &[u8; 24] = b"\x81\xFF\x00\x3C\x5A\x01\x80\x11\xE7any bytes serve";

static FONT: Font = Font::new(LINE_HEIGHT, &GLYPHS, LETTER_INK);
static GLYPHS: [Glyph; LETTERS.len()] = {
    let mut glyphs = [Glyph::new(' ', 0, (0, 0), (0, 0), 0); _];
    let mut index = 0;
    while index < glyphs.len() {
        let (character, advance, offset, size, start) = LETTERS[index];
        glyphs[index] = Glyph::new(character, advance, offset, size, start);
        index += 1;
    }
    glyphs
};

#[derive(Clone, Copy, Debug, PartialEq)]
#[rustfmt::skip]
pub enum Shape {
    Pixel, Line, Rect, FillRect, Dither, Recolor, Circle, FillCircle, Ellipse, FillEllipse,
    Triangle, FillTriangle, Sprite, Map, Text, Number, StyledText,
    TurnedSprite, WideMap, Typeset,
}

#[rustfmt::skip]
pub const SHAPES: [Shape; 20] = {
    use Shape::*;
    [
        Pixel, Line, Rect, FillRect, Dither, Recolor, Circle, FillCircle, Ellipse, FillEllipse,
        Triangle, FillTriangle, Sprite, Map, Text, Number, StyledText,
    TurnedSprite, WideMap, Typeset,
    ]
};

#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub shape: Shape,
    pub camera: [i32; 2],
    pub clip: [i32; 4],
    /// `x` and `y`, and then sizes or other corners.
    pub numbers: [i32; 6],
    /// Random bits, which choose all else.
    pub bits: i32,
}

impl Case {
    pub fn from_words(
        [shape, x, y, left, top, width, height, numbers @ .., bits]: [i32; WORDS],
    ) -> Self {
        let shape = SHAPES[shape as usize];
        Self { shape, camera: [x, y], clip: [left, top, width, height], numbers, bits }
    }

    /// A number made of `count` of the bits.
    pub fn choice(&self, first: u32, count: u32) -> i32 {
        self.bits >> first & ((1 << count) - 1)
    }

    pub fn flag(&self, bit: u32) -> bool {
        self.choice(bit, 1) == 1
    }

    pub fn sprite(&self) -> Sprite<'static> {
        sprite(self.choice(8, 6) as u16, self.choice(14, 5) as u16, 2, self.flag(0))
    }

    /// Never 0, and often a right angle or nearly one.
    pub fn angle(&self) -> Angle {
        let any = self.numbers[4].wrapping_mul(761) as u16 | 1;
        let right = (self.choice(23, 4) as u16 % 3 + 1) << 14;
        Angle([any, any, right, right + any % 64][self.choice(27, 2) as usize])
    }

    pub fn text(&self) -> &'static str {
        TEXTS[self.choice(0, 3) as usize]
    }

    pub fn text_scale(&self) -> i32 {
        [1, 1, 1, 1, 2, 3, 7, 255][self.choice(3, 3) as usize]
    }

    /// Draws over the noise.
    pub fn draw(&self, screen: &mut Screen) {
        let [x, y, a, b, c, d] = self.numbers;
        let [left, top, width, height] = self.clip;
        screen.pixels_mut().as_flattened_mut().copy_from_slice(&NOISE);
        screen.set_camera(self.camera[0], self.camera[1]);
        screen.set_clip(left, top, width, height);
        match self.shape {
            Shape::Pixel => screen.set_pixel(x, y, screen.pixel(x, y).map_or(0, |old| old + 100)),
            Shape::Line => screen.line(x, y, a, b, INK),
            Shape::Rect => screen.rect(x, y, a, b, INK),
            Shape::FillRect => screen.fill_rect(x, y, a, b, INK),
            Shape::Dither => screen.dither_rect(x, y, a, b, self.bits as u16, INK),
            Shape::Recolor => screen.recolor_rect(x, y, a, b, &TABLE),
            Shape::Circle => screen.circle(x, y, a, INK),
            Shape::FillCircle => screen.fill_circle(x, y, a, INK),
            Shape::Ellipse => screen.ellipse(x, y, a, b, INK),
            Shape::FillEllipse => screen.fill_ellipse(x, y, a, b, INK),
            Shape::Triangle => screen.triangle([(x, y), (a, b), (c, d)], INK),
            Shape::FillTriangle => screen.fill_triangle([(x, y), (a, b), (c, d)], INK),
            Shape::Sprite => screen.sprite_with(x, y, &self.sprite(), self.sprite_style()),
            Shape::Map => screen.tile_map(x, y, &map(self.choice(0, 8)).0),
            Shape::WideMap => screen.tile_map(x, y, &wide_map(self.choice(0, 8)).0),
            Shape::TurnedSprite => {
                screen.sprite_with(x, y, &self.sprite(), self.sprite_style().rotate(self.angle()));
            }
            Shape::Typeset => {
                let style = self.text_style().font(&FONT);
                _ = screen.text_with(x, y, format_args!("{}{a}", self.text()), style);
            }
            Shape::Text => _ = screen.text(x, y, self.text(), INK),
            Shape::Number => _ = screen.number(x, y, a, INK),
            Shape::StyledText => {
                _ = screen.text_with(x, y, format_args!("{}{a}", self.text()), self.text_style());
            }
        }
    }

    fn sprite_style(&self) -> SpriteStyle<'static> {
        let style = SpriteStyle::new().flip_x(self.flag(1)).flip_y(self.flag(2));
        let style = if self.choice(3, 2) == 0 { style.recolor(&TABLE) } else { style };
        match self.choice(5, 2) {
            0 => style.size(self.numbers[2], self.numbers[3]),
            1 => style.scale(self.choice(20, 3) - 1),
            _ => style,
        }
    }

    fn text_style(&self) -> TextStyle {
        let style = TextStyle::new(INK).scale(self.text_scale());
        let style =
            [style, style.shadow(BACKING), style.outline(BACKING)][self.choice(6, 8) as usize % 3];
        [style, style.centered(), style.right_aligned()][self.choice(14, 8) as usize % 3]
    }
}
