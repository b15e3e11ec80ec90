//! What is compiled, when, and what the cartridge then holds.

use crate::paths::assert_holds_none;
use crate::{picture, program};
use axel8_tests::project::Project;
use axel8_tests::{Outcome, axel8, outcome, root};
use image::Rgb;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

#[test]
fn a_moved_project_compiles_a_few_crates_once_for_all_commands() {
    let mut project = Project::fresh("My \"First\" Game");
    let moved = project.folder.with_file_name("somewhere else");
    fs::rename(&project.folder, &moved).unwrap();
    project.folder = moved;

    let run = project.axel8("run . --headless --frames 5 --screenshot shot.png").success();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let shot = picture(project.folder.join("shot.png"));
    assert_eq!(shot[(0, 119)], Rgb([0x1b, 0x1f, 0x3b]), "the night");
    assert_eq!(shot[(110, 60)], Rgb([0xf4, 0xf1, 0xe8]), "the spark");
    assert!((1..=8).contains(&run.stderr.matches("Compiling ").count()), "{}", run.stderr);
    // Everything that Cargo read lies in the project, apart from the converter.
    let built = project.built("my-first-game");
    let inputs = axel8_project::listed_inputs(&built);
    assert!(inputs.iter().any(|input| input.ends_with("sdk/src/lib.rs")));
    let inside = project.folder.canonicalize().unwrap();
    let is_own =
        |input: &PathBuf| input.starts_with(&inside) || input == project.command("").get_program();
    assert!(inputs.iter().all(is_own), "{inputs:?}");

    let compiles_nothing = |ran: Outcome| {
        assert!(!ran.stderr.contains("Compiling"), "{}", ran.stderr);
        ran.success().stdout
    };
    assert!(compiles_nothing(project.axel8("profile --frames 5")).contains("clear"));
    assert!(compiles_nothing(project.axel8("info")).contains("My \"First\" Game"));
    compiles_nothing(project.axel8("export --html game.html"));
    compiles_nothing(project.cargo("build"));
    let report = compiles_nothing(project.axel8("build"));
    assert!(["ROM ", "RAM ", "stack frames"].iter().all(|part| report.contains(part)), "{report}");

    let shipped = fs::read(project.folder.join("my-first-game.elf")).unwrap();
    assert!(shipped == fs::read(built).unwrap());
    assert_holds_none(&shipped, &["somewhere else", ".cargo", ".rustup", root().to_str().unwrap()]);
    project.axel8("run my-first-game.elf --headless --frames 5 --screenshot shipped.png").success();
    assert!(picture(project.folder.join("shipped.png")) == shot);
}

#[test]
fn cargo_plays_and_tests_with_the_same_cycles() {
    let project = Project::new("by-cargo");
    let log = "screen.present(); axel8_sdk::log!(\"{}\", clock::last_picture_cycles());";
    project.edit("src/main.rs", "screen.present();", log);

    let mut with_other_flags = project.command("run --headless --frames 9");
    let cycles = outcome(with_other_flags.env("RUSTFLAGS", "-Copt-level=0")).success().stdout;
    assert_eq!(cycles.lines().count(), 8);
    let by_cargo = project.cargo("run -- --headless --frames 9").success();
    assert_eq!(by_cargo.stdout, cycles);
    assert_eq!(project.axel8("run by-cargo.elf").status, Some(1), "only `build` writes it");
    project.axel8("build").success();
    assert_eq!(project.axel8("run by-cargo.elf --headless --frames 9").success().stdout, cycles);

    let tested = project.axel8("test").success().stdout;
    assert!(tested.contains(" cycles\n") && tested.ends_with("2 passed, 0 failed\n"), "{tested}");
    assert_eq!(project.cargo("test -q").success().stdout, tested);
    assert!(project.cargo("test cheap").success().stdout.ends_with("1 passed, 0 failed\n"));
    project.write("src/tests.rs", "");
    assert_eq!(project.cargo("test").success().stdout, "0 passed, 0 failed\n");
    project.axel8("test").failure(&["no test ran"]);

    project.cargo("doc -p axel8-sdk --no-deps").success();
    let reference = format!("target/{}/doc/axel8_sdk/struct.Screen.html", axel8_project::TARGET);
    assert!(project.read(&reference).contains("present"));
}

#[test]
fn contents_decide_what_is_built_and_not_times() {
    let project = Project::new("backdated");
    let cart = r#"(version: 1, title: "", sprites: {"moth": (file: "moth.png", size: (12, 12))},
        maps: {"cave": (tiles: "moth", file: "cave.csv")}, terrain: {"land": (file: "land.pgm")})"#;
    let logging = |word: &str| {
        let sum = "assets::LAND.iter().fold(0u32, |sum, &byte| sum.rotate_left(1) ^ byte as u32)";
        program(&format!("axel8_sdk::log!(\"{word} {{:?}} {{}}\", assets::CAVE.get(0, 0), {sum});"))
    };
    // Each has the size and the time of the file that it replaces.
    let move_in = |file: &str, text: &str| {
        project.write("older", text);
        let older = project.folder.join("older");
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        fs::File::options().write(true).open(&older).unwrap().set_modified(long_ago).unwrap();
        fs::rename(older, project.folder.join(file)).unwrap();
    };
    let log = || project.axel8("run --headless --frames 60").success().stdout;
    project.write("cart.ron", cart);
    move_in("cave.csv", "0,0");
    move_in("land.pgm", "P2 2 2 99 0 9 9 0");
    move_in("src/main.rs", &logging("one"));
    let first = log();
    let first_land = first.strip_prefix("one Some(0) ").expect(&first);

    move_in("cave.csv", "1,0");
    move_in("land.pgm", "P2 2 2 99 9 0 0 9");
    let second = log();
    assert_ne!(second.strip_prefix("one Some(1) ").expect(&second), first_land);
    move_in("src/main.rs", &logging("two"));
    assert_eq!(log(), second.replace("one", "two"));
}

#[test]
fn a_folder_that_is_no_project_is_named() {
    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| outcome(axel8(home.path()).args(arguments));
    run(&["build"]).failure(&["not in a cartridge's project", "axel8 new"]);
    run(&["test", "."]).failure(&["no Cargo.toml"]);
    run(&["run", ".", "--headless", "--frames", "1"]).failure(&["no Cargo.toml"]);
}

#[cfg(unix)]
#[test]
fn a_missing_target_gives_the_command_that_installs_it() {
    let project = Project::fresh("no-target");
    // The real compiler, with a sysroot that holds no libraries. Through `sh`, the script needs no
    // handle of ours, which another thread's child could hold open while it runs.
    let script = "printf '#!/bin/sh\\nexec rustc --sysroot . \"$@\"' >bare && chmod +x bare";
    outcome(std::process::Command::new("sh").args(["-c", script]).current_dir(&project.folder));
    outcome(project.command("build").env("RUSTC", project.folder.join("bare")))
        .failure(&["rustup target add riscv32im-unknown-none-elf"]);
}
