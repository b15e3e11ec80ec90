//! The built-in cartridge: an air race, and a tour of the terrain renderers.
//!
//! Each layer uses only those below it:
//!
//! | Layer | Modules |
//! |---|---|
//! | what the player sees | `screens`, none of which knows another |
//! | what screens share | `ui`, `things`, `view`, [`boot`], [`save`] |
//! | the game, which also runs on a host | [`rules`], [`tour`], [`settings`] |
//! | where it happens | [`worlds`], [`renderer`], [`space`] |
#![no_std]
#![forbid(unsafe_code)]

pub mod boot;
pub mod renderer;
pub mod rules;
pub mod save;
mod screens;
pub mod settings;
pub mod space;
mod things;
pub mod tour;
mod ui;
mod view;
pub mod worlds;

axel8_sdk::assets!();

use axel8_sdk::system::{self, Parameter};
use axel8_sdk::{Console, clock, log};
use boot::Boot;
use screens::Current;
use ui::Controls;
use view::Painter;

/// The exit status after a bad boot parameter or bad data.
const REFUSED: u8 = 2;

/// Plays for ever.
pub fn run(Console { mut screen, .. }: Console) {
    save::upgrade();
    let mut current = Current::new(read_boot());
    let mut painter = Painter::new();
    let mut controls = Controls::new();
    let mut last_frame = 0;
    loop {
        let frame = clock::frame();
        controls.read();
        current.update(&controls, frame.wrapping_sub(last_frame));
        last_frame = frame;

        // A new rate holds from the next picture on, so a slower renderer waits for it while the
        // old picture is shown once more. Start-up may take as long as it likes.
        let rate = current.rate();
        clock::set_rate(rate);
        if frame == 0 || clock::budget() >= view::cycles_at(rate) {
            current.draw(&mut screen, &mut painter);
        }
        screen.present();
    }
}

#[inline(never)]
fn read_boot() -> Boot {
    let refuse = |reason: core::fmt::Arguments| -> ! {
        log!("{reason}");
        system::exit(REFUSED)
    };
    if let Some(Err(error)) = worlds::supplied() {
        refuse(format_args!(
            "--data: {error}; expected a world (for a height map, use `axel8 fly`)"
        ));
    }
    Boot::parse(Parameter::read().as_str(), worlds::supplied().is_some())
        .unwrap_or_else(|error| refuse(format_args!("boot parameter: {error}")))
}
