use super::*;
use crate::window::settings::Settings;
use axel8_machine::Input;
use axel8_play::console::{Control, DEFAULTS, GamepadEvent};
use axel8_sdk::Buttons;
use axel8_sdk::input::Device;
use axel8_tests::random::damaged;
use std::fs;

const SETTINGS: &str = "\u{FEFF}(\r\n  volume: 30,\r\n  keys: {A: [KeyJ], Start: [KeyP], A: [KeyK]},\r\n  \
                        gamepad: {B: [South]},\r\n)";

impl Player {
    fn pads(&mut self) -> [Buttons; 4] {
        self.app.console.controls.take_input(Input::default()).pads
    }

    fn buttons_for(&mut self, key: KeyCode) -> Buttons {
        self.tap(key);
        self.pads()[0]
    }
}

#[test]
fn the_default_keys_give_their_buttons_and_do_nothing_else() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    let first = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, KeyZ, KeyX, KeyC, KeyV, KeyQ, KeyE];
    let second = [KeyW, KeyS, KeyA, KeyD, Space, KeyX, KeyC, KeyV, KeyQ, KeyE];
    for keys in [[&first[..], &[Enter, ShiftRight]], [&second, &[Enter, Backspace]]] {
        let buttons = keys.concat().into_iter().map(|key| player.buttons_for(key));
        assert!(buttons.eq(Buttons::all().iter()));
    }
    for &key in DEFAULTS.iter().flat_map(|(_, _, keys, _)| *keys) {
        assert_eq!(player.app.console.controls.keys()[0].controls(key).count(), 1, "{key:?}");
    }
    for &button in DEFAULTS.iter().flat_map(|(.., buttons)| *buttons) {
        assert_eq!(format!("{:?}", ron::from_str::<gilrs::Button>(button).unwrap()), button);
    }
}

#[test]
fn the_second_pad_has_keys_of_its_own() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    let keys = [KeyI, KeyK, KeyJ, KeyL, KeyN, KeyU, KeyH, KeyY, Digit7, Digit8, Digit0, Digit9];
    for (key, button) in keys.into_iter().zip(Buttons::all()) {
        player.tap(key);
        assert_eq!(player.pads()[..2], [Buttons::empty(), button]);
    }
}

#[test]
fn a_cartridge_is_told_of_a_keyboard_only_while_the_keys_are_those_that_it_would_name() {
    use Device::{Gamepad, Keyboard, Other};
    let devices =
        |player: &mut Player| player.app.console.controls.take_input(Input::default()).devices;
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    [KeyZ, KeyN].into_iter().for_each(|key| player.tap(key));
    assert_eq!(devices(&mut player), [Keyboard; 4]);
    player.app.gamepad(7, GamepadEvent::LeansUp(1.0));
    player.tap(F2);
    assert_eq!(devices(&mut player)[..2], [Gamepad, Keyboard]);

    let settings = "(keys: {Pause: [KeyO]}, second_keys: {A: [KeyB]})";
    fs::write(home.path().join("settings.ron"), settings).unwrap();
    let mut player = Player::new(home.path(), "");
    assert_eq!(devices(&mut player)[..2], [Keyboard, Other]);
    player.tap(KeyB);
    assert_eq!(player.pads()[1], Buttons::A);
}

#[test]
fn a_tap_shorter_than_a_frame_is_seen_even_during_a_late_picture() {
    for (parameter, delay) in [("", 0), ("late", 0), ("late", 1), ("late", 2)] {
        let home = tempdir().unwrap();
        let mut player = Player::new(home.path(), parameter);
        player.wait_frames(delay);
        player.tap(KeyX);
        player.wait_frames(9);
        assert_eq!(player.quit(), "score 0\npad 0 holds 32\npad 0 holds 0\n");
    }
}

#[test]
fn a_key_shows_in_the_next_picture() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    assert_eq!(player.machine().display().pixels[0], 0);
    player.hold(ArrowLeft, 1);
    assert_eq!(player.machine().display().pixels[0], 2);
}

#[test]
fn a_button_is_held_until_its_last_key_is_released_or_the_focus_is_lost() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    [ArrowUp, KeyW, Tab].into_iter().for_each(|key| player.key(key, true));
    player.pads();
    player.key(KeyW, false);
    assert_eq!(player.pads()[0], Buttons::UP);
    player.app.console.set_focus(false);
    player.app.console.set_focus(true);
    player.wait_frames(1);
    assert_eq!((player.pads()[0], player.frames()), (Buttons::empty(), 2));
}

#[test]
fn gamepads_come_and_go() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    let mut after = |gamepad, change| {
        player.app.gamepad(gamepad, change);
        let [first, second, ..] = player.pads();
        (first, second)
    };
    let none = Buttons::empty();
    let lean = GamepadEvent::LeansUp;
    assert_eq!(after(9, lean(0.1)), (none, none));
    assert_eq!(after(7, GamepadEvent::Button("South".into(), true)), (Buttons::A, none));
    assert_eq!(after(8, lean(0.9)), (Buttons::A, Buttons::UP));
    assert_eq!(after(8, lean(0.4)), (Buttons::A, Buttons::UP));
    assert_eq!(after(7, GamepadEvent::Unplugged), (none, Buttons::UP));
    assert_eq!(after(8, lean(-0.4)), (none, none));
    assert_eq!(after(9, lean(-1.0)), (Buttons::DOWN, none));
    (10..20).for_each(|gamepad| _ = after(gamepad, lean(1.0)));
    assert_eq!(after(19, GamepadEvent::Unplugged), (Buttons::DOWN, none));
}

#[test]
fn settings_rebind_keys_and_buttons() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), SETTINGS).unwrap();
    let mut player = Player::new(home.path(), "");
    let buttons = [KeyJ, KeyK, KeyZ, KeyP, KeyX].map(|key| player.buttons_for(key));
    assert_eq!(buttons, [Buttons::A, Buttons::A, Buttons::empty(), Buttons::START, Buttons::B]);
    player.app.switch(Switch::Gamepad(0, "South".into()), true);
    assert_eq!(player.pads()[0], Buttons::B);
    assert_eq!((player.app.console.paused, player.app.console.volume), (false, 30));
}

#[test]
fn a_mistake_in_the_settings_is_named_and_the_file_is_left_alone() {
    for (text, words) in [
        ("(\n  volum: 3)", "settings.ron:2:3"),
        ("(volume: 101)", "from 0 to 100"),
        ("(volume: 0.5)", "settings.ron:1:"),
        ("(keys: {Jump: [KeyJ]})", "Jump"),
        ("(keys: {A: [J]})", "KeyJ"),
        ("(version: 2)", "version 2"),
    ] {
        let home = tempdir().unwrap();
        let path = home.path().join("settings.ron");
        fs::write(&path, text).unwrap();
        let mut player = Player::new(home.path(), "");
        player.await_notice(words);
        player.tap(Minus);
        assert_eq!(player.buttons_for(KeyZ), Buttons::A);
        player.quit();
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn the_settings_that_version_0_1_played_with_are_read_whole() {
    let path = axel8_tests::root().join("tests/fixtures/version-1/player/settings.ron");
    let settings = Settings::read(&path).unwrap();
    assert_eq!((settings.scale, settings.volume, settings.fast_forward), (1, 30, 8));
    assert_eq!(settings.keys()[0].hint(Control::Rewind), "Backquote");
    assert_eq!(settings.keys()[0].bound_to(Control::Reset).count(), 0);
    assert_eq!(settings.gamepad().hint(Control::FastForward), "RightTrigger2");
}

#[test]
fn blank_settings_are_the_defaults() {
    let home = tempdir().unwrap();
    let path = home.path().join("settings.ron");
    for text in ["", "\u{FEFF}\r\n", "// (volume: 3)\n/* (scale: 1) */"] {
        fs::write(&path, text).unwrap();
        assert_eq!(Settings::read(&path).unwrap(), Settings::default());
    }
}

#[test]
fn damaged_settings_are_read_or_named() {
    let home = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(6);
    let path = home.path().join("settings.ron");
    for _ in 0..axel8_tests::property_cases(500) {
        fs::write(&path, damaged(SETTINGS.as_bytes(), &mut random)).unwrap();
        match Settings::read(&path) {
            Ok(settings) => _ = (settings.keys(), settings.gamepad()),
            Err(error) => assert!(error.to_string().contains("settings.ron")),
        }
    }
}
