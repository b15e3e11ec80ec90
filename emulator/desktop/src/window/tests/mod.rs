//! The app, driven as the host drives it, with no display and with a clock of our own.

mod files;
mod input;
mod pacing;
mod time_travel;

use super::app::App;
use super::log::Log;
use super::sound::Speaker;
use crate::files::Files;
use crate::testing::{attendant, folders, playground};
use crate::{Attendant, Play};
use axel8_machine::{Machine, State};
use axel8_play::Launch;
use axel8_play::console::{FRAME, Switch};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tempfile::tempdir;
use winit::keyboard::KeyCode::{self, *};

/// Far longer than any work in the background takes.
const PATIENCE: Duration = Duration::from_secs(60);

struct Player {
    app: App,
    now: Duration,
    log: Arc<Mutex<Vec<u8>>>,
}

fn play(home: &Path, parameter: &str) -> Play {
    let launch = Launch { parameter: parameter.parse().unwrap(), ..Launch::of(playground()) };
    Play::new(launch, Files::of(&folders(home)))
}

impl Player {
    /// Starts the playground cartridge, and runs its first frame.
    fn new(home: &Path, parameter: &str) -> Self {
        Self::of(home, play(home, parameter), attendant())
    }

    fn of(home: &Path, play: Play, attendant: Attendant) -> Self {
        let log = Arc::<Mutex<Vec<u8>>>::default();
        let printed = log.clone();
        let printer = Log::new(move |bytes| {
            printed.lock().unwrap().extend(bytes);
            Ok(())
        });
        let app = App::new(play, attendant, folders(home), Speaker::silent(), printer);
        let mut player = Self { app, now: Duration::ZERO, log };
        player.wait(Duration::ZERO);
        player
    }

    fn machine(&self) -> &Machine {
        self.app.console.play.machine()
    }

    fn state(&self) -> Box<State> {
        self.machine().state().clone().into()
    }

    fn frames(&self) -> u64 {
        self.machine().frames()
    }

    fn score(&self) -> u8 {
        self.machine().save_memory()[0]
    }

    /// Lets time pass and wakes the console. Gives how long it would then sleep.
    fn wait(&mut self, time: Duration) -> Duration {
        self.now += time;
        let now = self.now;
        self.app.tick(|| now) - now
    }

    fn wait_frames(&mut self, frames: u32) {
        (0..frames).for_each(|_| _ = self.wait(FRAME));
    }

    fn key(&mut self, key: KeyCode, down: bool) {
        self.app.switch(Switch::Key(format!("{key:?}")), down);
    }

    /// Presses and releases a key, with no time passing.
    fn tap(&mut self, key: KeyCode) {
        self.hold(key, 0);
    }

    fn hold(&mut self, key: KeyCode, frames: u32) {
        self.key(key, true);
        self.wait_frames(frames);
        self.key(key, false);
    }

    /// Presses A, which takes two frames.
    fn score_point(&mut self) {
        self.tap(KeyZ);
        self.wait_frames(2);
    }

    /// Waits, with no machine time passing, until the screen says `words`.
    #[track_caller]
    fn await_notice(&mut self, words: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.app.toasts.texts().iter().any(|text| text.contains(words)) {
            assert!(Instant::now() < deadline, "no {words:?} in {:?}", self.app.toasts.texts());
            std::thread::sleep(Duration::from_millis(2));
            self.wait(Duration::ZERO);
        }
    }

    /// Closes the window, and gives the log.
    fn quit(self) -> String {
        self.app.finish().unwrap();
        String::from_utf8(self.log.lock().unwrap().clone()).unwrap()
    }
}
