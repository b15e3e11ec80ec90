//! Shows, logs and remembers what the player does, for the tests of the window and of saves.
//!
//! Its picture is a chequerboard whose colours change while a button is held, with a number that
//! every input changes. A adds a point to the saved score, X plays a note, and Y panics.
#![no_std]
#![no_main]

use axel8_sdk::input::{self, PADS};
use axel8_sdk::sound::{Channel, Instrument, Pitch, Wave};
use axel8_sdk::{Buttons, Console, Rgb, SCREEN_WIDTH, Zone, clock, log, save, system};

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "Play\u{1b}ground", save_id: "../../Playground")"#);

const COLORS: [u32; 5] = [0x2040C0, 0x40A0E0, 0xC02020, 0xF0A020, 0xFFFFFF];
static TONE: Instrument = Instrument::new(Wave::Triangle);
static NOTE: Instrument = Instrument::new(Wave::Pulse);

fn main(Console { mut screen, .. }: Console) {
    let parameter = system::Parameter::read();
    let wants = |word| parameter.as_str().split(' ').any(|given| given == word);
    screen.set_palette(&COLORS.map(Rgb::hex));
    let mut channel = Channel::reserve().expect("no channel is in use");
    if wants("tone") {
        channel.hold(&TONE, Pitch::from_hertz(440));
    }
    let mut score = save::get(0);
    log!("score {score}");
    let (mut held, mut pointer, mut trail) = ([Buttons::empty(); PADS], (0, 0, 0), 0u32);
    loop {
        let logic = Zone::enter(c"logic");
        for (index, held) in held.iter_mut().enumerate() {
            let now = input::pad(index).held;
            trail = trail.wrapping_mul(31).wrapping_add(now.bits().into());
            if core::mem::replace(held, now) != now {
                log!("pad {index} holds {}", now.bits());
            }
        }
        let input::Pointer { x, y, buttons } = input::pointer();
        let now = (x, y, buttons.held.bits());
        trail ^= (x + y) as u32;
        if core::mem::replace(&mut pointer, now) != now {
            log!("pointer {now:?}");
        }
        let pad = input::pad(0);
        if pad.pressed(Buttons::A) || wants("scoring") {
            score += 1;
            save::set(0, score);
            log!("score {score}");
        }
        if pad.pressed(Buttons::X) {
            channel.play(&NOTE, Pitch::from_hertz(200 + trail % 500), 40);
        }
        assert!(!pad.pressed(Buttons::Y), "the player asked for it");
        if wants("count") {
            log!("frame {}", clock::frame());
        }
        while wants("late") && clock::cycles_used() < 2_500_000 {}
        while wants("flood") && clock::cycles_used() < 700_000 {
            log!("\x1b[2J more and more and more and more and more and more and more and more");
        }
        drop(logic);

        let _drawing = Zone::enter(c"drawing");
        let first = if held[0].is_empty() { 0 } else { 2 };
        let row: [u8; SCREEN_WIDTH + 1] = core::array::from_fn(|x| first + x as u8 % 2);
        for (y, pixels) in screen.pixels_mut().iter_mut().enumerate() {
            pixels.copy_from_slice(&row[y % 2..][..SCREEN_WIDTH]);
        }
        if !wants("plain") {
            screen.number(40, 40, trail as i32, 4);
        }
        screen.present();
    }
}
