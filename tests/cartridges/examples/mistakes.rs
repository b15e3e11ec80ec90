//! Makes the mistake that the boot parameter names.
#![no_std]
#![no_main]

use axel8_sdk::{Console, clock, log, system::Parameter};
use core::hint::black_box;
use core::sync::atomic::AtomicU8;

axel8_sdk::entry!(main);

/// Statics that an overflowing stack must not reach.
static CANARY: [AtomicU8; 64] = [const { AtomicU8::new(0xC5) }; 64];

fn main(Console { mut screen, .. }: Console) {
    black_box(&CANARY);
    screen.present();
    match Parameter::read().as_str() {
        "recursion" => log!("{}", recurse(0)),
        "large-local" => large_local(),
        "panic" => panic!("the answer is {}", black_box(42)),
        "endless-loop" => loop {
            black_box(());
        },
        "late" => loop {
            log!("frame {} late {}", clock::frame(), clock::frames_late());
            while clock::cycles_used() < 1_500_000 {}
            screen.present();
        },
        "escapes" => loop {
            log!("\x1b]0;title\x07\x1b[2J");
        },
        other => log!("no such mistake: {other}"),
    }
}

fn recurse(depth: u32) -> u32 {
    if black_box(false) { 0 } else { recurse(depth + 1) ^ *black_box(&depth) }
}

#[inline(never)]
fn large_local() {
    black_box(&mut [1u8; 60_000]);
}
