//! The example `gunship`, flown by its `mission.ron`.

use axel8_machine::Status;
use axel8_play::Script;
use axel8_project::Build;
use axel8_sdk::spec::memory::WORK_RAM;
use axel8_tests::{axel8, boot, outcome, root};
use std::fs;
use std::path::PathBuf;

fn gunship() -> PathBuf {
    root().join("sdk/examples/gunship")
}

#[test]
#[ignore = "makes a world of 1024, and plays for a minute"]
fn the_mission_is_won_with_sound_and_no_late_picture() {
    let replay = fs::read(gunship().join("mission.ron")).unwrap();
    let replay = Script::parse(&replay, "mission.ron").unwrap();
    let cartridge = Build::new(&gunship()).arguments(&["--quiet"]).run().unwrap();
    let mut machine = boot(&cartridge, "", None);
    let mut log = Vec::new();
    let mut frames_with_sound = 0;
    for frame in 0..replay.end() {
        let output = machine.run_frame(&replay.input_at(frame));
        assert!(
            output.picture.is_none_or(|picture| !picture.late),
            "{frame}: {:?}",
            output.picture
        );
        frames_with_sound += u64::from(output.samples.iter().any(|pair| *pair != [0, 0]));
        log.extend(&output.log);
        assert_eq!(*machine.status(), Status::Running);
    }
    let log = String::from_utf8(log).unwrap();
    let seconds = log.strip_prefix("won in ").and_then(|rest| rest.split(' ').next());
    assert!(seconds.is_some_and(|seconds| seconds.parse::<u32>().unwrap() >= 40), "{log:?}");
    assert!(machine.pictures() + 2 >= replay.end() && frames_with_sound > replay.end() / 2);
}

#[test]
#[ignore = "profiles the whole mission"]
fn the_mission_leaves_8_000_bytes_of_ram_free() {
    let home = tempfile::tempdir().unwrap();
    let most = (WORK_RAM.size() - 8_000).to_string();
    let arguments = ["profile", "--input", "mission.ron", "--max-ram", &most];
    outcome(axel8(home.path()).current_dir(gunship()).args(arguments)).success();
}

#[test]
#[ignore = "builds the game twice more"]
fn its_own_pilots_win_and_lose() {
    let home = tempfile::tempdir().unwrap();
    let tested = outcome(axel8(home.path()).arg("test").arg(gunship())).success();
    assert!(tested.stdout.ends_with("2 passed, 0 failed\n"), "{}", tested.stdout);
}

#[test]
fn it_has_under_800_lines() {
    let files = fs::read_dir(gunship().join("src")).unwrap();
    let lines = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap().lines().count());
    assert!(lines.sum::<usize>() < 800);
}
