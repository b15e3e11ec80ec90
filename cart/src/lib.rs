//! The built-in cartridge: a flying time trial, and a tour of the terrain renderers.
//!
//! The game is always in one `Scene`. For each picture the scene catches up with the frames that
//! have passed, says what the camera sees, and then draws on top of the terrain.
#![no_std]
#![forbid(unsafe_code)]

pub mod boot;
mod controls;
pub mod explore;
mod front;
mod model;
pub mod race;
mod save;
pub mod settings;
pub mod space;
pub mod tour;
mod ui;
pub mod view;
pub mod worlds;

axel8_sdk::assets!();

use axel8_sdk::input::{self, Pad};
use axel8_sdk::system::{self, Parameter};
use axel8_sdk::{Console, Screen, Zone, clock, log};
use axel8_terrain::Depth;
use boot::Boot;
use explore::Explore;
use front::Front;
use race::Race;
use view::{Painter, Shot};

/// The exit status after a bad boot parameter or bad data.
const REFUSED: u8 = 2;

#[allow(clippy::large_enum_variant, reason = "there is one scene, and no heap")]
enum Scene {
    Front(Front),
    Race(Race),
    Explore(Explore),
}

impl Scene {
    /// Runs for some frames, and gives the scene that follows if this one is over.
    fn update(&mut self, pad: Pad, frames: u32) -> Option<Self> {
        let _zone = Zone::enter(c"update");
        match self {
            Self::Front(front) => front.update(pad, frames),
            Self::Race(race) => race.update(pad, frames),
            Self::Explore(explore) => explore.update(pad, frames),
        }
    }

    fn shot(&self) -> Shot {
        match self {
            Self::Front(front) => front.shot(),
            Self::Race(race) => race.shot(),
            Self::Explore(explore) => explore.shot(),
        }
    }

    fn draw_over(&self, screen: &mut Screen, shot: &Shot, depth: &Depth) {
        match self {
            Self::Front(front) => front.draw(screen),
            Self::Race(race) => race.draw(screen, &shot.camera, depth),
            Self::Explore(explore) => explore.draw(screen, shot, depth),
        }
    }
}

/// Plays for ever.
pub fn run(Console { mut screen, .. }: Console) {
    let mut scene = first_scene();
    let mut painter = Painter::new();
    let mut last_frame = 0;
    loop {
        let frame = clock::frame();
        if let Some(next) = scene.update(input::pad(0), frame.wrapping_sub(last_frame)) {
            scene = next;
        }
        last_frame = frame;

        // A new rate holds from the next picture on, so a slower renderer waits for it while the
        // old picture is shown once more. Start-up may take as long as it likes.
        let shot = scene.shot();
        clock::set_rate(shot.settings.rate());
        if frame == 0 || clock::budget() >= shot.budget() {
            let depth = painter.paint(&mut screen, &shot);
            scene.draw_over(&mut screen, &shot, depth);
        }
        screen.present();
    }
}

fn first_scene() -> Scene {
    let refuse = |reason: core::fmt::Arguments| -> ! {
        log!("{reason}");
        system::exit(REFUSED)
    };
    if let Some(Err(error)) = worlds::supplied() {
        refuse(format_args!(
            "--data: {error}; expected a world (for a height map, use `axel8 fly`)"
        ));
    }
    match Boot::parse(Parameter::read().as_str(), worlds::supplied().is_some()) {
        Ok(Boot::Title) => Scene::Front(Front::title()),
        Ok(Boot::Race(course)) => Scene::Race(Race::new(course)),
        Ok(Boot::Explore(start)) => Scene::Explore(Explore::new(start)),
        Err(error) => refuse(format_args!("boot parameter: {error}")),
    }
}
