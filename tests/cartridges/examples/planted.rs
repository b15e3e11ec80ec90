//! Draws stripes, and on one picture in 100 pays for float divisions in an inlined helper.
#![no_std]
#![no_main]

use axel8_sdk::{Console, Rgb, Screen, Zone};
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "</title><script>alert(1)</script> & {{data}}")"#);

static SCORE: AtomicU32 = AtomicU32::new(0);

fn main(Console { mut screen, .. }: Console) {
    screen.palette_mut()[1] = Rgb::new(255, 128, 0);
    for picture in 0u32.. {
        draw(&mut screen, picture);
        if picture % 100 == 57 {
            let _zone = Zone::enter(c"<img src=x onerror=alert(2)>");
            for mass in 1..4000 {
                black_box(acceleration(black_box(9.5), f32::from_bits(0x4000_0000 + mass)));
            }
        }
        award(picture + 7);
        screen.present();
    }
}

#[inline(always)]
fn acceleration(force: f32, mass: f32) -> f32 {
    force / mass // The planted cost.
}

#[inline(never)]
fn draw(screen: &mut Screen, picture: u32) {
    let _zone = Zone::enter(c"draw");
    screen.clear(0);
    screen.text(picture as i32 % 100, 50, "STRIPES", 1);
}

#[inline(never)]
#[cfg_attr(target_os = "none", unsafe(export_name = "</script><b>award</b>"))]
#[allow(unsafe_code, reason = "no other symbol has this name")]
fn award(points: u32) {
    SCORE.store(SCORE.load(Relaxed) + points, Relaxed); // A line to stop at.
}
