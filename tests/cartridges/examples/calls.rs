//! Makes the kind of call that the boot parameter names, in every picture.
#![no_std]
#![no_main]

use axel8_sdk::{Console, Zone, system::Parameter};
use core::hint::black_box;

axel8_sdk::entry!(main);

fn main(Console { mut screen, .. }: Console) {
    let parameter = Parameter::read();
    for picture in 0u32.. {
        let result = match parameter.as_str() {
            "recursion" => fibonacci(black_box(10)),
            "tail" => ping(black_box(1000)),
            "pointers" => (0..9).map(|turn| black_box(STEPS)[turn % 3 / 2](picture)).sum(),
            "zones" => nest(black_box(3)),
            "unfinished" if picture == 3 => spin(),
            "fault" if picture == 3 => outer(black_box(picture)),
            "give-up" => give_up(), // Calls a function that never returns.
            "assert" => {
                assert_eq!(black_box(picture), 0);
                assert_eq!(black_box(picture), 1); // The assertion that fails.
                0
            }
            _ => 0,
        };
        screen.clear(result as u8 ^ picture as u8);
        screen.present();
    }
}

const STEPS: [fn(u32) -> u32; 2] = [double, square];

#[inline(never)]
fn double(value: u32) -> u32 {
    value.wrapping_mul(2)
}

#[inline(never)]
fn square(value: u32) -> u32 {
    value.wrapping_mul(value)
}

#[inline(never)]
fn fibonacci(n: u32) -> u32 {
    if n < 2 { n } else { black_box(fibonacci(n - 1)) + black_box(fibonacci(n - 2)) }
}

#[inline(never)]
fn ping(left: u32) -> u32 {
    if left == 0 { 1 } else { pong(left - 1) }
}

#[inline(never)]
fn pong(left: u32) -> u32 {
    if left == 0 { 2 } else { ping(left - 1) }
}

#[inline(never)]
fn nest(depth: u32) -> u32 {
    let _outer = Zone::enter(c"outer");
    if depth > 0 {
        return black_box(nest(depth - 1));
    }
    let _inner = Zone::enter(c"inner");
    fibonacci(black_box(5))
}

#[inline(never)]
fn spin() -> u32 {
    while black_box(true) {} // Never ends.
    0
}

#[inline(never)]
fn outer(index: u32) -> u32 {
    black_box(inlined(index)) + 1 // Calls the inlined function.
}

#[inline(always)]
fn inlined(index: u32) -> u32 {
    black_box([1, 2, 3])[index as usize] // Out of bounds.
}

#[inline(never)]
fn give_up() -> ! {
    panic!("no way back")
}
