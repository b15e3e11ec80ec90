//! The way from the title to a race, with each kind of control.

use crate::Player;
use axel8_machine::Input;
use axel8_sdk::input::{Device, PointerButtons};
use axel8_sdk::{Buttons, Console};

#[test]
fn two_presses_start_a_race_against_rivals() {
    for button in [Buttons::START, Buttons::A] {
        let mut player = Player::new("");
        assert_eq!(player.tap(&[button; 2]).logged("rivals="), "easy");
    }
}

impl Player {
    /// Whether the bottom of the screen has some words in white, as the SDK draws them.
    fn names_key(&self, key: &str) -> bool {
        let mut screen = Console::default().screen;
        screen.clear(0);
        let width = screen.text(1, 0, key, 1) as usize + 1;
        let picture = self.picture();
        let is_white = |x: usize, y: usize| picture[4 * (160 * y + x)..][..3] == [255; 3];
        let matches_at = |left| {
            (0..6).all(|y| {
                (0..width).all(|x| is_white(left + x, 113 + y) == (screen.pixels()[y][x] == 1))
            })
        };
        (0..160 - width).any(matches_at)
    }

    /// Moves the pointer to a pixel, and clicks there.
    fn click(&mut self, x: u8, y: u8) -> &mut Self {
        for pointer_buttons in
            [PointerButtons::empty(), PointerButtons::LEFT, PointerButtons::empty()]
        {
            self.run(&Input { pointer: (x, y), pointer_buttons, ..Input::default() });
        }
        self
    }
}

#[test]
fn hints_name_what_the_player_presses() {
    let keys = [["Arrows", "Enter", "X"], ["Arrows", "Z", "X"]];
    let buttons = [["D-pad", "A", "B"]; 2];
    for (device, wanted, unwanted) in [
        (Device::Keyboard, keys, buttons),
        (Device::Gamepad, buttons, keys),
        (Device::Touch, buttons, keys),
    ] {
        let mut player = Player { device, ..Player::new("") };
        // The list of courses, and then the countdown.
        for (wanted, unwanted) in wanted.into_iter().zip(unwanted) {
            player.tap(&[Buttons::A]).wait(12);
            assert!(wanted.iter().all(|key| player.names_key(key)), "{device:?} {wanted:?}");
            assert!(!unwanted.iter().any(|key| player.names_key(key)), "{device:?} {unwanted:?}");
        }
    }
}

#[test]
fn the_pointer_picks_a_race_its_rivals_and_its_course() {
    let mut player = Player::new("");
    // Beside the menu, and then Race, Back, Two players, Rivals and the third course.
    player
        .wait(4)
        .click(5, 57)
        .click(80, 57)
        .click(80, 101)
        .click(80, 84)
        .click(80, 92)
        .click(80, 38);
    assert_eq!(
        ["course=", "rivals=", "players="].map(|key| player.logged(key)),
        ["3", "fair", "2"]
    );
}
