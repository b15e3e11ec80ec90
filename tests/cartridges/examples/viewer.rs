//! Draws the world in its data from one camera, which may move steadily.
//!
//! The boot parameter is a renderer's name, and then any of these, each with its whole numbers:
//!
//! | Key | Numbers |
//! |---|---|
//! | `camera`, `gain` | the bits of the camera's six parts, and what each gains a picture |
//! | `fog`, `deadline`, `detail`, `distance` | one each |
//! | `viewport`, `second` | a rectangle; the second view looks the other way |
//! | `work` | cycles to spend before the terrain, and after it |
//! | `backdrop` | a sheet of the last colour: its depth in cells, and 0 for spans, 1 a sprite, 2 boxes |
//! | `crater`, `mound`, `scorch` | a row of edits: x, y, radius, height, how many, and the step in x and y |
//!
//! Each picture's detail is left in the red of the first palette entry.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Console, SCREEN_HEIGHT, Screen, Sprite, clock, system};
use axel8_terrain::{Camera, Cover, Depth, Edit, Options, Point, UNITS_PER_CELL, Viewport, World};
use axel8_terrain::{axel, classic, free};

axel8_sdk::entry!(main);

fn main(Console { mut screen, .. }: Console) {
    let screen = &mut screen;
    let world = World::parse(system::data()).expect("the data is a world").editable();
    world.set_palette(screen);
    let parameter = system::Parameter::read();
    let text = parameter.as_str();
    let draw = match text.split(' ').next() {
        Some("free") => free::draw,
        Some("classic") => draw_classic,
        _ => axel::draw,
    };
    make_edits(&world, text);
    let mut parts: [i32; 6] = numbers(text, "camera").unwrap_or_default();
    let gains: [i32; 6] = numbers(text, "gain").unwrap_or_default();
    let [before, after] = numbers(text, "work").unwrap_or_default();
    let backdrop = numbers(text, "backdrop");
    let options = Options {
        fog: numbers(text, "fog") == Some([1]),
        deadline: numbers(text, "deadline").map_or(Options::AUTOMATIC, |[cycles]| cycles as u32),
    };
    let view = |[x, y, width, height]: [i32; 4]| {
        let mut depth = Depth::new();
        depth.set_viewport(Viewport::new(x, y, width, height));
        depth.set_detail(numbers(text, "detail").map(|[level]| level as u8));
        numbers(text, "distance").into_iter().for_each(|[cells]| depth.set_distance(cells));
        depth
    };
    let mut depth = view(numbers(text, "viewport").unwrap_or([0, 0, 160, 120]));
    let mut second = numbers(text, "second").map(view);
    screen.present();
    loop {
        let [x, y, height, ..] = parts.map(Fixed::from_bits);
        let [.., yaw, pitch, roll] = parts.map(|part| Angle(part as u16));
        let camera = Camera { x, y, height, yaw, pitch, roll };
        spend(before);
        if let Some(second) = &mut second {
            let halfway = Options { deadline: options.deadline / 2, ..options };
            let first = if options.deadline == Options::AUTOMATIC { options } else { halfway };
            draw(screen, &world, &camera, first, &mut depth);
            draw(screen, &world, &Camera { yaw: yaw + Angle::HALF, ..camera }, options, second);
        } else {
            draw(screen, &world, &camera, options, &mut depth);
        }
        if let Some([cells, kind]) = backdrop {
            draw_backdrop(screen, &camera, &depth, Fixed::from_int(cells), kind);
        }
        spend(after);
        screen.palette_mut()[0].red = depth.detail();
        screen.present();
        parts = core::array::from_fn(|part| parts[part].wrapping_add(gains[part]));
    }
}

/// The numbers after the first `key=`.
fn numbers<const N: usize>(text: &str, key: &str) -> Option<[i32; N]> {
    let list = text.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))?;
    let mut list = list.split(',').map(|number| number.parse().expect("a number"));
    Some(core::array::from_fn(|_| list.next().expect("enough numbers")))
}

fn make_edits(world: &World, text: &str) {
    for word in text.split(' ') {
        let (key, make): (_, fn(_, _, _, _) -> Edit) = match word.split_once('=') {
            Some((key @ "crater", _)) => (key, Edit::crater),
            Some((key @ "mound", _)) => (key, Edit::mound),
            Some((key @ "scorch", _)) => (key, |x, y, radius, _| Edit::scorch(x, y, radius)),
            _ => continue,
        };
        let [x, y, radius, height, count, east, south] =
            numbers(word, key).expect("it has the key");
        for index in 0..count {
            let [x, y] = [x + index * east, y + index * south].map(Fixed::from_int);
            world.edit(make(x, y, radius, height));
        }
    }
}

fn draw_classic(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    let options = classic::Options { fog: options.fog, ..classic::Options::default() };
    classic::draw_with_depth(screen, world, camera, options, depth);
}

fn spend(cycles: i32) {
    let until = clock::cycles_used() + cycles as u32;
    while clock::cycles_used() < until {}
}

fn draw_backdrop(screen: &mut Screen, camera: &Camera, depth: &Depth, cells: Fixed, kind: i32) {
    let layer = depth.layer_at(cells);
    match kind {
        0 => (-1..=SCREEN_HEIGHT as i32).for_each(|y| layer.span(screen, y, -9..999, u8::MAX)),
        1 => {
            let [east, south, up] = camera.axes()[2].map(|part| part * cells);
            let height = camera.height + up * UNITS_PER_CELL;
            let middle = Point { x: camera.x + east, y: camera.y + south, height };
            depth.sprite(screen, middle, cells * 2, &Sprite::new(2, 2, &[u8::MAX; 4]));
        }
        _ => {
            for (x, y) in (0..160).map(|index| (index % 16 * 10, index / 16 * 12)) {
                match layer.cover(x..x + 10, y..y + 12) {
                    Cover::Shown => screen.fill_rect(x, y, 10, 12, u8::MAX),
                    Cover::Hidden => {}
                    Cover::Partly => {
                        (y..y + 12).for_each(|y| layer.span(screen, y, x..x + 10, u8::MAX));
                    }
                }
            }
        }
    }
}
