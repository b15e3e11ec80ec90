//! The menu that stops a race.

use crate::assets::WHITE;
use crate::save::Switch;
use crate::ui::{self, Choice, Controls, Menu};
use axel8_sdk::Screen;

/// The most that drawing it costs.
pub const CYCLES: u32 = 35_000;

/// How the pause ends.
pub enum Request {
    Resume,
    Restart,
    Quit,
}

pub struct Pause {
    menu: Menu,
    /// The pitch of whoever paused, and the horizon.
    switches: [Switch; 2],
}

impl Pause {
    pub fn new(player: usize) -> Self {
        Self {
            menu: Menu::centered(38, 80, 5),
            switches: [Switch::Inverted(player), Switch::LevelHorizon],
        }
    }

    pub fn update(&mut self, controls: &Controls) -> Option<Request> {
        match (self.menu.update(controls)?, self.menu.row) {
            (Choice::Picked, 0) | (Choice::Left, _) => return Some(Request::Resume),
            (Choice::Picked, 1) => return Some(Request::Restart),
            (Choice::Picked | Choice::Adjusted(_), row @ (2 | 3)) => {
                self.switches[row - 2].toggle()
            }
            (Choice::Picked, _) => return Some(Request::Quit),
            (Choice::Moved | Choice::Adjusted(_), _) => {}
        }
        None
    }

    pub fn draw(&self, screen: &mut Screen) {
        let [pitch, horizon] = self.switches.map(Switch::label);
        ui::headline(screen, 22, "PAUSED", WHITE);
        self.menu.draw(screen, &[&"Resume", &"Restart", &pitch, &horizon, &"Quit"]);
    }
}
