//! What is kept between plays: records from release 0.1, ghosts, and a cup in progress.

use crate::{Player, script};
use axel8_cart::rules::{
    COURSES, Entry, Ghost, Mode, Passage, Phase, Pilot, Race, Recorder, Skill, Stick, Time,
};
use axel8_cart::save::{self, Switch};
use axel8_sdk::Buttons;
use axel8_sdk::math::Fixed;
use axel8_tests::root;

const CYAN: [u8; 3] = [0x5f, 0xd7, 0xff];
const START: Buttons = Buttons::START;
const DOWN: Buttons = Buttons::DOWN;
/// From the title to the first time trial.
const TO_TRIAL: [Buttons; 4] = [DOWN, DOWN, START, START];

fn released_save() -> Vec<u8> {
    std::fs::read(root().join("tests/replays/release-0.1/save-memory.bin")).unwrap()
}

/// The frames at each gate of a course, by the layout that release 0.1 documents.
fn released_splits(course: usize) -> Vec<Time> {
    let memory = released_save();
    let mut numbers =
        memory[64 * (course + 1)..].as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
    let gates = numbers.next().unwrap();
    numbers.take(gates.into()).map(Time).collect()
}

fn trial(course: usize) -> Race {
    Race::new(Entry { course, mode: Mode::Trial }, 0)
}

#[test]
fn the_buttons_of_a_released_time_trial_give_the_same_time_at_every_gate() {
    for course in 0..5 {
        let replay = script(&format!("release-0.1/course-{}", course + 1));
        let start = 60 + 30 * course as u64;
        // The canyon then read the pad in every other frame.
        let rate = if course == 4 { 2 } else { 1 };
        let mut race = trial(course);
        let mut recorder = Recorder::default();
        for frame in 1..replay.end() - start {
            let held = replay.input_at(start + frame.next_multiple_of(rate)).pads[0];
            race.step([Stick::new(held, false); 2]);
            recorder.follow(&race.racers[0]);
        }
        assert_eq!(
            Vec::from_iter(recorder.run.iter().map(|passage| passage.time)),
            released_splits(course)
        );
    }
}

#[test]
fn a_released_save_keeps_every_split_and_its_pitch() {
    let mut memory = released_save();
    memory[1] = 1;
    axel8_sdk::save::write(0, &memory);
    for _ in 0..2 {
        save::upgrade();
        for course in 0..COURSES.len() {
            let splits = save::best_run(course)
                .map(|run| Vec::from_iter(run.iter().map(|passage| passage.time)));
            assert_eq!(splits, (course < 5).then(|| released_splits(course)));
        }
        assert!(
            Switch::Inverted(0).is_on() && !Switch::LevelHorizon.is_on() && save::cup().is_none()
        );
    }

    let mut player = Player::new("course=5");
    player.machine.save_memory_mut().copy_from_slice(&memory);
    assert_eq!(player.wait(200).logged("best="), "18.53");
}

/// It must stay within a gate's radius of the run, or it would not show the line that was flown.
#[test]
fn a_stored_ghost_follows_its_run() {
    for (index, course) in COURSES.iter().enumerate() {
        let mut race = trial(index);
        let mut pilot = Pilot::new(Skill::Ace, 0, 1);
        let mut recorder = Recorder::default();
        let mut path = Vec::new();
        while race.racers[0].phase != Phase::Finished {
            assert!(path.len() < 10_000, "the pilot is stuck in {}", course.name);
            race.step([Stick::new(pilot.fly(&race.racers[0], &race.world), false); 2]);
            recorder.follow(&race.racers[0]);
            path.push((race.racers[0].time, race.racers[0].craft.place));
        }
        let stored = recorder.run.iter().map(|passage| Passage::from_bytes(passage.to_bytes()));
        let mut ghost = Ghost::new(course, stored.collect());
        let mut errors = Vec::from_iter(path.iter().map(|&(time, place)| {
            ghost.fly_to(time);
            course.tile().way(place, ghost.craft.place).length()
        }));
        errors.sort();
        let [median, most] = [50, 95].map(|percent| errors[errors.len() * percent / 100]);
        println!(
            "{}: the ghost is within {median:.1} cells, and {most:.1} for 95% of the time",
            course.name
        );
        assert!(most < Fixed::from_int(course.gate_radius), "{}", course.name);
    }
}

#[test]
fn the_best_time_and_its_ghost_outlast_a_restart_and_a_worse_run() {
    let mut player = Player::new("");
    let best = player.replay("trial").logged("time=").to_owned();

    let mut player = player.restarted();
    let mut newcomer = Player::new("");
    assert_eq!(player.tap(&TO_TRIAL).logged("best="), best);
    assert_eq!(newcomer.tap(&TO_TRIAL).logged("best="), "none");
    // Braking leaves the ghost ahead, and its wings are the only cyan in the middle of the view.
    let [with_ghost, without] = [&mut player, &mut newcomer]
        .map(|player| player.hold(Buttons::B, 190).count(CYAN, 60..100, 62..90));
    assert!(with_ghost > without, "{with_ghost} {without}");

    // With no one at the controls the craft misses gates, but is led round to the finish.
    while !player.log.contains("finished") {
        assert!(player.wait(60).machine.frames() < 10_000);
    }
    assert_eq!([player.logged("medal="), player.logged("best=")], ["none", &best]);
}

#[test]
fn a_cup_goes_on_after_a_restart() {
    let mut player = Player::new("");
    let replay = script("cup");
    while !player.log.contains("race finished") {
        player.run(&replay.input_at(player.machine.frames()));
    }
    let mut player = player.restarted();
    player.tap(&[DOWN, START, START]);
    assert_eq!([player.logged("course="), player.logged("rivals=")], ["2", "ace"]);
}

#[test]
fn any_save_memory_is_safe() {
    let mut random = fastrand::Rng::with_seed(4);
    for version in [1, 2, 2, 9] {
        let mut player = Player::new("");
        random.fill(player.machine.save_memory_mut());
        player.machine.save_memory_mut()[0] = version;
        player.tap(&[DOWN, START, Buttons::B, DOWN, START, START]).wait(170);
        assert!(player.log.contains("race started"));
    }
}
