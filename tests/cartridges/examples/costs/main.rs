//! Logs `FILE::FUNCTION CYCLES` for each cost that the SDK's documentation states, in the order in
//! which that function's documentation states them.
#![no_std]
#![no_main]

extern crate alloc;

mod drawing;
mod math;
mod measure;
mod scene;
mod sound;

use axel8_sdk::system::{self, Parameter};
use axel8_sdk::{Buttons, Console, Zone, clock, input, log, save};
use core::hint::black_box;
use measure::measure;

axel8_sdk::entry!(main);
axel8_sdk::heap!(1024);

fn main(Console { mut screen, .. }: Console) {
    drawing::run(black_box(&mut screen));
    scene::run(black_box(&mut screen));
    math::run();
    devices();
    storage();
    sound::run(&mut screen);
}

fn devices() {
    measure("clock::set_rate", clock::Rate::Sixty, clock::set_rate);
    measure("clock::frame", (), |()| clock::frame());
    measure("clock::budget", (), |()| clock::budget());
    measure("clock::cycles_used", (), |()| clock::cycles_used());
    measure("clock::cycles_left", (), |()| clock::cycles_left());
    measure("clock::last_picture_cycles", (), |()| clock::last_picture_cycles());
    measure("clock::frames_late", (), |()| clock::frames_late());

    let pad = &measure("input::pad", 0, input::pad);
    measure("input::held", pad, |pad| pad.held(Buttons::A));
    measure("input::pressed", pad, |pad| pad.pressed(Buttons::A));
    measure("input::released", pad, |pad| pad.released(Buttons::A));
    measure("input::axis", pad, |pad| pad.axis(Buttons::LEFT, Buttons::RIGHT));
    measure("input::device", 0, input::device);
    measure("input::label", (0, Buttons::A), |(pad, button)| input::label(pad, button));
    measure("input::pointer", (), |()| input::pointer());

    let parameter = measure("system::read", (), |()| Parameter::read());
    measure("system::as_str", &parameter, Parameter::as_str);
    measure("system::data", (), |()| system::data());
    measure("zone::enter", (), |()| drop(Zone::enter(c"zone")));
    measure("log::log", (), |()| log!("# abcdefgh"));
    measure("log::log", 1234, |number| log!("# abc {number}"));
}

fn storage() {
    measure("save::set", (3, 1200), |(slot, value)| save::set(slot, value));
    measure("save::get", 3, save::get);
    let bytes = &mut [7; 64];
    measure("save::write", (16, &bytes[..]), |(at, bytes)| save::write(at, bytes));
    measure("save::read", 16, |at| save::read(at, bytes));
    measure("save::write_record", (16, &bytes[..]), |(at, bytes)| save::write_record(at, bytes));
    measure("save::read_record", 16, save::read_record::<64>).unwrap();

    let make_and_drop = |value: u32| drop(black_box(alloc::boxed::Box::new(value)));
    make_and_drop(0);
    measure("heap::heap", 5, make_and_drop);
}
