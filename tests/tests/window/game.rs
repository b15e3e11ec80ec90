//! The built-in cartridge, played with keys.

use axel8_tests::window::{Desktop, Window, wait_for};
use axel8_tests::{built_in_cartridge, outcome, root};
use image::{RgbImage, imageops};
use std::process::Command;

/// The middle of the screen, where the emulator writes nothing.
fn middle(picture: &RgbImage) -> RgbImage {
    imageops::crop_imm(picture, 0, 20, 160, 70).to_image()
}

fn game(desktop: &Desktop) -> Command {
    let mut command = desktop.axel8();
    command.arg("run").arg(built_in_cartridge());
    command
}

/// The picture that `command` ends with, headless.
fn screenshot(desktop: &Desktop, command: &mut Command, frames: &str) -> RgbImage {
    outcome(command.args(["--headless", "--screenshot", "last.png", "--frames", frames])).success();
    image::open(desktop.home().join("last.png")).unwrap().into_rgb8()
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn the_keys_fly_the_camera_over_the_landscape() {
    let desktop = Desktop::new(1);
    let still = ["--param", "renderer=classic camera=128,128,120,0,15,0 hud=off"];
    let at_rest = screenshot(&desktop, game(&desktop).args(still), "200");

    let window = desktop.open(game(&desktop).args(still));
    wait_for("the landscape", || (desktop.picture(160, 120) == at_rest).then_some(()));
    window.focus();
    desktop.xdotool("keydown Left");
    wait_for("a turn", || (middle(&desktop.picture(160, 120)) != middle(&at_rest)).then_some(()));
}

/// Goes from the title screen to the first course, and gives the line that announces the race.
fn start_race(desktop: &Desktop, window: &Window) -> String {
    window.focus();
    // Stepping keeps the two presses apart, however busy the host.
    let steps = format!("key{}", " period".repeat(8));
    let press = format!("keydown Return {steps} keyup Return {steps}");
    desktop.xdotool(&format!("{steps} {press} {press} key p"));
    window.await_line("race started")
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_race_can_be_saved_loaded_and_rewound_and_its_best_time_is_kept() {
    let desktop = Desktop::new(1);
    let window = desktop.open(&mut game(&desktop));
    assert!(start_race(&desktop, &window).ends_with("best=none"));
    desktop.xdotool("key F5");
    let saved = screenshot(&desktop, game(&desktop).arg("--state").arg(desktop.await_state()), "0");
    let shows_saved = || middle(&desktop.picture(160, 120)) == middle(&saved);
    wait_for("the race to go on", || (!shows_saved()).then_some(()));
    desktop.xdotool("key p F9");
    wait_for("the state", || shows_saved().then_some(()));
    desktop.xdotool("key p");
    wait_for("the race to go on", || (!shows_saved()).then_some(()));
    // Rewinding stops at the state that was loaded.
    desktop.xdotool("keydown r");
    wait_for("the rewind", || shows_saved().then_some(()));
    desktop.xdotool("keyup r");
    window.close().success();

    desktop.set_settings("(scale: 1, fast_forward: 100)");
    let replay = root().join("tests/replays/trial.ron");
    let window = desktop.open(game(&desktop).args(["--player-save", "--input"]).arg(replay));
    window.focus();
    desktop.xdotool("keydown Tab");
    let finished = window.await_line("race finished");
    desktop.xdotool("keyup Tab");
    window.close().success();

    let best = finished.split(' ').find(|word| word.starts_with("best=")).unwrap();
    let window = desktop.open(&mut game(&desktop));
    assert!(best != "best=none" && start_race(&desktop, &window).ends_with(best));
}
