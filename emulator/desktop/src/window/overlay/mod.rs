//! What the emulator draws over the picture. It costs the cartridge nothing, and captures omit it.

mod canvas;
mod graph;
mod help;
mod toasts;

pub use toasts::Toasts;

use super::app::App;
use axel8_play::console::Control;
use canvas::{Canvas, GOLD, HEIGHT, LINE, WHITE};

impl App {
    /// Fills `rgba`, which has the size of the screen.
    pub fn draw(&self, rgba: &mut [u8]) {
        let console = &self.console;
        let keys = console.controls.keys();
        let mut canvas = Canvas::new(rgba, &console.play.picture());
        if console.shows_help {
            return help::draw(&mut canvas, keys);
        }
        let mut bottom = HEIGHT;
        if self.shows_graph {
            bottom = graph::draw(&mut canvas, &console.outlet.meter, console.play.machine());
        }
        if let Some(condition) = console.condition() {
            canvas.label(2, &condition.to_string(), GOLD);
        } else if !console.play.is_running() {
            let [rewind, reset] = [Control::Rewind, Control::Reset].map(|it| keys[0].hint(it));
            bottom -= LINE + 1;
            canvas.label(bottom, &format!("{rewind} rewinds, {reset} resets"), WHITE);
        }
        self.toasts.draw(&mut canvas, bottom);
    }
}
