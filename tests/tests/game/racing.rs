//! Races, from the title screen to the save memory.

use crate::Player;
use axel8_cart::race::COURSES;
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_tests::{axel8, built_in_cartridge, outcome, root};
use std::path::PathBuf;

const START: Buttons = Buttons::START;
const DOWN: Buttons = Buttons::DOWN;

fn replay_path(course: usize) -> PathBuf {
    root().join(format!("tests/replays/course-{course}.ron"))
}

impl Player {
    /// Plays a course's replay. `adapt` may change the buttons for a frame.
    fn replay(&mut self, course: usize, adapt: impl Fn(u64, Buttons) -> Buttons) -> &mut Self {
        let text = std::fs::read(replay_path(course)).unwrap();
        let replay = Script::parse(&text, "the replay").unwrap();
        for frame in 0..replay.end() {
            self.hold(adapt(frame, replay.input_at(frame).pads[0]), 1);
        }
        self
    }

    /// The same player after the console was turned off and on.
    fn restarted(&self) -> Self {
        let mut player = Self::new("");
        *player.machine.save_memory_mut() = *self.machine.save_memory();
        player
    }

    /// The last value that the log gave a key.
    fn logged(&self, key: &str) -> &str {
        let value = self.log.split_whitespace().rev().find_map(|word| word.strip_prefix(key));
        value.unwrap_or_else(|| panic!("no {key} in: {}", self.log))
    }
}

fn unchanged(_frame: u64, buttons: Buttons) -> Buttons {
    buttons
}

#[test]
fn every_course_is_won_with_no_late_picture() {
    for (number, course) in (1..).zip(&COURSES) {
        let mut player = Player::new("");
        player.replay(number, unchanged);
        assert_eq!(player.logged("course="), number.to_string());
        assert_eq!(player.logged("medal="), "gold", "{}", player.log);
        let at_sixty = player.pictures.iter().all(|picture| picture.frames == 1);
        assert!(at_sixty || course.world.load().has_slabs(), "{}", course.name);
        let most = player.pictures[1..].iter().map(|picture| picture.cycles).max().unwrap();
        println!("{}: {} s, at most {most} cycles", course.name, player.logged("time="));
    }
}

#[test]
fn the_program_plays_a_replay() {
    let home = tempfile::tempdir().unwrap();
    let mut command = axel8(home.path());
    command.arg("run").arg(built_in_cartridge()).args(["--headless", "--input"]);
    assert!(outcome(command.arg(replay_path(1))).success().stdout.contains("medal=gold"));
}

#[test]
fn the_best_time_is_kept_and_a_worse_one_is_not() {
    let mut player = Player::new("");
    let best = player.replay(1, unchanged).logged("time=").to_owned();

    // With no one at the controls the craft misses gates, but is led round to the finish.
    let mut player = player.restarted();
    assert_eq!(player.tap(&[START, START]).logged("best="), best);
    while !player.log.contains("finished") {
        assert!(player.wait(60).machine.frames() < 10_000);
    }
    assert_eq!([player.logged("medal="), player.logged("best=")], ["none", &best]);
}

#[test]
fn inverted_pitch_is_kept_and_swaps_up_and_down() {
    let mut player = Player::new("");
    player.tap(&[Buttons::UP, START, Buttons::A]);
    // Only after the menus, which take the first 90 frames.
    let swapped = |frame, buttons: Buttons| {
        let pitch = Buttons::UP | DOWN;
        if frame > 90 && buttons.intersects(pitch) { buttons ^ pitch } else { buttons }
    };
    assert_eq!(player.restarted().replay(1, swapped).logged("medal="), "gold");
}

#[test]
fn a_pause_freezes_the_race_and_select_restarts_it() {
    let mut player = Player::new("course=2");
    let paused = player.wait(200).tap(&[START]).picture();
    assert!(player.wait(60).picture() == paused);
    player.tap(&[START, Buttons::SELECT]);
    assert_eq!(player.log.matches("race started: course=2").count(), 2);
}

#[test]
fn the_title_and_the_race_are_heard() {
    for keys in ["", "course=1"] {
        let mut player = Player::new(keys);
        let samples = player.wait(200).machine.frame().samples;
        assert!(samples.as_flattened().iter().any(|sample| sample.abs() > 500), "{keys}");
    }
}
