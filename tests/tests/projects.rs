//! Making, building, testing and watching projects, outside the checkout.

use axel8_tests::project::{Project, Running};
use axel8_tests::{axel8, outcome, root, test_cartridge};
use image::{Rgb, RgbImage};
use std::fs;
use std::io::Write;
use std::path::Path;

const FOR_EVER: &str = "--headless --frames 1000000000000";

fn picture(path: impl AsRef<Path>) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

#[test]
fn a_new_project_runs_tests_profiles_and_builds_after_it_is_moved() {
    let mut project = Project::new("My \"First\" Game");
    let moved = project.folder.with_file_name("somewhere else");
    fs::rename(&project.folder, &moved).unwrap();
    project.folder = moved;

    let run = project.axel8("run . --headless --frames 5 --screenshot shot.png").success();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let shot = picture(project.folder.join("shot.png"));
    assert_eq!(shot[(0, 119)], Rgb([0x1b, 0x1f, 0x3b]), "the night");
    assert_eq!(shot[(110, 60)], Rgb([0xf4, 0xf1, 0xe8]), "the spark");
    // Everything that Cargo read lies in the project.
    let built = project.target.join(axel8_project::TARGET).join("debug/my-first-game");
    let inputs = axel8_project::listed_inputs(&built);
    assert!(inputs.iter().any(|input| input.ends_with("sdk/src/lib.rs")));
    let inside = project.folder.canonicalize().unwrap();
    assert!(inputs.iter().all(|input| input.starts_with(&inside)), "{inputs:?}");

    let tested = project.axel8("test").success().stdout;
    assert!(tested.contains(" cycles\n") && tested.ends_with("2 passed, 0 failed\n"), "{tested}");
    assert!(project.axel8("profile --frames 5").success().stdout.contains("clear"));
    assert!(project.axel8("info").success().stdout.contains("My \"First\" Game"));

    let report = project.axel8("build").success().stdout;
    assert!(report.contains("ROM ") && report.contains("RAM "), "{report}");
    let shipped = fs::read(project.folder.join("my-first-game.elf")).unwrap();
    for private in ["somewhere else", ".cargo", ".rustup", root().to_str().unwrap()] {
        assert!(!String::from_utf8_lossy(&shipped).contains(private), "it holds {private}");
    }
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

    assert_eq!(project.cargo("test -q").success().stdout, project.axel8("test").success().stdout);
    assert!(project.cargo("test cheap").success().stdout.ends_with("1 passed, 0 failed\n"));
    project.write("src/tests.rs", "");
    assert_eq!(project.cargo("test").success().stdout, "0 passed, 0 failed\n");
    project.axel8("test").failure(&["no test ran"]);
}

#[test]
fn new_overwrites_nothing_and_gives_each_project_its_own_save_id() {
    let [one, other] = ["same", "same"].map(Project::new);
    assert_ne!(one.read("cart.ron"), other.read("cart.ron"));
    assert_eq!(one.read("sdk/LICENSE"), fs::read_to_string(root().join("LICENSE")).unwrap());

    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("cart.ron"), "mine").unwrap();
    outcome(axel8(home.path()).args(["new", "."])).failure(&["cart.ron exists already"]);
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(home.path().join("cart.ron")).unwrap(), "mine");
    outcome(axel8(home.path()).args(["new", "cart.ron"])).failure(&["cannot write cart.ron"]);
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
    let project = Project::new("no-target");
    // The real compiler, with a sysroot that holds no libraries. Through `sh`, the script needs no
    // handle of ours, which another thread's child could hold open while it runs.
    let script = "printf '#!/bin/sh\\nexec rustc --sysroot . \"$@\"' >bare && chmod +x bare";
    outcome(std::process::Command::new("sh").args(["-c", script]).current_dir(&project.folder));
    outcome(project.command("build").env("RUSTC", project.folder.join("bare")))
        .failure(&["rustup target add riscv32im-unknown-none-elf"]);
}

#[test]
fn the_harness_tells_good_tests_from_bad() {
    let project = Project::new("harness");
    project.write("src/tests.rs", include_str!("../cartridges/harness.rs"));
    let passing = project.axel8("test --filter pass::").success().stdout;
    assert!(passing.ends_with("6 passed, 0 failed\n") && !passing.contains("chatter"), "{passing}");
    assert!(project.axel8("test --filter pass:: --show-output").stdout.contains("chatter"));

    let failing = project.axel8("test --filter fail::");
    assert_eq!(failing.status, Some(1));
    let reasons = [
        ("a_bad_name", "a screenshot's name"),
        ("a_fault", "stack overflow"),
        ("a_panic", "last words\n    panic: on purpose (src/tests.rs:"),
        ("an_endless_loop", "limit of 3000000 cycles"),
        ("an_exit", "status 3"),
        ("endless_sleep", "limit of 1000000000 cycles"),
        ("measuring_across_pictures", "presented a picture"),
    ];
    let reports: Vec<_> = failing.stdout.split("test tests::fail::").skip(1).collect();
    assert_eq!(reports.len(), reasons.len(), "{}", failing.stdout);
    for (report, (name, reason)) in reports.into_iter().zip(reasons) {
        assert!(report.starts_with(name) && report.contains("FAILED"), "{report}");
        assert!(report.contains(reason), "{report}");
    }
    check_screenshots(&project);
}

fn check_screenshots(project: &Project) {
    let fails_with = |reason: &str| {
        let tested = project.axel8("test --filter a_dot");
        assert!(tested.status == Some(1) && tested.stdout.contains(reason), "{tested:?}");
    };
    let golden = project.folder.join("screenshots/dot.png");
    let failures = project.folder.join("screenshots/failures");
    fails_with("--refresh");
    assert!(!golden.exists());
    project.axel8("test --filter a_dot --refresh").success();
    let right = picture(&golden);
    assert_eq!((right[(3, 4)], right[(4, 3)]), (Rgb([255, 128, 0]), Rgb([0, 0, 0])));

    let mut wrong = right.clone();
    wrong[(9, 7)] = Rgb([0, 0, 1]);
    wrong.save(&golden).unwrap();
    fails_with("1 of its pixels");
    assert!(picture(&golden) == wrong && picture(failures.join("dot.expected.png")) == wrong);
    assert!(picture(failures.join("dot.actual.png")) == right);
    let difference = picture(failures.join("dot.difference.png"));
    let marked = difference.enumerate_pixels().filter(|(.., color)| color.0 == [255, 0, 255]);
    assert_eq!(marked.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), [(9, 7)]);

    RgbImage::new(320, 240).save(&golden).unwrap();
    fails_with("320 x 240");
    // Only colours count, so another program may save the file in another form.
    right.save(&golden).unwrap();
    project.axel8("test --filter a_dot").success();
    assert_eq!(fs::read_dir(failures).unwrap().count(), 0);
}

/// Logs what it was built from and what RAM held, and then that it is still running.
const WATCHED: &str = r#"
    #![no_std]
    #![no_main]
    use axel8_sdk::{Console, clock, log};
    axel8_sdk::entry!(main);
    axel8_sdk::assets!();

    fn main(Console { mut screen, .. }: Console) {
        let ram = core::mem::replace(&mut screen.pixels_mut()[0][0], 9);
        log!("boot one, {} moths, RAM {ram}{}", assets::MOTH.len(), include_str!("../../note"));
        loop {
            screen.present();
            if clock::frame() % 2000 == 0 {
                log!("running one");
            }
        }
    }
"#;

#[track_caller]
fn assert_next_boot(running: &Running, expected: &str) {
    assert_eq!(running.lines_until("boot ").last().unwrap(), expected);
}

#[test]
fn a_watched_project_reloads_once_for_each_change_and_outlives_failed_builds() {
    let mut project = Project::new("watched");
    // In the shared folder, other projects rebuild the SDK, and that changes this cartridge too.
    project.target.set_file_name("watched");
    project.write("../note", "");
    project.write("src/main.rs", "not Rust");
    let running = Running::start(&mut project.command(&format!("run --watch {FOR_EVER}")));
    running.lines_until("did not build");
    project.write("src/main.rs", WATCHED);
    assert_next_boot(&running, "boot one, 2 moths, RAM 0");

    let second = WATCHED.replace("one", "two");
    project.write("src/main.rs", &second[..second.len() - 30]);
    let meanwhile = [running.lines_until("did not build"), running.lines_until("running one")];
    assert!(!meanwhile.concat().concat().contains("boot one,"), "{meanwhile:?}");
    project.write("draft", second);
    fs::rename(project.folder.join("draft"), project.folder.join("src/main.rs")).unwrap();
    assert_next_boot(&running, "boot two, 2 moths, RAM 0");

    // This one builds the same cartridge, so the next boot is the sprite sheet's.
    project.write("unused.ron", "()");
    running.lines_until("Finished");
    RgbImage::new(36, 12).save(project.folder.join("moth.png")).unwrap();
    assert_next_boot(&running, "boot two, 3 moths, RAM 0");
    project.write("../note", ", noted");
    assert_next_boot(&running, "boot two, 3 moths, RAM 0, noted");
}

#[test]
fn a_watched_file_is_never_loaded_by_halves() {
    let home = tempfile::tempdir().unwrap();
    let (path, draft) = (home.path().join("cart.elf"), home.path().join("draft"));
    let original = fs::read(test_cartridge("reloaded")).unwrap();
    let at = original.windows(6).position(|bytes| bytes == b"boot 0").unwrap() + 5;
    let version = |digit: u8| [&original[..at], &[digit], &original[at + 1..]].concat();
    fs::write(&path, &original).unwrap();
    let options = format!("run cart.elf --save-file save --watch {FOR_EVER}");
    let running = Running::start(axel8(home.path()).args(options.split(' ')));
    assert_next_boot(&running, "boot 0, RAM 0, boots 1");

    let second = version(b'1');
    let (first_half, second_half) = second.split_at(second.len() / 2);
    let mut file = fs::File::create(&path).unwrap();
    file.write_all(first_half).unwrap();
    let meanwhile = [running.lines_until("waiting for a change"), running.lines_until("running")];
    assert!(!meanwhile.concat().concat().contains("boot "), "{meanwhile:?}");
    file.write_all(second_half).unwrap();
    assert_next_boot(&running, "boot 1, RAM 0, boots 2");

    fs::write(&draft, version(b'2')).unwrap();
    fs::rename(&draft, &path).unwrap();
    assert_next_boot(&running, "boot 2, RAM 0, boots 3");
}

#[test]
fn the_tutorial_can_be_followed() {
    let project = Project::new("bricks");
    let tutorial = fs::read_to_string(root().join("docs/tutorial.md")).unwrap();
    for step in tutorial.split("\n## ").filter(|step| step.contains("```")) {
        for [prose, listing] in step.split("```").collect::<Vec<_>>().as_chunks().0 {
            let (language, text) = listing.split_once('\n').unwrap();
            // The sentence before a listing ends with the name of its file.
            let file = prose.rsplit('`').nth(1).unwrap_or_default();
            match language {
                "rust" => project.write(file, text),
                "diff" => text.split("@@\n").for_each(|hunk| apply(&project, file, hunk)),
                "sh" => text.lines().for_each(|line| run_command(&project, line)),
                _ => panic!("nothing checks a listing of {language:?}"),
            }
        }
        let played = project.axel8("run --headless --frames 60").success();
        assert!(!played.stderr.contains("warning"), "{}", played.stderr);
    }
    for made in ["screenshots/start.png", "bricks.elf", "bricks.html"] {
        assert!(project.folder.join(made).exists(), "there is no {made}");
    }
}

fn apply(project: &Project, file: &str, hunk: &str) {
    let without = |mark| {
        let kept = hunk.lines().filter(|line| !line.starts_with(mark));
        kept.map(|line| format!("\n{}", &line[1..])).collect::<String>()
    };
    let (old, new) = (without('+'), without('-'));
    let text = format!("\n{}", project.read(file));
    assert_eq!(text.matches(&old).count(), 1, "a reader could not place this in {file}:\n{hunk}");
    project.write(file, &text.replace(&old, &new)[1..]);
}

fn run_command(project: &Project, line: &str) {
    if !["axel8 new bricks", "cd bricks", "axel8 run --watch"].contains(&line) {
        project.axel8(line.strip_prefix("axel8 ").unwrap()).success();
    }
}
