//! The real window, under Xvfb.

mod game;
mod systems;

use axel8_play::{Script, save};
use axel8_tests::window::{Desktop, SoundCard, Window, pitch, wait_for};
use axel8_tests::{axel8, outcome, root, test_cartridge};
use image::{Rgb, RgbImage};
use std::fs;
use std::process::Command;

/// The playground's chequerboard, with no button held and with one.
const IDLE: [Rgb<u8>; 2] = [Rgb([0x20, 0x40, 0xC0]), Rgb([0x40, 0xA0, 0xE0])];
const HELD: [Rgb<u8>; 2] = [Rgb([0xC0, 0x20, 0x20]), Rgb([0xF0, 0xA0, 0x20])];

fn run(desktop: &Desktop, cartridge: &str, parameter: &str) -> Command {
    let mut command = desktop.axel8();
    command.arg("run").arg(test_cartridge(cartridge)).args(["--param", parameter]);
    command
}

#[track_caller]
fn await_corner(desktop: &Desktop, color: Rgb<u8>) {
    wait_for("a colour", || (desktop.picture(1, 1)[(0, 0)] == color).then_some(()));
}

/// The last frame that the playground has counted.
fn frame(window: &Window) -> u64 {
    let log = window.stdout();
    let whole_lines = log.rsplit_once('\n').map_or("", |(whole, _)| whole).lines();
    whole_lines.rev().find_map(|line| line.strip_prefix("frame ")?.parse().ok()).unwrap_or(0)
}

#[track_caller]
fn await_more_frames(window: &Window) {
    let start = frame(window);
    wait_for("frames", || (frame(window) > start + 5).then_some(()));
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn keys_reach_the_picture_and_losing_the_focus_releases_them() {
    let desktop = Desktop::new(1);
    let window = desktop.open(&mut run(&desktop, "playground", ""));
    await_corner(&desktop, IDLE[0]);
    assert_eq!(window.command("getwindowname", ""), "Play\\u{1b}ground - AXEL-8\n");
    window.focus();
    desktop.xdotool("keydown Left");
    await_corner(&desktop, HELD[0]);

    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {}", root.trim()));
    let says_paused = || !HELD.contains(&desktop.picture(81, 3)[(80, 2)]);
    wait_for("the pause", || says_paused().then_some(()));
    window.focus();
    await_corner(&desktop, IDLE[0]);

    let stderr = window.close().success().stderr;
    assert!(stderr.lines().count() == 1 && stderr.contains("no sound"), "{stderr}");
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn buttons_follow_the_places_of_keys_on_any_layout() {
    let desktop = Desktop::new(1);
    desktop.set_layout("fr");
    let window = desktop.open(&mut run(&desktop, "playground", ""));
    window.await_line("score 0");
    window.focus();
    // A French keyboard has its Z where an American one has W, which is up.
    desktop.xdotool("keydown z");
    assert_eq!(window.await_line("pad 0 holds"), "pad 0 holds 1");
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn the_picture_is_centred_and_sharp_and_the_pointer_reaches_its_corners() {
    for (factor, has_adapter) in [("1.25", true), ("1.5", true), ("1.25", false)] {
        let desktop = Desktop::new(2);
        let mut command = run(&desktop, "playground", "plain");
        if !has_adapter {
            Desktop::without_adapter(&mut command);
        }
        let window = desktop.open(command.env("WINIT_X11_SCALE_FACTOR", factor));
        assert!(window.command("getwindowgeometry", "").contains("480x360"));
        for (width, height, scale) in [(480, 360, 3), (700, 370, 3), (401, 333, 2)] {
            window.command("windowsize", &format!("{width} {height}"));
            let (left, top) = (u32::div_ceil(width - 160 * scale, 2), (height - 120 * scale) / 2);
            let expected = RgbImage::from_fn(width, height, |x, y| {
                let (column, row) = (x.wrapping_sub(left) / scale, y.wrapping_sub(top) / scale);
                let inside = column < 160 && row < 120;
                if inside { IDLE[(column + row) as usize % 2] } else { Rgb([0; 3]) }
            });
            wait_for("the picture", || (desktop.picture(width, height) == expected).then_some(()));
            for (x, y) in [(159, 0), (159, 119), (0, 119), (0, 0), (80, 60)] {
                let along = |start, pixel| start + pixel * scale + (scale - 1) * (pixel % 2);
                desktop.xdotool(&format!("mousemove {} {}", along(left, x), along(top, y)));
                window.await_last_line(&format!("pointer ({x}, {y}, 0)"));
            }
        }
        desktop.xdotool("mousedown 3");
        window.await_last_line("pointer (80, 60, 2)");
    }
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn tiny_sizes_dragging_hiding_and_fullscreen_are_survived() {
    let desktop = Desktop::new(1);
    let window = desktop.open(&mut run(&desktop, "playground", "count"));
    window.focus();
    for size in ["1 1", "100 7", "800 600", "160 120"] {
        window.command("windowsize --sync", size);
        await_more_frames(&window);
        desktop.xdotool("key F11");
        await_more_frames(&window);
    }
    // As when an edge is dragged, sizes arrive in the middle of drawing.
    (200..260).for_each(|width| _ = window.command("windowsize", &format!("{width} 150")));
    window.command("windowsize", "160 120");
    window.command("windowunmap --sync", "");
    window.command("windowmap --sync", "");
    window.focus();
    await_more_frames(&window);
    await_corner(&desktop, IDLE[0]);
    window.close().success();
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_panic_shows_the_crash_screen_and_an_endless_loop_still_answers() {
    let desktop = Desktop::new(1);
    let window = desktop.open(&mut run(&desktop, "mistakes", "panic"));
    await_corner(&desktop, Rgb([0x38, 0x0C, 0x1C]));
    window.close().failure(&["the answer is 42", "mistakes.rs"]);

    let window = desktop.open(&mut run(&desktop, "mistakes", "endless-loop"));
    window.focus();
    desktop.xdotool("key F1");
    await_corner(&desktop, Rgb([0x0C, 0x10, 0x1E]));
    desktop.xdotool("key F1");
    wait_for("the line", || window.stderr().contains("mistakes.rs:").then_some(()));
    assert!(window.close().success().stderr.contains("may be stuck"));
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_recording_replays_exactly_in_the_window_and_headless() {
    let desktop = Desktop::new(1);
    let window = desktop.open(run(&desktop, "playground", "count").args(["--record", "play.ron"]));
    window.focus();
    for action in ["key z", "mousemove 30 40 click 1", "keydown Up", "key c z"] {
        desktop.xdotool(action);
        await_more_frames(&window);
    }
    window.await_line("score 2");
    let played = window.close().success().stdout;
    let frames = played.matches("frame ").count().to_string();
    for way in [&["--headless"][..], &["--frames", &frames]] {
        let mut replay = desktop.axel8();
        replay.arg("run").arg(test_cartridge("playground")).args(["--input", "play.ron"]);
        assert_eq!(outcome(replay.args(way)).success().stdout, played);
    }
    let again = outcome(run(&desktop, "playground", "").args(["--frames", "1"]));
    assert!(again.success().stdout.starts_with("score 2\n"));
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_window_that_is_destroyed_still_writes_its_recording() {
    let desktop = Desktop::new(1);
    let mut window = desktop.open(run(&desktop, "playground", "").args(["--record", "a.ron"]));
    await_corner(&desktop, IDLE[0]);
    window.command("windowclose", "");
    wait_for("the end", || (!window.is_open()).then_some(()));
    assert!(desktop.home().join("a.ron").exists(), "{}", window.stderr());
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn losing_the_display_loses_no_frame_of_the_recording_or_the_save() {
    let desktop = Desktop::new(1);
    let mut command = run(&desktop, "playground", "scoring count");
    let mut window = desktop.open(command.args(["--record", "a.ron", "--save-file", "a.sav"]));
    window.await_line("score 40");
    desktop.end_display();
    wait_for("the end", || (!window.is_open()).then_some(()));

    let frames = frame(&window) + 1;
    let read = |name| fs::read(desktop.home().join(name)).unwrap();
    assert_eq!(Script::parse(&read("a.ron"), "a.ron").unwrap().end(), frames);
    assert_eq!(save::decode(&read("a.sav")).unwrap()[..8], frames.to_le_bytes());
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_window_that_cannot_open_leaves_the_old_recording() {
    let desktop = Desktop::new(1);
    let path = desktop.home().join("a.ron");
    fs::write(&path, "(inputs: [])").unwrap();
    let mut command = desktop.axel8();
    command.args(["run", "--record", "a.ron"]).env_remove("DISPLAY");
    outcome(&mut command).failure(&["no display"]);
    assert_eq!(fs::read(path).unwrap(), b"(inputs: [])");
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn two_files_of_one_name_and_two_terrains_each_keep_their_own_state() {
    let desktop = Desktop::new(1);
    let cartridge = fs::read(root().join("tests/fixtures/version-1/untitled.elf")).unwrap();
    for folder in ["a", "b"].map(|name| desktop.home().join(name)) {
        fs::create_dir(&folder).and(fs::write(folder.join("game.elf"), &cartridge)).unwrap();
    }
    fs::write(desktop.home().join("hill.pgm"), "P2 2 2 9 1 2 3 4").unwrap();
    for (count, arguments) in (1..).zip(["run a/game.elf", "run b/game.elf", "run", "fly hill.pgm"])
    {
        let window = desktop.open(desktop.axel8().args(arguments.split(' ')));
        window.focus();
        desktop.xdotool("key F5");
        let states =
            || desktop.home().join("data/axel8/states").read_dir().map_or(0, Iterator::count);
        wait_for("another state", || (states() >= count).then_some(()));
        assert!(!window.close().success().stderr.contains("kept"));
    }
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn the_profile_key_writes_a_page_about_the_recent_play() {
    let desktop = Desktop::new(1);
    let window = desktop.open(&mut run(&desktop, "playground", "count"));
    window.focus();
    await_more_frames(&window);
    desktop.xdotool("key F3");
    let saved = || Some(window.stderr().split_once("saved ")?.1.split_once('\n')?.0.to_owned());
    assert!(fs::read_to_string(wait_for("the page", saved)).unwrap().contains("playground"));
    assert!(window.stderr().contains("holds the cartridge, its source"));
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_state_goes_on_in_a_new_process_with_the_same_pixels_and_samples() {
    let desktop = Desktop::new(1);
    let window =
        desktop.open(run(&desktop, "playground", "count late").args(["--record", "a.ron"]));
    window.focus();
    desktop.xdotool("key c");
    window.await_line("pad 0 holds 0");
    desktop.xdotool("key F5");
    let state = desktop.await_state();
    window.close().success();

    let read = |name| fs::read(desktop.home().join(name)).unwrap();
    let record = |command: &mut Command| {
        let captures = ["--headless", "--wav", "a.wav", "--screenshot", "a.png"];
        (outcome(command.args(captures)).success().stdout, read("a.wav"), read("a.png"))
    };
    let options = ["run", "--frames", "600", "--record", "whole.ron", "--state"];
    let rest = record(desktop.axel8().args(options).arg(state));
    let whole = record(run(&desktop, "playground", "count late").args(["--input", "whole.ron"]));
    let samples = &rest.1[rest.1.len() - 600 * 800 * 4..];
    assert!(whole.0.ends_with(&rest.0) && whole.1.ends_with(samples) && whole.2 == rest.2);
    assert!(whole.1.len() > rest.1.len());
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn the_sound_card_gets_the_right_pitch_and_may_be_unplugged() {
    let desktop = Desktop::new(1);
    let card = SoundCard::install(&desktop);
    let window = desktop.open(&mut run(&desktop, "playground", "tone count"));
    let sound = card.listen().filter(|&level| level != 0.0).take(SoundCard::RATE as usize);
    let heard = pitch(sound, SoundCard::RATE);
    // A host too busy to keep up plays up to 1% flat. Ignoring the device's rate would be 8% off.
    assert!((heard - 440.0).abs() < 5.0, "{heard} Hz");
    wait_for("the warning", || window.stderr().contains("no sound").then_some(()));
    await_more_frames(&window);
    assert_eq!(window.close().success().stderr.lines().count(), 1);
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn no_display_gets_one_message_with_the_cure() {
    let desktop = Desktop::new(1);
    let stderr = outcome(&mut axel8(desktop.home())).failure(&["no display", "--headless"]).stderr;
    assert_eq!(stderr.lines().count(), 1);
}
