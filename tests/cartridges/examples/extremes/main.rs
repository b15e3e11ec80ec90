//! Logs `CASE LIMIT CYCLES` for calls whose arguments are tiny, huge or out of sight.
//! Each limit follows from the rule in `rule.rs`. `--data` is a world.
#![no_std]
#![no_main]

#[path = "../costs/measure.rs"]
mod measure;
mod rule;

use axel8_sdk::math::{Angle, Fixed, Random, Vec3};
use axel8_sdk::sound::{self, Effect, Instrument, Music, Note, Pitch, Wave};
use axel8_sdk::{
    Console, Screen, Sprite, SpriteStyle, TextStyle, TileMap, save, system, text_width,
};
use axel8_terrain::{Camera, Depth, Options, World, axel, free};
use core::hint::black_box;
use rule::*;

axel8_sdk::entry!(main);

/// Each line is the most cycles that a call may take, and the call.
macro_rules! at_most {
    ($($limit:expr => $($function:ident).+($($argument:expr),*);)*) => {$(
        measure::measure(
            format_args!("{} {}", stringify!($($function).+($($argument),*)), $limit),
            ($($argument,)*),
            |arguments| at_most!(@call [$($function).+] arguments [] [0 1 2 3 4 5] $($argument),*),
        );
    )*};
    // Spreads the tuple of arguments, by taking an index for each.
    (@call [$($function:tt)*] $all:ident [$($taken:tt)*] [$next:tt $($later:tt)*]
        $first:expr $(, $rest:expr)*
    ) => {
        at_most!(@call [$($function)*] $all [$($taken)* $next] [$($later)*] $($rest),*)
    };
    (@call [$($function:tt)*] $all:ident [$($taken:tt)*] $unused:tt) => {
        $($function)*($($all.$taken),*)
    };
}

const FAR: i32 = 2_000_000_000;
static PIXELS: [u8; 1 << 18] = [200; _];
static TABLE: [u8; 256] = [9; _];

fn main(Console { mut screen, .. }: Console) {
    let screen = black_box(&mut screen);
    rectangles(screen);
    lines(screen);
    ellipses(screen);
    sprites(screen);
    maps(screen);
    text(screen);
    objects(screen);
    math();
    // The first call for sound in each frame also plays the music on, so no frame may end among these.
    screen.present();
    sound_and_saves();
}

fn rectangles(screen: &mut Screen) {
    at_most! {
        CALL + area(1, 1, FILLED) => screen.fill_rect(5, 5, 1, 1, 9);
        CALL + area(3, 120, FILLED) => screen.fill_rect(5, 0, 3, 120, 9);
        CALL + whole(FILLED) => screen.fill_rect(-FAR / 2, -FAR / 2, FAR, FAR, 9);
        CALL => screen.fill_rect(FAR, 0, 99, 99, 9);
        4 * CALL + 2 * 160 * FILLED + 2 * 120 * STEPPED => screen.rect(0, 0, 160, 120, 9);
        4 * CALL => screen.rect(-FAR / 2, -FAR / 2, FAR, FAR, 9);
        CALL + area(16, 16, COPIED) => screen.dither_rect(5, 5, 16, 16, 0xA5A5, 9);
        CALL + area(3, 120, COPIED) => screen.dither_rect(5, 0, 3, 120, 0xA5A5, 9);
        CALL + area(158, 120, COPIED) => screen.dither_rect(1, 0, 158, 120, 0xA5A5, 9);
        CALL + whole(COPIED) => screen.dither_rect(0, 0, FAR, FAR, 0xFFFF, 9);
        CALL + whole(COPIED) => screen.dither_rect(0, 0, FAR, FAR, 0x7FFF, 9);
        CALL + area(40, 30, COPIED) => screen.dither_rect(0, 0, FAR, FAR, 0x8000, 9);
        CALL + area(1, 1, RECOLORED) => screen.recolor_rect(5, 5, 1, 1, &TABLE);
        CALL + whole(RECOLORED) => screen.recolor_rect(-FAR / 2, -FAR / 2, FAR, FAR, &TABLE);
    }
}

fn lines(screen: &mut Screen) {
    at_most! {
        CALL + STEPPED => screen.line(5, 5, 5, 5, 9);
        CALL + area(160, 1, FILLED) => screen.line(0, 60, 159, 60, 9);
        CALL + area(160, 1, FILLED) => screen.line(-9, 60, 200, 60, 9);
        CALL + 120 * STEPPED => screen.line(60, 0, 60, 119, 9);
        CALL + 120 * STEPPED => screen.line(60, -9, 60, 200, 9);
        CALL + slanted(160, 120) => screen.line(-1, -1, 160, 120, 9);
        CALL + ROOT + slanted(120, 120) => screen.line(-FAR, -FAR, FAR, FAR, 9);
        CALL => screen.line(0, -50, 159, -20, 9);
        CALL + slanted(160, 3) => screen.line(0, -150, 159, 2, 9);
        CALL => screen.line(-FAR, FAR / 2, FAR, FAR, 9);
        3 * CALL => screen.triangle([(0, -90), (159, -50), (40, -9)], 9);
        CALL + area(2, 2, FILLED) + 2 * 2 * ROW => screen.fill_triangle([(5, 5), (6, 5), (5, 6)], 9);
        CALL => screen.fill_triangle([(-90, 0), (-9, 60), (-50, 119)], 9);
        CALL + 3 * ROOT + whole(FILLED) + 2 * 120 * ROW => screen.fill_triangle([(-FAR, -FAR), (FAR, -FAR), (0, FAR)], 9);
    }
}

fn ellipses(screen: &mut Screen) {
    at_most! {
        small_circle(3) => screen.circle(80, 60, 1, 9);
        small_circle(1) + area(1, 1, FILLED) => screen.fill_circle(80, 60, 0, 9);
        small_circle(5) + area(5, 5, FILLED) => screen.fill_circle(80, 60, 2, 9);
        CALL => screen.circle(FAR, 60, 99, 9);
        curve(120) => screen.circle(80, 60, 110, 9);
        curve(120) => screen.circle(80, 60, 500, 9);
        wide_curve(120) => screen.circle(80, 60, 501, 9);
        curve(60) => screen.circle(80, 560, 500, 9);
        wide_curve(60) => screen.circle(80, 660, 600, 9);
        far_curve(120) => screen.circle(-380, -380, 600, 9);
        curve(21) => screen.circle(-480, -480, 500, 9);
        wide_curve(21) => screen.circle(-580, -580, 600, 9);
        wide_curve(60) => screen.circle(80, 5060, 5000, 9);
        far_curve(60) => screen.circle(80, FAR, FAR - 60, 9);
        curve(120) + whole(FILLED) => screen.fill_circle(80, 60, 500, 9);
        wide_curve(120) + whole(FILLED) => screen.fill_circle(80, 60, 501, 9);
        far_curve(120) + whole(FILLED) => screen.fill_circle(80, 60, FAR, 9);
        wide_curve(60) + area(160, 60, FILLED) => screen.fill_circle(80, 660, 600, 9);
        far_curve(120) + whole(FILLED) => screen.fill_circle(-1_414_213_500, -1_414_213_500, FAR, 9);
        curve(61) => screen.ellipse(80, 60, 500, 30, 9);
        wide_curve(61) => screen.ellipse(80, 60, 600, 30, 9);
        far_curve(60) + area(160, 60, FILLED) => screen.fill_ellipse(80, 400, 900, 340, 9);
    }
}

const fn square(side: u16) -> Sprite<'static> {
    Sprite::new(side, side, PIXELS.split_at(side as usize * side as usize).0)
}

fn sprites(screen: &mut Screen) {
    let (dot, small, huge) = (&square(1), &square(16), &square(512));
    let (holed, huge_holed) = (&small.with_transparent(0), &huge.with_transparent(0));
    let plain = SpriteStyle::new();
    let turned = plain.rotate(Angle::from_degrees(30));
    at_most! {
        CALL + area(1, 1, COPIED) => screen.sprite(5, 5, dot);
        CALL => screen.sprite(FAR, 5, huge);
        CALL + whole(COPIED) => screen.sprite(-99, -99, huge);
        CALL + whole(MASKED) => screen.sprite(-99, -99, huge_holed);
        CALL + whole(MASKED) => screen.sprite_with(-99, -99, huge, plain.flip_x(true));
        CALL + whole(RECOLORED) => screen.sprite_with(-99, -99, huge, plain.recolor(&TABLE));
        stretched(8, 8) => screen.sprite_with(5, 5, huge, plain.size(8, 8));
        CALL + whole(STEPPED) => screen.sprite_with(0, 0, huge, plain.size(160, 120));
        CALL + whole(STEPPED) => screen.sprite_with(0, 0, huge, plain.scale(2));
        blocks(64, 64, 16 * 16) => screen.sprite_with(0, 0, small, plain.scale(4));
        blocks(64, 64, 16 * 16) => screen.sprite_with(0, 0, holed, plain.scale(4));
        blocks(160, 120, 16 * 12) => screen.sprite_with(0, 0, small, plain.scale(10));
        blocks(160, 120, 16 * 12) => screen.sprite_with(0, 0, holed, plain.scale(10));
        CALL + ROOT + whole(TURNED) => screen.sprite_with(-99, -99, huge, turned);
        CALL + ROOT + whole(TURNED) => screen.sprite_with(-FAR / 2, -FAR / 2, small, turned.size(FAR, FAR));
        CALL => screen.sprite_with(FAR, 0, huge, turned);
        blocks(160, 120, 4) => screen.sprite_with(-FAR / 2, -FAR / 2, holed, plain.size(FAR, FAR));
    }
}

fn maps(screen: &mut Screen) {
    macro_rules! map {
        ($tile:expr, $cell:expr) => {{
            static MAP: TileMap<[u8; 1 << 16]> = TileMap::new(&[$tile], 256, [$cell; _]);
            &MAP as &TileMap
        }};
    }
    let of_eights = map!(square(8), 0);
    let touches = |x, y, size| of_eights.touches(x, y, size, size, |tile| tile == 1);
    let find = |tile| of_eights.find(tile).next();
    at_most! {
        tiles(1) => screen.tile_map(-3, -5, map!(square(1), 0));
        tiles(2) => screen.tile_map(-3, -5, map!(square(2), 0));
        tiles(3) => screen.tile_map(-3, -5, map!(square(3), 0));
        tiles(4) => screen.tile_map(-3, -5, map!(square(4), 0));
        tiles(6) => screen.tile_map(-3, -5, map!(square(6), 0));
        tiles(10) => screen.tile_map(-3, -5, map!(square(10), 0));
        tiles(12) => screen.tile_map(-3, -5, map!(square(12), 0));
        tiles(16) => screen.tile_map(-3, -5, map!(square(16), 0));
        tiles(32) => screen.tile_map(-3, -5, map!(square(32), 0));
        tiles(512) => screen.tile_map(-3, -5, map!(square(512), 0));
        tiles(8) - 160 * 120 * COPIED => screen.tile_map(-3, -5, map!(square(8), TileMap::EMPTY));
        tiles(8) => screen.tile_map(-1803, -1805, of_eights);
        CALL => screen.tile_map(FAR, 0, of_eights);
        CALL + 9 * 9 * STEPPED => touches(900, 900, 64);
        CALL + 256 * 256 * STEPPED => touches(-FAR / 2, -FAR / 2, FAR);
        CALL => touches(FAR, FAR, 64);
        CALL + 256 * 256 * STEPPED => find(1);
    }
}

/// Lines of `width` characters, their ends included.
const fn page<const BYTES: usize>(width: usize) -> [u8; BYTES] {
    let mut bytes = [b'e'; BYTES];
    let mut end = width - 1;
    while end < BYTES {
        bytes[end] = b'\n';
        end += width;
    }
    bytes
}

fn text(screen: &mut Screen) {
    static PAGES: [[u8; 8000]; 3] = [page(40), page(80), page(9999)];
    let [narrow, wide, endless] = PAGES.each_ref().map(|page| str::from_utf8(page).unwrap());
    let line = "The quick brown fox jumps over the dog.";
    let screenful = &narrow[..17 * 40];
    let plain = TextStyle::new(9);
    at_most! {
        written(1, 0, 0) => screen.text(0, 9, "", 9);
        written(1, 39, 39) => screen.text(0, 9, line, 9);
        written(1, 39, 36) + 2 * CUT_LETTER => screen.text(-9, 9, line, 9);
        written(1, 39, 0) + 39 * CUT_LETTER => screen.text(0, -2, line, 9);
        written(1, 39, 0) => screen.text(0, 122, line, 9);
        written(1, 39, 0) => screen.text(0, FAR, line, 9);
        written(1, 39, 0) => screen.text(FAR, 9, line, 9);
        written(18, 17 * 40, 17 * 39) => screen.text(0, 0, screenful, 9);
        written(200, 8000, 16 * 39) + 2 * 39 * CUT_LETTER => screen.text(0, -703, narrow, 9);
        written(1, 8000, 40) => screen.text(-16_000, 9, endless, 9);
        written(1, 11, 11) + 11 * ROW => screen.number(0, 9, i32::MIN, 9);
        3 * written(100, 8000, 0) + 18 * 40 * LETTER => screen.text_with(80, -353, wide, plain.centered());
        2 * written(1, 39, 0) + 3 * 39 * CUT_LETTER => screen.text_with(1, -2, line, plain.outline(1));
        written(1, 39, 0) + blocks(160, 24, 10 * 6) => screen.text_with(0, 9, line, plain.scale(4));
        written(1, 39, 0) + 2 * blocks(160, 120, 8) => screen.text_with(0, 9, line, plain.scale(255).outline(1));
        written(1, 8000, 0) => text_width(endless);
    }
    screen.set_clip(40, 50, 80, 14);
    at_most! {
        written(1, 39, 0) => screen.text(0, 8, line, 9);
        written(1, 39, 20) => screen.text(0, 50, line, 9);
        written(18, 17 * 40, 2 * 20) => screen.text(0, 1, screenful, 9);
    }
    screen.reset_clip();
}

fn objects(screen: &mut Screen) {
    let world = World::parse(system::data()).unwrap();
    let mut depth = Depth::new();
    let holed = &square(16).with_transparent(0);
    let camera = Camera { height: Camera::CEILING, ..Camera::default() };
    axel::draw(screen, &world, &camera, Options::default(), &mut depth);
    let level = depth.layer_at(Fixed::ONE);
    let mut level_span = |y, from, to| level.span(screen, y, from..to, 9);
    at_most! {
        CALL + DEPTH_TESTED => level_span(5, 5, 6);
        CALL + area(160, 1, DEPTH_TESTED) => level_span(5, -FAR, FAR);
        CALL => level_span(FAR, 0, 160);
    }
    let mut level_sprite = |from, to| level.sprite(screen, from..to, from..to, holed);
    at_most! {
        stretched(16, 16) + area(16, 16, DEPTH_TESTED) => level_sprite(5, 21);
        CALL + whole(STEPPED + DEPTH_TESTED) => level_sprite(-FAR, FAR);
    }
    let mut aside = |from, to| level.sprite(screen, from..to, 0..120, holed);
    at_most! {
        CALL => aside(200, 300);
    }
    free::draw(
        screen,
        &world,
        &Camera { roll: Angle::QUARTER, ..camera },
        Options::default(),
        &mut depth,
    );
    let mut rolled_sprite =
        |from, to| depth.layer_at(Fixed::ONE).sprite(screen, from..to, from..to, holed);
    at_most! {
        CALL + whole(2 * TURNED + DEPTH_TESTED) => rolled_sprite(-FAR, FAR);
    }
}

fn math() {
    let (tiny, huge) = (Fixed::from_bits(3), Fixed::MAX);
    let (divide, atan2, sqrt) = (|a: Fixed, b: Fixed| a / b, Angle::atan2, Fixed::sqrt);
    let normalized = Vec3::normalized;
    let from_degrees = Angle::from_degrees;
    let mut random = Random::new(1);
    let mut bytes = [0u8; 1000];
    let mut shuffle = |count: usize| random.shuffle(black_box(&mut bytes[..count]));
    at_most! {
        CALL + DIVISION => divide(huge, tiny);
        CALL + DIVISION => divide(-huge, huge);
        CALL + ROOT => sqrt(tiny);
        CALL + ROOT => sqrt(huge);
        CALL + DIVISION => atan2(huge, -huge);
        CALL + DIVISION => atan2(tiny, tiny);
        CALL => from_degrees(-FAR);
        CALL + ROOT + 3 * DIVISION => normalized(Vec3::new(huge, -huge, huge));
        CALL + ROOT + 3 * DIVISION => normalized(Vec3::new(tiny, tiny, tiny));
        CALL + 1000 * (ROW + PRODUCT) => shuffle(1000);
    }
}

fn sound_and_saves() {
    static ORGAN: Instrument =
        Instrument { table: Some(&[9; _]), wobble: &[4000; 999], ..Instrument::new(Wave::User) };
    static NOTES: [Note; 10_000] = {
        let note = Note { start: 0, frames: 1, pitch: Pitch(!0), volume: 9, instrument: &ORGAN };
        let mut notes = [note; _];
        let mut index = 0;
        while index < notes.len() {
            notes[index].start = index as u32;
            index += 1;
        }
        notes
    };
    static MUSIC: Music = Music {
        tracks: &[NOTES.as_slice(); 4],
        frames: 10_000,
        repeat_from: Some(5000),
        repeat_excess: 0,
    };
    static EFFECT: Effect = Effect { notes: &NOTES, frames: 10_000 };
    let play = sound::play;
    let play_music = sound::play_music;
    let write = save::write;
    let write_record = save::write_record;
    let read_record = save::read_record::<1020>;
    at_most! {
        4 * (CALL + 14 * ROW + 32 * STEPPED) => play_music(&MUSIC);
        2 * CALL + 32 * STEPPED => play(&EFFECT);
        CALL + 1023 * COPIED => write(1, &PIXELS[..1023]);
        CALL + 1020 * (COPIED + STEPPED + MASKED + PRODUCT) => write_record(0, &PIXELS[..1020]);
        CALL + 1020 * (COPIED + STEPPED + MASKED + PRODUCT) => read_record(0);
    }
}
