//! Logs what survived from the cartridge before it, and then that it is still running.
#![no_std]
#![no_main]

use axel8_sdk::{Console, clock, log, save};

axel8_sdk::entry!(main);

fn main(Console { mut screen, .. }: Console) {
    save::set(0, save::get(0) + 1);
    let ram = core::mem::replace(&mut screen.pixels_mut()[0][0], 9);
    log!("boot 0, RAM {ram}, boots {}", save::get(0));
    loop {
        screen.present();
        if clock::frame().is_multiple_of(2000) {
            log!("running");
        }
    }
}
