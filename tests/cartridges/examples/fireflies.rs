//! The slow cartridge of `docs/profiling.md`. The boot parameter says how many of its cures to use.
#![no_std]
#![no_main]

use axel8_sdk::{Console, Rgb, SCREEN_WIDTH, Screen, Zone, math::Random, system::Parameter};

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "Fireflies")"#);

/// How far a firefly's light reaches, in pixels.
const REACH: i32 = 12;

struct Firefly {
    x: i32,
    y: i32,
    speed: i32,
}

fn main(Console { mut screen, .. }: Console) {
    let cures: u8 = Parameter::read().as_str().parse().unwrap_or(0);
    for (color, level) in screen.palette_mut().iter_mut().zip(0..=u8::MAX) {
        *color = Rgb::hex(0x080C24).mix(Rgb::hex(0xF0FF90), level);
    }
    let mut random = Random::new(1);
    let mut swarm: [Firefly; 40] = core::array::from_fn(|_| Firefly {
        x: random.range(-80..160),
        y: random.range(REACH..120 - REACH),
        speed: random.range(1..3),
    });
    loop {
        screen.clear(0);
        fly(&mut swarm);
        match cures {
            0 => draw(&mut screen, &swarm, glow),
            1 => draw(&mut screen, &swarm, integer_glow),
            _ => draw(&mut screen, &swarm, |squared| GLOW[squared as usize]),
        }
        screen.present();
    }
}

fn fly(swarm: &mut [Firefly]) {
    let _zone = Zone::enter(c"fly");
    for firefly in swarm {
        firefly.x = (firefly.x + firefly.speed + 80) % 240 - 80;
    }
}

fn draw(screen: &mut Screen, swarm: &[Firefly], glow: impl Fn(i32) -> u8) {
    let _zone = Zone::enter(c"draw");
    let pixels = screen.pixels_mut().as_flattened_mut();
    for &Firefly { x, y, .. } in swarm {
        for row in y - REACH..=y + REACH {
            for column in (x - REACH).max(0)..(x + REACH + 1).min(SCREEN_WIDTH as i32) {
                let squared = (column - x) * (column - x) + (row - y) * (row - y);
                let pixel = &mut pixels[row as usize * SCREEN_WIDTH + column as usize];
                *pixel = pixel.saturating_add(glow(squared));
            }
        }
    }
}

/// The light at a distance whose square is given.
fn glow(squared: i32) -> u8 {
    (2400.0 / (squared as f32 + 8.0) - 16.0) as u8
}

const fn integer_glow(squared: i32) -> u8 {
    let light = 2400 / (squared + 8) - 16;
    (if light > 255 {
        255
    } else if light < 0 {
        0
    } else {
        light
    }) as u8
}

static GLOW: [u8; (2 * REACH * REACH + 1) as usize] = {
    let mut table = [0; _];
    let mut squared = 0;
    while squared < table.len() {
        table[squared] = integer_glow(squared as i32);
        squared += 1;
    }
    table
};
