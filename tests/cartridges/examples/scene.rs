//! Draws scenes, one a picture, and logs what adding to each and drawing it cost.
//!
//! `--data` holds a world, five models and a list of shots, each after its length in four bytes.
//! `tests/scene/stage.rs` writes them.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Console, Screen, Sprite, clock, log, system};
use axel8_terrain::{Camera, Depth, Model, Options, Point, Pose, Scene, Viewport, World, free};
use core::hint::black_box;

axel8_sdk::entry!(main);

/// An entry that neither the world nor the models have.
const BLANK: u8 = 63;

type Record = [i32; 12];

/// A ring of entries 1 and 2, with a hole in it and at its corners.
static RING: Sprite = Sprite::new(16, 16, &RING_PIXELS).with_transparent(0);
static RING_PIXELS: [u8; 256] = {
    let mut pixels = [0; _];
    let mut index = 0_i32;
    while index < 256 {
        let square = (index % 16 * 2 - 15).pow(2) + (index / 16 * 2 - 15).pow(2);
        if square > 8 && square < 256 {
            pixels[index as usize] = if index % 16 < 8 { 1 } else { 2 };
        }
        index += 1;
    }
    pixels
};

fn main(Console { mut screen, .. }: Console) {
    let mut data = system::data();
    let mut next = || {
        let (length, rest) = data.split_first_chunk().expect("a length");
        let (part, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        data = rest;
        part
    };
    let world = World::parse(next()).expect("a world");
    let models = [(); 5].map(|()| Model::new(next()));
    let mut depth = Depth::new();
    depth.set_detail(Some(u8::MAX));
    loop {
        let records = next().as_chunks().0.as_chunks::<12>().0;
        let mut records = records.iter().map(|record| record.map(i32::from_le_bytes));
        let [x, y, height, yaw, pitch, roll, fog, blank, left, top, width, tall] =
            records.next().expect("a camera");
        let Point { x, y, height } = point([x, y, height]);
        let [yaw, pitch, roll] = [yaw, pitch, roll].map(|bits| Angle(bits as u16));
        let camera = Camera { x, y, height, yaw, pitch, roll };
        depth.set_viewport(Viewport::new(left, top, width, tall));
        let options = Options { fog: fog == 1, deadline: 4_000_000 };
        free::draw(&mut screen, &world, &camera, options, &mut depth);
        if blank == 1 {
            screen.clear(BLANK);
        }
        shoot(&mut screen, &world, &depth, &models, records);
        screen.present();
    }
}

fn point(parts: [i32; 3]) -> Point {
    let [x, y, height] = parts.map(Fixed::from_bits);
    Point { x, y, height }
}

/// Adds the cycles that `call` takes to `total`.
#[inline(always)]
fn timed<T>(total: &mut u32, call: impl FnOnce() -> T) -> T {
    let start = clock::cycles_used();
    let result = call();
    black_box(&result);
    *total += clock::cycles_used() - start;
    result
}

#[inline(never)]
fn shoot(
    screen: &mut Screen,
    world: &World,
    depth: &Depth,
    models: &[Model; 5],
    things: impl Iterator<Item = Record>,
) {
    let [mut making, mut posing, mut adding, mut drawing] = [0; 4];
    let start = clock::cycles_used();
    let mut scene: Scene = Scene::new(world, depth);
    black_box(&mut scene);
    making += clock::cycles_used() - start;
    for record in things {
        let [kind, x, y, height, a, b, c, d, e, f, g, flags] = record;
        let place = point([x, y, height]);
        let [yaw, pitch, roll, parts @ ..] = [b, c, d, e, f, g].map(|bits| Angle(bits as u16));
        let model = &models[a as usize % 5];
        let mut pose = Pose {
            place,
            yaw,
            pitch,
            roll,
            parts,
            shadow: flags & 1 != 0,
            in_front: flags & 4 != 0,
        };
        if flags & 2 != 0 {
            let standing = timed(&mut posing, || {
                Pose::standing(world, model, black_box(place.x), place.y, yaw)
            });
            pose = Pose { parts, shadow: pose.shadow, ..standing };
        }
        black_box(&mut pose);
        let scene = &mut scene;
        match kind {
            0 => timed(&mut adding, || black_box(scene).model(model, pose)),
            1 => timed(&mut adding, || black_box(scene).sprite(&RING, place, Fixed::from_bits(b))),
            2 => timed(&mut adding, || {
                black_box(scene).particle(place, Fixed::from_bits(b), a as u8)
            }),
            3 => timed(&mut adding, || black_box(scene).line(place, point([b, c, d]), a as u8)),
            _ => _ = timed(&mut adding, || black_box(scene).sees(place, Fixed::from_bits(b))),
        }
    }
    timed(&mut drawing, || scene.draw(screen));
    log!("{making} {posing} {adding} {drawing}");
}
