//! What the emulator draws over the picture. It costs the cartridge nothing, and captures omit it.

mod canvas;
mod graph;
mod help;
mod toasts;

pub use toasts::Toasts;

use super::bindings::Control;
use super::console::{Console, Motion};
use axel8_machine::{Display, Status};
use canvas::{Canvas, GOLD, HEIGHT, LINE, WHITE};

impl Console {
    /// The cartridge's picture, or the crash screen.
    pub(super) fn picture(&self) -> Display {
        match self.play.machine().status() {
            Status::Faulted(fault) => fault.crash_screen(),
            _ => self.play.machine().display().clone(),
        }
    }

    /// Fills `rgba`, which has the size of the screen.
    pub fn draw(&self, rgba: &mut [u8]) {
        let mut canvas = Canvas::new(rgba, &self.picture());
        if self.shows_help {
            return help::draw(&mut canvas, &self.controls.keys);
        }
        let mut bottom = HEIGHT;
        if self.shows_graph {
            bottom = graph::draw(&mut canvas, &self.meter, self.play.machine());
        }
        if let Some(state) = self.state_in_words() {
            canvas.label(2, &state, GOLD);
        } else if !self.play.is_running() {
            let [rewind, reset] =
                [Control::Rewind, Control::Reset].map(|it| self.controls.keys.hint(it));
            let hint = format!("{rewind} rewinds, {reset} resets");
            bottom -= LINE + 1;
            canvas.label(bottom, &hint, WHITE);
        }
        self.toasts.draw(&mut canvas, bottom);
    }

    fn state_in_words(&self) -> Option<String> {
        let machine = self.play.machine();
        Some(match (self.motion(), machine.status()) {
            (Motion::Back, _) => format!("<< Rewind: {} s left", self.history.seconds()),
            (Motion::Fast, _) => ">> Fast-forward".into(),
            (_, Status::Exited(status)) => format!("Exited with status {status}"),
            (_, Status::Faulted(_)) => return None,
            _ if self.paused => format!("Paused at frame {}", machine.frames()),
            _ if self.is_paused() => "Paused: click to go on".into(),
            _ if self.play.is_held() => "Held by the debugger".into(),
            _ => return None,
        })
    }
}
