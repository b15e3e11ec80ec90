use super::*;
use crate::output::{Kind, Outputs};
use crate::testing::names_in;
use axel8_machine::Status;
use axel8_play::{Script, save};
use std::fs;

impl Player {
    fn recording(home: &Path) -> Self {
        let mut play = play(home, "tone");
        play.record();
        let mut attendant = attendant();
        let output = Outputs::default().claim("--record", &home.join("play.ron"), Kind::Replay);
        attendant.recording = Some(output.unwrap());
        Self::of(home, play, attendant)
    }

    /// Scores three points, and then undoes them by rewinding or by loading a state.
    fn back_before_three_points(home: &Path, key: KeyCode) -> Self {
        let mut player = Self::new(home, "");
        player.tap(F5);
        (0..3).for_each(|_| player.score_point());
        player.hold(key, 9);
        player
    }

    /// Plays a frame with any keys but the one that panics.
    fn play_at_random(&mut self, random: &mut fastrand::Rng) {
        self.key(random.choice([ArrowUp, KeyA, KeyZ, KeyC, Enter]).unwrap(), random.bool());
        self.app.console.controls.pointer = Some((random.u8(..3), 7));
        self.wait_frames(1);
    }
}

/// The state that a recording leads to, with no window and no saves.
fn replay(path: &Path) -> Box<State> {
    let script = Script::parse(&fs::read(path).unwrap(), path.display()).unwrap();
    let launch = Launch {
        parameter: script.parameter.clone().unwrap_or_default(),
        script: Some(script),
        ..Launch::of(playground())
    };
    assert_eq!(launch.replay_warning(), None);
    let mut machine = launch.boot(save::EMPTY);
    for frame in 0..launch.script.as_ref().unwrap().end() {
        machine.run_frame(&launch.input_at(frame));
    }
    machine.state().clone().into()
}

#[test]
fn rewinding_passes_back_through_the_very_states_of_the_play() {
    let home = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let mut player = Player::new(home.path(), "tone");
    let mut states =
        vec![play(home.path(), "tone").machine().state().clone().into(), player.state()];
    for _ in 0..12 {
        for _ in 0..random.u8(..40) {
            player.play_at_random(&mut random);
            states.push(player.state());
        }
        for _ in 0..random.u8(..25) {
            player.hold(KeyR, 1);
            states.truncate(states.len().saturating_sub(2).max(1));
            assert!(player.state() == *states.last().unwrap());
        }
    }
}

#[test]
fn rewinding_goes_back_90_seconds_and_no_further() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    player.hold(Tab, 25 * 60);
    let end = player.frames();
    player.hold(KeyR, 50 * 60);
    let frames = end - player.frames();
    assert!((90 * 60..91 * 60).contains(&frames), "{frames}");
}

#[test]
fn a_crash_shows_its_screen_and_can_be_rewound() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    player.wait_frames(9);
    player.hold(KeyV, 9);
    let Status::Faulted(fault) = player.machine().status() else { panic!("it did not crash") };
    assert!(player.app.console.play.picture() == fault.crash_screen() && !player.app.is_over());
    player.hold(KeyR, 1);
    player.wait_frames(5);
    assert_eq!((player.machine().status(), player.frames()), (&Status::Running, 14));
}

#[test]
fn slots_hold_states_apart_and_outlast_the_program() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "tone");
    let states = [(); 2].map(|()| {
        player.hold(ArrowUp, 5);
        player.tap(F5);
        player.tap(BracketLeft);
        player.state()
    });
    player.tap(F9);
    player.await_notice("Slot 8 is empty");
    player.quit();

    let mut player = Player::new(home.path(), "");
    for state in states {
        player.tap(F9);
        assert!(player.state() == state);
        player.tap(BracketLeft);
    }
}

#[test]
fn going_back_in_time_leaves_newer_progress_in_the_save() {
    for key in [KeyR, F9] {
        let home = tempdir().unwrap();
        let mut player = Player::back_before_three_points(home.path(), key);
        player.wait_frames(90);
        assert_eq!(player.score(), 0);
        player.tap(F7);
        assert_eq!(player.score(), 3);
        player.hold(F9, 90);
        player.quit();
        assert_eq!(Player::new(home.path(), "").score(), 3);
    }
}

#[test]
fn saving_after_going_back_keeps_the_newer_save_and_says_so() {
    for key in [KeyR, F9] {
        let home = tempdir().unwrap();
        let mut player = Player::back_before_three_points(home.path(), key);
        player.score_point();
        player.wait_frames(60);
        player.await_notice(".sav.kept-1");
        player.quit();
        assert_eq!(Player::new(home.path(), "").score(), 1);

        let saves = home.path().join("data/saves");
        let kept = names_in(&saves).into_iter().find(|name| name.ends_with("kept-1")).unwrap();
        assert_eq!(save::decode(&fs::read(saves.join(kept)).unwrap()).unwrap()[0], 3);
    }
}

#[test]
fn a_recording_is_exact_after_rewinds_states_and_resets() {
    let home = tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(8);
    let mut player = Player::recording(home.path());
    let mut ends = Vec::new();
    for _ in 0..40 {
        (0..random.u8(..20)).for_each(|_| player.play_at_random(&mut random));
        let key = random.choice([KeyR, KeyR, Tab, F5, F9, F7]).unwrap();
        ends.extend((key == F7 && player.frames() > 0).then(|| player.state()));
        player.hold(key, random.u32(..6));
    }
    let last = player.state();
    player.quit();
    assert!(replay(&home.path().join("play.ron")) == last);
    assert!(ends.len() > 1);
    for (number, end) in (1..).zip(ends) {
        assert!(replay(&home.path().join(format!("play.{number}.ron"))) == end);
    }
}

#[test]
fn a_recording_ends_where_a_state_of_an_unrecorded_play_is_loaded() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    player.tap(F5);
    player.quit();
    let mut player = Player::recording(home.path());
    player.hold(ArrowUp, 20);
    let end = player.state();
    player.hold(F9, 5);
    player.await_notice("the recording ends here");
    player.quit();
    assert!(replay(&home.path().join("play.ron")) == end);
}

#[test]
fn the_player_joins_in_only_when_the_script_is_over() {
    let home = tempdir().unwrap();
    let text = b"(frames: 10, inputs: [(frame: 3, buttons: [Up])])";
    let mut play = play(home.path(), "");
    play.launch.script = Some(Script::parse(text, "the script").unwrap());
    let mut player = Player::of(home.path(), play, attendant());
    player.hold(KeyX, 20);
    assert_eq!(player.quit(), "score 0\npad 0 holds 1\npad 0 holds 32\n");
}
