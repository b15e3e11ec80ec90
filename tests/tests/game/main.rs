//! The built-in cartridge, played on the machine.

mod boot_parameter;
mod exploring;
mod flight;
mod menus;
mod racing;
mod records;
mod rivals;
mod tours;

use axel8_machine::{Input, Machine, Picture, Status};
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_sdk::input::Device;
use axel8_tests::{boot, built_in_cartridge, root};
use std::ops::Range;
use std::path::PathBuf;

fn replay_path(name: &str) -> PathBuf {
    root().join(format!("tests/replays/{name}.ron"))
}

fn script(name: &str) -> Script {
    Script::parse(&std::fs::read(replay_path(name)).unwrap(), name).unwrap()
}

/// The cartridge under a player's thumbs. A late picture fails the test, unless it says otherwise.
struct Player {
    machine: Machine,
    device: Device,
    may_be_late: bool,
    log: String,
    pictures: Vec<Picture>,
}

impl Player {
    fn new(parameter: &str) -> Self {
        Self::with_data(parameter, None)
    }

    fn with_data(parameter: &str, data: Option<&[u8]>) -> Self {
        let machine = boot(built_in_cartridge(), parameter, data);
        Self {
            machine,
            device: Device::Keyboard,
            may_be_late: false,
            log: String::new(),
            pictures: Vec::new(),
        }
    }

    /// The same player after the console was turned off and on.
    fn restarted(&self) -> Self {
        let mut player = Self::new("");
        *player.machine.save_memory_mut() = *self.machine.save_memory();
        player
    }

    /// Runs one frame.
    fn run(&mut self, input: &Input) {
        let frame = self.machine.run_frame(input);
        self.log += &String::from_utf8_lossy(&frame.log);
        self.pictures.extend(frame.picture);
        let late = frame.picture.filter(|picture| picture.late && !self.may_be_late);
        assert_eq!(late, None, "with {:?}: {}", self.machine.parameter(), self.log);
        assert_eq!(*self.machine.status(), Status::Running, "{}", self.log);
    }

    /// Plays one of `tests/replays`.
    fn replay(&mut self, name: &str) -> &mut Self {
        let script = script(name);
        (0..script.end()).for_each(|frame| self.run(&script.input_at(frame)));
        self
    }

    /// The last value that the log gave a key.
    fn logged(&self, key: &str) -> &str {
        let value = self.log.split_whitespace().rev().find_map(|word| word.strip_prefix(key));
        value.unwrap_or_else(|| panic!("no {key} in: {}", self.log))
    }

    /// Holds buttons for some frames.
    fn hold(&mut self, buttons: Buttons, frames: u64) -> &mut Self {
        let mut input = Input::default();
        input.pads[0] = buttons;
        input.devices[0] = self.device;
        (0..frames).for_each(|_| self.run(&input));
        self
    }

    fn wait(&mut self, frames: u64) -> &mut Self {
        self.hold(Buttons::empty(), frames)
    }

    /// Presses some buttons, one after the other.
    fn tap(&mut self, buttons: &[Buttons]) -> &mut Self {
        buttons.iter().fold(self.wait(4), |player, &button| player.hold(button, 2).wait(4))
    }

    /// The colours on the screen.
    fn picture(&self) -> Vec<u8> {
        self.machine.display().rgba().flatten().collect()
    }

    /// How many pixels of a rectangle have a colour.
    fn count(&self, color: [u8; 3], columns: Range<usize>, rows: Range<usize>) -> usize {
        let is_inside =
            |index: usize| columns.contains(&(index % 160)) && rows.contains(&(index / 160));
        let pixels = self.machine.display().rgba().enumerate();
        pixels.filter(|(index, pixel)| is_inside(*index) && pixel[..3] == color).count()
    }

    /// The first picture.
    fn start_up(&mut self) -> Vec<u8> {
        while self.pictures.is_empty() {
            self.wait(1);
        }
        self.picture()
    }

    /// The picture once `axel` or `free` has fitted its detail to the view.
    fn settled(&mut self) -> Vec<u8> {
        self.wait(30).picture()
    }

    /// The frames that the last picture was allowed.
    fn rate(&self) -> u8 {
        self.pictures.last().expect("a picture was shown").rate
    }
}

/// Whether two pictures are of the same view, perhaps in different detail.
fn look_alike(one: &[u8], other: &[u8]) -> bool {
    let difference: usize = one.iter().zip(other).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    difference < 4 * one.len()
}
