//! The smallest cartridge.
#![no_std]
#![no_main]

use axel8_sdk::{Console, Rgb};

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "Hello")"#);

fn main(Console { mut screen, .. }: Console) {
    screen.palette_mut()[1] = Rgb::new(255, 255, 255);
    loop {
        screen.clear(0);
        screen.text(54, 57, "Hello, AXEL-8", 1);
        screen.present();
    }
}
