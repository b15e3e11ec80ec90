//! Draws the world in its data from one camera, which may move steadily.
//!
//! The boot parameter is the renderer's name and then numbers: fog (0 or 1), the deadline, the
//! camera's six parts, and optionally what each of them gains a picture. Two more put a
//! backdrop of the last colour behind the nearer terrain: its depth in cells, and 1 for a sprite.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Console, SCREEN_HEIGHT, Sprite, system};
use axel8_terrain::{Camera, Depth, Options, Point, UNITS_PER_CELL, World, axel, free};

axel8_sdk::entry!(main);

fn main(mut console: Console) {
    let screen = &mut console.screen;
    let world = World::parse(system::data()).expect("the data is a world");
    world.set_palette(screen);
    let parameter = system::Parameter::read();
    let mut words = parameter.as_str().split(' ');
    let draw = if words.next() == Some("free") { free::draw } else { axel::draw };
    let mut number = || words.next().map_or(0, |word| word.parse::<i32>().expect("a number"));
    let options = Options { fog: number() == 1, deadline: number() as u32 };
    let [mut parts, gains] = [(); 2].map(|()| [(); 6].map(|()| number()));
    let (backdrop, is_sprite) = (Fixed::from_int(number()), number() == 1);
    let mut depth = Depth::new();
    loop {
        let [x, y, height, ..] = parts.map(Fixed::from_bits);
        let [.., yaw, pitch, roll] = parts.map(|part| Angle(part as u16));
        let camera = Camera { x, y, height, yaw, pitch, roll };
        draw(screen, &world, &camera, options, &mut depth);
        if is_sprite {
            let [east, south, up] = camera.axes()[2].map(|part| part * backdrop);
            let middle = Point { x: x + east, y: y + south, height: height + up * UNITS_PER_CELL };
            depth.sprite(screen, middle, backdrop * 2, &Sprite::new(2, 2, &[u8::MAX; 4]));
        } else if backdrop > Fixed::ZERO {
            let layer = depth.layer_at(backdrop);
            (-1..=SCREEN_HEIGHT as i32).for_each(|y| layer.span(screen, y, -9..999, u8::MAX));
        }
        screen.present();
        parts = core::array::from_fn(|part| parts[part].wrapping_add(gains[part]));
    }
}
