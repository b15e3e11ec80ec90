//! Draws the world in its data from one camera, which may move steadily.
//!
//! The boot parameter is the renderer's name and then numbers: fog (0 or 1), the deadline, the
//! camera's six parts, and optionally what each of them gains a picture.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Console, system};
use axel8_terrain::{Camera, Depth, Options, World, axel, free};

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
    let mut depth = Depth::new();
    loop {
        let [x, y, height, ..] = parts.map(Fixed::from_bits);
        let [.., yaw, pitch, roll] = parts.map(|part| Angle(part as u16));
        draw(screen, &world, &Camera { x, y, height, yaw, pitch, roll }, options, &mut depth);
        screen.present();
        parts = core::array::from_fn(|part| parts[part].wrapping_add(gains[part]));
    }
}
