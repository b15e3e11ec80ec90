//! The built-in cartridge, played on the machine.

mod boot_parameter;
mod exploring;
mod flight;
mod racing;
mod tours;

use axel8_machine::{Input, Machine, Picture, Status};
use axel8_sdk::Buttons;
use axel8_tests::{boot, built_in_cartridge};

/// The cartridge under a player's thumbs. No picture may ever be late.
struct Player {
    machine: Machine,
    log: String,
    pictures: Vec<Picture>,
}

impl Player {
    fn new(parameter: &str) -> Self {
        Self::with_data(parameter, None)
    }

    fn with_data(parameter: &str, data: Option<&[u8]>) -> Self {
        let machine = boot(built_in_cartridge(), parameter, data);
        Self { machine, log: String::new(), pictures: Vec::new() }
    }

    /// Holds buttons for some frames.
    fn hold(&mut self, buttons: Buttons, frames: u64) -> &mut Self {
        let mut input = Input::default();
        input.pads[0] = buttons;
        for _ in 0..frames {
            let frame = self.machine.run_frame(&input);
            self.log += &String::from_utf8_lossy(&frame.log);
            self.pictures.extend(frame.picture);
            let late = frame.picture.filter(|picture| picture.late);
            assert_eq!(late, None, "with {:?}", self.machine.parameter());
            assert_eq!(*self.machine.status(), Status::Running, "{}", self.log);
        }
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

    /// The first picture.
    fn start_up(&mut self) -> Vec<u8> {
        while self.pictures.is_empty() {
            self.wait(1);
        }
        self.picture()
    }

    /// The picture once `axel` or `free` has fitted its detail to the view.
    fn settled(&mut self) -> Vec<u8> {
        self.wait(240).picture()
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
