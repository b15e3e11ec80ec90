//! Exercises what the boot parameter names: outside crates, the heap, or the memory functions.
#![no_std]
#![no_main]

extern crate alloc;

use alloc::{collections::BTreeMap, format, vec, vec::Vec};
use axel8_sdk::{Console, Indexed, Screen, log, save, system::Parameter};
use core::fmt::Write;
use core::hint::black_box;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};

axel8_sdk::entry!(main);
axel8_sdk::heap!(4096);

fn main(Console { mut screen, .. }: Console) {
    match Parameter::read().as_str() {
        "crates" => crates(),
        "graphics" => graphics(&mut screen),
        "heap" => heap(),
        "full-heap" => drop(black_box(vec![1u8; 4097])),
        "memory" => memory(),
        "save" => {
            log!("{} {:?}", save::get(255), save::read_record::<3>(8));
            save::set(255, save::get(255) - 2);
            save::write_record(8, b"abc");
        }
        other => panic!("no such part: {other}"),
    }
}

fn crates() {
    let mut text = heapless::String::<32>::new();
    let numbers: heapless::Vec<i32, 4> = (1..black_box(4)).collect();
    write!(text, "{numbers:?}").unwrap();
    let number = fixed::types::I16F16::from_num(black_box(7)) / 4;
    let (sine, root) = (libm::sinf(black_box(1.0)), libm::sqrt(black_box(2.0)));
    log!("{text} {} {sine:.5} {root:.12}", number * number);
}

fn graphics(screen: &mut Screen) {
    screen.set_camera(-10, -20);
    screen.set_clip(0, 0, 100, 100);
    let Ok(()) = DrawTarget::clear(screen, Indexed(1));
    let wide = Rectangle::new(Point::new(i32::MIN, 0), Size::new((1 << 31) + 5, 2));
    let Ok(()) = screen.fill_solid(&wide, Indexed(2));
    let pen = PrimitiveStyle::with_stroke(Indexed(3), 1);
    let Ok(()) = Circle::new(Point::new(30, 30), 3).into_styled(pen).draw(screen);
    screen.present();
    screen.present();
}

/// Allocates many times the heap's size, a little at a time.
fn heap() {
    let mut total = 0;
    for round in 0..black_box(200) {
        let squares: Vec<u32> = (0..round).map(|number| number * number).collect();
        let names: BTreeMap<_, _> = (0..20).map(|number| (format!("{number}"), number)).collect();
        total += squares.iter().sum::<u32>() + names["17"];
    }
    log!("{total}");
}

/// Checks `memset`, `memcpy` and `memmove` byte by byte, at each length and alignment.
fn memory() {
    let mut checked = 0;
    let original: [u8; 320] = core::array::from_fn(|index| (index % 251) as u8);
    for length in 0..300 {
        for (from, to) in [(0, 0), (1, 2), (6, 3), (7, 8), (8, 7), (4, 17), (19, 1)] {
            let (from, to, length) = black_box((from, to, length));
            let (mut filled, mut copied, mut moved) = (original, original, original);
            filled[to..to + length].fill(black_box(0xFE));
            copied[to..to + length].copy_from_slice(&original[from..from + length]);
            moved.copy_within(from..from + length, to);
            for index in 0..original.len() {
                let inside = (to..to + length).contains(&index);
                let source = (if inside { index + from - to } else { index } % 251) as u8;
                assert_eq!(filled[index], if inside { 0xFE } else { source });
                assert_eq!((copied[index], moved[index]), (source, source));
            }
            checked += 1;
        }
    }
    log!("{checked}");
}
