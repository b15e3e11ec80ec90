//! Gunship: fly low up the valley and destroy its four radar stations. Hills are cover.
//!
//! `axel8 run --input mission.ron` shows a win.
#![no_std]
#![no_main]

mod cockpit;
mod enemy;
mod helicopter;
mod mission;
mod space;
#[cfg(test)]
mod tests;
mod view;

use axel8_sdk::sound::{self, Channel, Pitch};
use axel8_sdk::{Buttons, Console, input, log};
use axel8_terrain::{Depth, World};
use mission::{Mission, Phase};

axel8_sdk::entry!(main);
axel8_sdk::assets!();

/// Pictures from one beat of the rotor to the next.
const ROTOR_BEAT: u32 = 7;

fn main(Console { mut screen, .. }: Console) {
    let world = valley();
    world.set_palette(&mut screen);
    screen.set_palette(&assets::PALETTE);
    let mut depth = Depth::new();
    let mut rotor = Channel::reserve().expect("no channel is taken yet");
    let mut mission = Mission::new(world);
    loop {
        let pad = input::pad(0);
        let before = mission.phase;
        if before != Phase::Flying && pad.pressed(Buttons::START) {
            mission.start();
        }
        mission.update(pad);
        match mission.phase {
            Phase::Flying if mission.age.is_multiple_of(ROTOR_BEAT) => {
                rotor.play(&assets::ROTOR, Pitch::from_midi(52), 5);
            }
            Phase::Won if before == Phase::Flying => {
                log!("won in {} seconds", mission.age / 60);
                sound::play_music(&assets::VICTORY);
            }
            Phase::Lost if before == Phase::Flying => sound::play_music(&assets::DEFEAT),
            _ => {}
        }
        view::draw(&mut screen, &mission, &mut depth);
        cockpit::draw(&mut screen, &mission, &depth);
        screen.present();
    }
}

fn valley() -> World {
    World::parse(assets::VALLEY).expect("the build made a world").editable()
}
