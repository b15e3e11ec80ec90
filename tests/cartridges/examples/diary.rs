//! Keeps a diary in save memory, and writes each entry across the end of a frame.
//!
//! A press of A adds the pointer's column to it. Save memory is a count, the entries, and in its
//! last byte the count again, which is written a frame later. With `busy`, it writes all the time.
#![no_std]
#![no_main]

use axel8_sdk::{Buttons, Console, clock, input, log, save, system};
use core::hint::black_box;

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "Diary", save_id: "diary")"#);

const LAST_BYTE: usize = save::BYTES - 1;

fn byte_at(offset: usize) -> u8 {
    let mut byte = [0];
    save::read(offset, &mut byte);
    byte[0]
}

/// Wide divisions take many cycles, and little of the host's time.
fn outlast_the_frame() {
    while clock::cycles_used() < 1_000_100 {
        (0..50).for_each(|_| _ = black_box(black_box(i32::MAX) / black_box(i32::MAX)));
    }
}

fn main(Console { mut screen, .. }: Console) {
    let is_busy = system::Parameter::read().as_str() == "busy";
    log!("diary {} {}", byte_at(0), byte_at(LAST_BYTE));
    loop {
        if is_busy || input::pad(0).pressed(Buttons::A) {
            let count = byte_at(0).wrapping_add(1);
            save::write(usize::from(count) + 1, &[input::pointer().x as u8]);
            save::write(0, &[count]);
            outlast_the_frame();
            save::write(LAST_BYTE, &[count]);
        }
        screen.present();
    }
}
