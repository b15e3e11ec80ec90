//! Draws the world in its data with one of the articles' renderers.
//!
//! The boot parameter is the renderer's name, then whole numbers: the camera's x, y and height as
//! the bits of a `Fixed`, its yaw and pitch as those of an `Angle`, fog, and the renderer's options.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Console, system};
use axel8_terrain::heightfield::View;
use axel8_terrain::{Camera, World, classic, heightfield, published};

axel8_sdk::entry!(main);

fn main(Console { mut screen, .. }: Console) {
    let world = World::parse(system::data()).expect("a world");
    let parameter = system::Parameter::read();
    let mut words = parameter.as_str().split(' ');
    let renderer = words.next();
    let [x, y, height, yaw, pitch, fog, first, second, third] =
        core::array::from_fn(|_| words.next().map_or(0, |word| word.parse().expect("a number")));
    let [x, y, height] = [x, y, height].map(Fixed::from_bits);
    let [yaw, pitch] = [yaw, pitch].map(|bits| Angle(bits as u16));
    let (camera, fog) = (Camera { x, y, height, yaw, pitch, roll: Angle::ZERO }, fog != 0);
    world.set_palette(&mut screen);
    screen.present();
    loop {
        match renderer {
            Some("classic") => {
                let colors = [classic::Colors::Map, classic::Colors::Altitude][first as usize];
                let (scale, horizon) = (second as u8, third as i8);
                let options = classic::Options { colors, scale, horizon, fog };
                classic::draw(&mut screen, &world, &camera, options);
            }
            Some("published") => {
                let options = published::Options { factor: Fixed::from_bits(first) };
                published::draw(&mut screen, &world, &camera, options);
            }
            _ => {
                let view = [View::Cone, View::Truncated, View::Stereo][first as usize];
                let options = heightfield::Options { view, smooth: second != 0, fog };
                heightfield::draw(&mut screen, &world, &camera, options);
            }
        }
        screen.present();
    }
}
