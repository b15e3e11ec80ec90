//! A whirlpool that is drawn once. All its motion is in the palette, so a picture costs a small
//! part of the budget. Left and right change its speed, and A its colours.
#![no_std]
#![no_main]

use axel8_sdk::math::{Fixed, Vec2};
use axel8_sdk::{Buttons, Console, Rgb, Screen, input};

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "Whirlpool")"#);

/// Each scheme is a loop of four colours.
const SCHEMES: [[u32; 4]; 3] = [
    [0x0b1035, 0x1a6fa8, 0xc8fff4, 0x27307a],
    [0x2a0720, 0xd1302f, 0xffe08a, 0x8a1c5c],
    [0x06201b, 0x2f9e44, 0xf3ffb0, 0x5b2a86],
];

fn main(Console { mut screen, .. }: Console) {
    draw_whirlpool(&mut screen);
    let mut scheme = 0;
    let mut phase = 0u8;
    let mut speed = 2;
    let mut brightness = 0u8;
    loop {
        let pad = input::pad(0);
        if pad.pressed(Buttons::LEFT | Buttons::RIGHT) {
            speed = (speed + pad.axis(Buttons::LEFT, Buttons::RIGHT) as i8).clamp(-6, 6);
        }
        if pad.pressed(Buttons::A) {
            scheme = (scheme + 1) % SCHEMES.len();
            brightness = 0;
        }
        phase = phase.wrapping_add_signed(speed);
        brightness = brightness.saturating_add(8);

        let stops = SCHEMES[scheme].map(|stop| Rgb::BLACK.mix(Rgb::hex(stop), brightness));
        for (index, color) in (0..=255u8).zip(screen.palette_mut()) {
            // The top two bits choose a stop, and the rest say how far it is to the next.
            let place = index.wrapping_add(phase);
            let stop = usize::from(place >> 6);
            *color = stops[stop].mix(stops[(stop + 1) % 4], place << 2);
        }
        screen.present();
    }
}

/// Gives each pixel its place along a rippled spiral, where 256 is a whole turn of the colours.
fn draw_whirlpool(screen: &mut Screen) {
    for (y, row) in (-60..).zip(screen.pixels_mut()) {
        for (x, pixel) in (-80..).zip(row) {
            let offset = Vec2::from_ints(x, y);
            let angle = offset.angle();
            let depth = offset.length().sqrt();
            let ripple = (angle * 7).sin() * depth * 2;
            let turns = Fixed::from_ratio((angle * 3).degrees(), 360);
            *pixel = (turns * 256 + depth * 80 + ripple).floor() as u8;
        }
    }
}
