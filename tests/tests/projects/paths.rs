//! What authors give away holds none of their computer's paths.

use crate::program;
use axel8_play::Moment;
use axel8_tests::project::Project;
use axel8_tests::web::unpack;
use axel8_tests::window::Desktop;
use std::{env, fs};

#[track_caller]
pub fn assert_holds_none(file: &[u8], words: &[&str]) {
    let text = String::from_utf8_lossy(file);
    for word in words {
        assert!(!text.contains(word), "it holds {word}");
    }
}

/// A project whose library beside it can panic, which puts that file's name in ROM.
fn borrower(name: &str, body: &str) -> Project {
    let project = Project::new(name);
    project.write("../tools/Cargo.toml", "[package]\nname = 'tools'\nedition = '2024'\n");
    project.write("../tools/src/lib.rs", "#![no_std]\npub fn fail() { panic!(\"as asked\") }");
    project.edit("Cargo.toml", "[dependencies]", "[dependencies]\ntools.path = '../tools'");
    project.write("src/main.rs", program(body));
    project
}

#[track_caller]
fn assert_names_only_the_library(cartridge: &[u8]) {
    assert!(String::from_utf8_lossy(cartridge).replace('\\', "/").contains("../tools/src/lib.rs"));
    let place = Project::place("").canonicalize().unwrap();
    let home = env::home_dir().unwrap().join("");
    let private = [place.to_str().unwrap(), home.to_str().unwrap(), "projects/borrower"];
    assert_holds_none(cartridge, &private);
}

#[test]
fn a_library_outside_the_project_is_named_from_the_project() {
    let project = borrower("borrower", "tools::fail();");
    // Cargo has not been told of the paths yet, as in a fresh clone.
    _ = fs::remove_file(project.folder.join("target/axel8/paths.toml"));
    let played = project.cargo("run -- --headless --frames 1");
    assert!(played.stderr.replace('\\', "/").contains("(../tools/src/lib.rs:2"), "{played:?}");
    assert_names_only_the_library(&fs::read(project.built("borrower")).unwrap());

    project.axel8("build").success();
    assert_names_only_the_library(&fs::read(project.folder.join("borrower.elf")).unwrap());
    project.axel8("export --html game.html").success();
    assert_names_only_the_library(&unpack(&project.folder.join("game.html"), "cartridge"));
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_state_that_is_saved_in_a_project_holds_no_path() {
    let body = "let mut screen = _console.screen;
        while axel8_sdk::input::pad(3).held.is_empty() { screen.present(); }
        tools::fail();";
    let project = borrower("borrower-in-a-window", body);
    project.axel8("info").success();
    let desktop = Desktop::new(1);
    let window = desktop.open(desktop.axel8().arg("run").arg(&project.folder));
    window.focus();
    desktop.xdotool("key F5");
    let state = Moment::decode(&fs::read(desktop.await_state()).unwrap()).unwrap();
    assert_names_only_the_library(&state.file.elf);
}
