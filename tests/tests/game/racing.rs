//! Races on the machine, from the title screen to the results.

use crate::{Player, look_alike, replay_path};
use axel8_cart::rules::COURSES;
use axel8_machine::Input;
use axel8_sdk::Buttons;
use axel8_terrain::world::FIRST_COLOR;
use axel8_tests::{axel8, built_in_cartridge, outcome};
use std::collections::HashSet;

const START: Buttons = Buttons::START;
const DOWN: Buttons = Buttons::DOWN;
const UP: Buttons = Buttons::UP;

/// Plays a replay, in which every picture after start-up must take one frame.
fn at_sixty(name: &str) -> Player {
    let mut player = Player::new("");
    let pictures = &player.replay(name).pictures[1..];
    assert!(pictures.iter().all(|picture| picture.frames == 1), "{name}");
    let most = pictures.iter().map(|picture| picture.cycles).max().unwrap();
    println!("{name}: {} s, at most {most} cycles", player.logged("time="));
    player
}

/// Checks that a course's replay beats the best rivals within the time for gold.
fn win(number: usize) {
    let player = at_sixty(&format!("course-{number}"));
    let logged = ["course=", "rivals=", "place=", "medal="].map(|key| player.logged(key));
    assert_eq!(logged, [&number.to_string(), "ace", "1", "gold"]);
    let seconds: f64 = player.logged("time=").parse().unwrap();
    assert!(seconds <= f64::from(COURSES[number - 1].medal_times[0].0) / 60.0);
}

#[test]
fn a_sprint_under_arches_is_won_with_no_late_picture() {
    win(5);
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn every_course_is_won_with_no_late_picture() {
    (1..=COURSES.len()).for_each(win);
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn the_cup_is_won_with_no_late_picture() {
    let player = at_sixty("cup");
    assert_eq!(player.log.matches("race finished").count(), 4);
    assert!(
        player.log.ends_with("cup finished: name=\"Sprint Cup\" points=36 medal=gold place=1\n")
    );
}

fn both_players_finish(name: &str) {
    let mut player = Player::new("");
    let pictures = &player.replay(name).pictures;
    assert!(pictures.iter().filter(|picture| picture.rate == 2).count() > 400);
    let log = player.log;
    assert!(
        log.contains("player=1 place=1") && log.contains("player=2") && !log.contains("time=none"),
        "{log}"
    );
}

#[test]
fn two_players_race_with_no_late_picture() {
    both_players_finish("split-screen-1");
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn two_players_race_under_the_mountain_with_no_late_picture() {
    both_players_finish("split-screen-7");
}

#[test]
fn the_program_plays_a_replay() {
    let home = tempfile::tempdir().unwrap();
    let mut command = axel8(home.path());
    command.arg("run").arg(built_in_cartridge()).args(["--headless", "--input"]);
    assert!(outcome(command.arg(replay_path("course-1"))).success().stdout.contains("medal=gold"));
}

#[test]
fn inverted_pitch_is_kept_and_swaps_up_and_down() {
    let mut inverted = Player::new("");
    inverted.tap(&[UP, START, DOWN, Buttons::A]);
    let [inverted, usual, wrong] =
        [(inverted.restarted(), DOWN), (Player::new(""), UP), (Player::new(""), DOWN)].map(
            |(mut player, held)| {
                player.tap(&[DOWN, DOWN, START, START]).wait(120).hold(held, 25);
                player
            },
        );
    // The hints name different keys, whose letters leave the land different cycles. All else is exact.
    let all_but_land = |player: &Player| {
        let entries = player.machine.display().pixels.iter();
        Vec::from_iter(entries.map(|&entry| usize::from(entry).min(FIRST_COLOR)))
    };
    assert!(all_but_land(&inverted) == all_but_land(&usual));
    assert!(all_but_land(&usual) != all_but_land(&wrong));
    let [inverted, usual, wrong] = [inverted, usual, wrong].map(|player| player.picture());
    assert!(look_alike(&inverted, &usual) && !look_alike(&usual, &wrong));
}

#[test]
fn the_horizon_banks_unless_it_is_turned_off() {
    let mut level = Player::new("");
    level.tap(&[UP, START, Buttons::A]);
    let [level, banking] = [level.restarted(), Player::new("")].map(|mut player| {
        let picture = player
            .tap(&[DOWN, DOWN, START, START])
            .wait(120)
            .hold(UP, 12)
            .hold(Buttons::R, 24)
            .picture();
        // The sky's shades are bands along the horizon, so a level one has a single shade in a row.
        HashSet::<&[u8]>::from_iter(picture[4 * 160 * 11..][..4 * 160].chunks(4).step_by(8)).len()
    });
    assert!(banking > level + 2, "{banking} {level}");
}

#[test]
fn a_pause_freezes_the_race_and_select_restarts_it() {
    let mut player = Player::new("course=2 rivals=fair");
    let paused = player.wait(150).tap(&[START]).wait(20).picture();
    assert!(player.wait(40).picture() == paused);
    player.tap(&[START, Buttons::SELECT]);
    assert_eq!(player.log.matches("race started: course=2").count(), 2);
}

#[test]
fn the_title_and_each_world_have_their_own_music() {
    let tunes = ["", "course=1", "course=2", "course=5", "course=6"].map(|keys| {
        let samples = Player::new(keys).wait(150).machine.frame().samples.to_vec();
        assert!(samples.as_flattened().iter().any(|sample| sample.abs() > 500), "{keys}");
        samples
    });
    assert_eq!(HashSet::from(tunes).len(), 5);
}

/// Presses anything on two pads and the pointer. Nothing may fault.
fn mash(keys: &str, seed: u64, frames: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut player = Player { may_be_late: true, ..Player::new(keys) };
    while player.machine.frames() < frames {
        let mut input = Input { pointer: (random.u8(..160), random.u8(..120)), ..Input::default() };
        for pad in &mut input.pads[..2] {
            *pad = Buttons::from_bits_truncate(random.u16(..) & random.u16(..));
            // Or no race would get past its countdown.
            if random.u8(..40) > 0 {
                *pad -= START | Buttons::SELECT;
            }
        }
        (0..random.u8(1..30)).for_each(|_| player.run(&input));
    }
    let late = player.pictures.iter().filter(|picture| picture.late).count();
    println!("{keys:?}: {late} of {} pictures were late", player.pictures.len());
}

const STARTS: [&str; 6] = [
    "",
    "course=7 players=2",
    "course=5 rivals=ace",
    "world=fjords renderer=free objects=on",
    "course=2 players=2",
    "world=canyon renderer=heightfield",
];

#[test]
fn mashing_the_pads_is_safe() {
    for (seed, keys) in (0..).zip(STARTS) {
        mash(keys, seed, 400);
    }
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn mashing_the_pads_for_an_hour_is_safe() {
    std::thread::scope(|scope| {
        for (seed, keys) in (100..).zip(STARTS) {
            scope.spawn(move || mash(keys, seed, 10 * 60 * 60));
        }
    });
}
