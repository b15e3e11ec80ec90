//! Saves, states, replays and recordings, through the real program with no window.

use axel8_tests::window::{gif_delays, pitch, wait_for};
use axel8_tests::{axel8, outcome, root, test_cartridge};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::tempdir;

const PRESS_A: &str = "(inputs: [(frame: 2, buttons: [A]), (frame: 3, buttons: [X, Up])])";

/// Runs the playground cartridge headless, with these options.
fn playground(home: &Path, options: &str) -> Command {
    let mut command = axel8(home);
    command.arg("run").arg(test_cartridge("playground")).arg("--headless").args(options.split(' '));
    command
}

/// The score that a run with these options has on frame 0.
fn first_score(command: &mut Command) -> u32 {
    let outcome = outcome(command).success();
    assert_eq!(outcome.stderr, "");
    outcome.stdout.lines().next().unwrap().strip_prefix("score ").unwrap().parse().unwrap()
}

#[test]
fn a_save_is_used_only_when_asked_for_and_follows_the_id() {
    let home = tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("a.ron"), PRESS_A).unwrap();
    let score =
        |options: &str| first_score(&mut playground(home, &format!("--input a.ron {options}")));
    assert_eq!([score("--frames 9"), score("--frames 9")], [0, 0]);
    assert!(!home.join("player").exists());
    assert_eq!([(); 2].map(|()| score("--frames 9 --player-save")), [0, 1]);
    assert_eq!([(); 2].map(|()| score("--frames 9 --save-file mine.sav")), [0, 1]);
    assert_eq!(score("--frames 9"), 0);

    let rebuilt = [fs::read(test_cartridge("playground")).unwrap(), b"another build".into()];
    fs::write(home.join("renamed.elf"), rebuilt.concat()).unwrap();
    let options = "run renamed.elf --headless --frames 1 --player-save".split(' ');
    assert_eq!(first_score(axel8(home).args(options)), 2);
}

#[test]
fn killing_the_program_while_it_saves_leaves_a_whole_save() {
    let home = tempdir().unwrap();
    let path = home.path().join("a.sav");
    let mut last = 0;
    for _ in 0..10 {
        let before = fs::read(&path).ok();
        let mut saver =
            playground(home.path(), "--frames 99999999 --param scoring --save-file a.sav");
        let mut saver = saver.stdout(Stdio::null()).spawn().unwrap();
        wait_for("a new save", || (fs::read(&path).ok() != before).then_some(()));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        let score = first_score(&mut playground(home.path(), "--frames 1 --save-file a.sav"));
        assert!(score > last);
        last = score;
    }
    first_score(&mut playground(home.path(), "--frames 1 --param scoring --save-file a.sav"));
    let names = Vec::from_iter(crate::files_in(home.path()).into_keys());
    assert_eq!(names, ["a.sav", "a.sav.backup", "a.sav.lock"].map(|it| home.path().join(it)));
}

#[test]
fn what_killed_runs_left_is_cleared_and_what_a_live_one_holds_is_not() {
    let home = tempdir().unwrap();
    let names = [".axel8-aB3dE6", ".axel8-000000", ".axel8-InUse1", ".axel8-my notes"];
    let files = names.map(|name| fs::File::create(home.path().join(name)).unwrap());
    files[2].lock().unwrap();
    first_score(&mut playground(home.path(), "--frames 1 --param scoring --save-file a.sav"));
    assert_eq!(names.map(|name| home.path().join(name).exists()), [false, false, true, true]);
}

#[test]
fn a_cartridge_replay_save_and_state_of_version_0_1_give_what_they_gave_then() {
    let home = tempdir().unwrap();
    let fixtures = root().join("tests/fixtures/version-1");
    let run = |options: &str| {
        let mut command = axel8(home.path());
        command.current_dir(&fixtures).args(["run", "playground.elf", "--headless"]);
        command.arg("--screenshot").arg(home.path().join("last.png"));
        let ran = outcome(command.args(options.split(' '))).success();
        assert_eq!(ran.stderr, "");
        ran.stdout
    };
    assert_eq!(run("--input play.ron"), fs::read_to_string(fixtures.join("play.log")).unwrap());
    let pixels = |path| image::open(path).unwrap().into_rgb8();
    assert!(pixels(home.path().join("last.png")) == pixels(fixtures.join("play.png")));

    const KEY: &str = "playground-b25bc3c4b671a911";
    assert!(run(&format!("--frames 1 --save-file player/saves/{KEY}.sav")).starts_with("score 2"));
    fs::write(home.path().join("a.ron"), "(inputs: [(frame: 0, buttons: [A])])").unwrap();
    let mut command = axel8(home.path());
    command.args(["run", "--headless", "--frames", "1", "--input", "a.ron", "--state"]);
    command.arg(fixtures.join(format!("player/states/{KEY}.1.state")));
    assert!(outcome(&mut command).success().stdout.contains("score 3\n"));
}

#[test]
fn a_closed_pipe_ends_a_flood_with_an_error_and_the_save_written() {
    let home = tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = playground(home.path(), "--frames 99999999 --save-file a.sav --param");
    outcome(command.arg("flood scoring").stdout(writer)).failure(&["standard output"]);
    assert_eq!(first_score(&mut playground(home.path(), "--frames 1 --save-file a.sav")), 1);
}

#[test]
fn two_runs_record_the_same_sound_at_the_right_pitch() {
    let home = tempdir().unwrap();
    let [first, second] = ["1.wav", "2.wav"].map(|name| {
        outcome(&mut playground(home.path(), &format!("--frames 60 --param tone --wav {name}")))
            .success();
        fs::read(home.path().join(name)).unwrap()
    });
    assert!(first == second);
    let mut wav = hound::WavReader::new(&first[..]).unwrap();
    assert_eq!(wav.duration(), 48_000);
    let left = wav.samples::<i16>().step_by(2).map(|sample| sample.unwrap().into());
    assert!((pitch(left, 48_000) - 440.0).abs() < 0.1);
}

#[test]
fn a_gif_of_600_frames_lasts_ten_seconds() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("a.ron"), PRESS_A).unwrap();
    outcome(&mut playground(home.path(), "--frames 600 --input a.ron --gif a.gif")).success();
    let delays = gif_delays(&fs::read(home.path().join("a.gif")).unwrap());
    assert_eq!((delays.iter().sum::<u16>(), delays.iter().min()), (1000, Some(&2)));
    assert!(delays.len() > 490);
}

#[test]
fn a_replay_brings_its_parameter_and_save_and_notices_another_cartridge() {
    let home = tempdir().unwrap();
    let run = |options| outcome(&mut playground(home.path(), options));
    run("--frames 5 --param scoring --save-file a.sav").success();
    let played = run("--frames 5 --param scoring --save-file a.sav --record a.ron").success();
    let replayed = run("--input a.ron").success();
    assert!(played.stdout.starts_with("score 5\n"));
    assert_eq!((replayed.stdout, replayed.stderr), (played.stdout, String::new()));
    assert!(run("--input a.ron --data a.sav").success().stderr.contains("changed since"));
    assert!(run("--input a.ron --param tone").success().stderr.contains("--param"));

    fs::write(home.path().join("a.ron"), "(inputs: [(fra").unwrap();
    run("--frames 5 --input a.ron --record b.ron").failure(&["a.ron:1:"]);
    assert!(!home.path().join("b.ron").exists());
    run("--param tone").failure(&["--frames"]);
}
