//! `axel8 FILE`, as "Open with" runs it.

use crate::highwater;
use axel8_tests::{axel8, outcome, root, test_cartridge};
use std::ffi::OsStr;
use std::fs;
use tempfile::tempdir;

#[test]
fn each_kind_of_file_plays_as_it_does_under_its_own_command() {
    let home = tempdir().unwrap();
    let picture = |command: &str, file: &OsStr| {
        let mut program = axel8(home.path());
        program.args(command.split_whitespace()).arg(file);
        outcome(program.args(["--headless", "--frames", "30", "--screenshot", "a.png"])).success();
        fs::read(home.path().join("a.png")).unwrap()
    };
    fs::write(home.path().join("Hill.PGM"), "P2 2 2 9 1 2 3 4").unwrap();
    fs::write(home.path().join("land.ron"), "(version: 1, shape: [Raise(20)])").unwrap();
    let fixtures = root().join("tests/fixtures/version-1").read_dir().unwrap();
    let state =
        fixtures.map(|it| it.unwrap().path()).find(|it| it.extension() == Some("state".as_ref()));
    for (command, file) in [
        ("run", test_cartridge("playground")),
        ("run", highwater()),
        ("run --state", state.unwrap()),
        ("fly", "Hill.PGM".into()),
        ("fly", "land.ron".into()),
    ] {
        assert!(picture("", file.as_ref()) == picture(command, file.as_ref()), "{file:?}");
    }
    assert!(
        picture("", highwater().join("cart.ron").as_ref()) == picture("run", highwater().as_ref())
    );
}

#[test]
fn a_mistyped_command_and_a_missing_file_are_each_called_that() {
    let home = tempdir().unwrap();
    outcome(axel8(home.path()).arg("biuld")).failure(&["unrecognized subcommand", "build"]);
    outcome(axel8(home.path()).arg("game.elf")).failure(&["cannot read game.elf"]);
}
