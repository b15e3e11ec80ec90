//! `axel8`: plays, builds and profiles cartridges.

mod cartridges;
mod commands;
mod debug;
mod export;
mod headless;
mod options;
mod project;
mod workbench;

use axel8_desktop::{capture, system, terminal};
use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = match export::program::own_game() {
        Some(game) => {
            system::join_terminal();
            game.and_then(|(file, parameter)| commands::game::play(file, parameter))
        }
        None => commands::execute(),
    };
    outcome.unwrap_or_else(|error| {
        let message = format!("{error:#}");
        terminal::report(&message);
        system::show_failure("AXEL-8", &message);
        ExitCode::FAILURE
    })
}
