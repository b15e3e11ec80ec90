//! Whatever stops the program from writing, it says so and leaves the old files whole.

use crate::{PLAY, command, files_in, home};
use axel8_tests::project::{Project, Running};
use axel8_tests::window::wait_for;
use axel8_tests::{Outcome, outcome, with_a_full_disk};
use std::io::Write;
use std::process::Command;
use std::{fs, io, thread};

/// Runs a command that writes the file `name`, and runs it again on a full disk.
#[track_caller]
fn again_on_a_full_disk(command: &mut Command, name: &str) -> Outcome {
    outcome(command).success();
    let folder = command.get_current_dir().unwrap();
    let before = files_in(folder);
    let again = outcome(&mut with_a_full_disk(command));
    let said = format!("{}{}", again.stdout, again.stderr);
    assert!(
        said.lines().any(|line| line.contains("cannot write") && line.contains(name)),
        "{said}"
    );
    assert!(files_in(folder) == before, "{name}");
    again
}

#[test]
fn a_full_disk_is_named_and_leaves_every_file_whole() {
    let home = home();
    for (start, option, name) in [
        (PLAY, "--save-file", "a.sav"),
        (PLAY, "--record", "a.ron"),
        (PLAY, "--gif", "a.gif"),
        (PLAY, "--wav", "a.wav"),
        (PLAY, "--screenshot", "a.png"),
        ("profile cart.elf --frames 9", "--json", "a.json"),
        ("profile --frames 9", "--folded", "a.txt"),
        ("profile cart.elf --frames 2", "--html", "a.html"),
        ("export cart.elf", "--html", "b.html"),
        ("fly map.pgm", "--write-world", "a.world"),
    ] {
        let mut command = command(&home, &format!("{start} {option} {name}"));
        assert_eq!(again_on_a_full_disk(&mut command, name).status, Some(1), "{name}");
    }
}

#[test]
fn a_project_that_did_not_fit_on_the_disk_can_be_made_later() {
    let home = home();
    let mut new = command(&home, "new game");
    outcome(&mut with_a_full_disk(&new)).failure(&["cannot write game"]);
    outcome(&mut new).success();
}

#[test]
fn a_project_s_commands_name_a_full_disk_and_a_closed_pipe() {
    let project = Project::new("full-disk");
    // Cargo has room, so that it is `axel8` which finds none.
    let script =
        r#"printf '#!/bin/sh\nulimit -S -f unlimited\nexec cargo "$@"' >roomy; chmod +x roomy"#;
    outcome(Command::new("sh").args(["-c", script]).current_dir(&project.folder)).success();
    let command = |arguments| {
        let mut command = project.command(arguments);
        command.env("CARGO", project.folder.join("roomy"));
        command
    };
    let test = r#"axel8_sdk::tests!(shot);
        fn shot(mut console: axel8_sdk::Console) {
            axel8_sdk::testing::assert_screenshot(&mut console.screen, "shot");
        }"#;
    project.write("src/tests.rs", test);
    let mut refresh = command("test .. --refresh");
    fs::create_dir_all(project.folder.join("screenshots")).unwrap();
    refresh.current_dir(project.folder.join("screenshots"));
    assert_eq!(again_on_a_full_disk(&mut refresh, "shot.png").status, Some(1));
    again_on_a_full_disk(&mut command("build"), "full-disk.elf").failure(&[]);
    ["test", "build"].into_iter().for_each(|verb| into_a_closed_pipe(command(verb)));
}

#[track_caller]
fn into_a_closed_pipe(mut command: Command) {
    let (_, mut writer) = io::pipe().unwrap();
    // Another thread's child may hold the reading end for a moment.
    wait_for("the pipe to close", || writer.write(b"?").err());
    outcome(command.stdout(writer)).failure(&["cannot write to standard output"]);
}

#[test]
fn a_closed_pipe_is_named() {
    let home = home();
    for arguments in [PLAY, "profile cart.elf --frames 2", "disasm cart.elf", "info", "new game"] {
        into_a_closed_pipe(command(&home, arguments));
    }
}

#[test]
fn a_run_that_is_killed_leaves_the_folder_as_it_was() {
    let home = home();
    fs::write(home.path().join("a.gif"), "old").unwrap();
    let before = files_in(home.path());
    let arguments = "run cart.elf --headless --frames 99999999 --gif a.gif --screenshot a.png";
    Running::start(&mut command(&home, arguments)).lines_until("score");
    assert!(files_in(home.path()) == before);
}

#[test]
fn a_recording_can_go_to_a_named_pipe() {
    let home = home();
    let pipe = home.path().join("pipe");
    outcome(Command::new("mkfifo").arg(&pipe)).success();
    let _running = Running::start(&mut command(&home, &format!("{PLAY} --record pipe")));
    let reader = thread::spawn(|| fs::read_to_string(pipe).unwrap());
    wait_for("the recording", || reader.is_finished().then_some(()));
    assert!(reader.join().unwrap().contains("frames: 60,"));
}
