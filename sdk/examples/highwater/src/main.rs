//! Highwater: a frog climbs an endless tower as it floods. Left and right walk, and A jumps.
#![no_std]
#![no_main]

mod climb;
mod frog;
#[cfg(test)]
mod tests;
mod tower;

use axel8_sdk::{Buttons, Console, Rgb, Screen, TextStyle, input, save, sound};
use climb::Climb;

axel8_sdk::entry!(main);
axel8_sdk::assets!();

/// The slot of save memory that holds the high score.
const BEST: u8 = 0;

const PLAIN: TextStyle = TextStyle::new(assets::WHITE).outline(assets::INK);
const GOLDEN: TextStyle = TextStyle::new(assets::GOLD).outline(assets::INK);

fn main(Console { mut screen, .. }: Console) {
    screen.set_palette(&assets::PALETTE);
    show_notice(&mut screen, &Climb::new(), "HIGHWATER");
    loop {
        let climb = play(&mut screen);
        let is_record = climb.score() > save::get(BEST);
        if is_record {
            save::set(BEST, climb.score());
        }
        show_notice(&mut screen, &climb, if is_record { "NEW RECORD" } else { "SPLASH" });
    }
}

/// Plays until the water wins.
fn play(screen: &mut Screen) -> Climb {
    let mut climb = Climb::new();
    sound::play_music(&assets::THEME);
    while !climb.is_over() {
        climb.update(input::pad(0));
        draw(screen, &climb);
        screen.present();
    }
    sound::stop_music();
    sound::play(&assets::SPLASH);
    // The flash also keeps a last desperate jump from starting the next game.
    for amount in (0..=200).rev().step_by(5) {
        screen.fade(&assets::PALETTE, Rgb::WHITE, amount);
        screen.present();
    }
    climb
}

/// Shows a heading over the tower, until the player is ready.
fn show_notice(screen: &mut Screen, climb: &Climb, heading: &str) {
    loop {
        draw(screen, climb);
        screen.fill_rect(0, 28, 160, 38, assets::INK);
        screen.text_with(80, 35, heading, GOLDEN.font(&assets::BOLD).scale(2).centered());
        screen.text_with(80, 56, "PRESS A TO JUMP", PLAIN.centered());
        screen.present();
        if input::pad(0).pressed(Buttons::A | Buttons::START) {
            return;
        }
    }
}

fn draw(screen: &mut Screen, climb: &Climb) {
    climb.draw(screen);
    screen.text_with(3, 3, climb.score(), PLAIN.font(&assets::BOLD));
    screen.text_with(157, 3, format_args!("BEST {}", save::get(BEST)), GOLDEN.right_aligned());
}
