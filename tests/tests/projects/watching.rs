//! `axel8 run --watch`.

use axel8_tests::project::{Project, Running};
use axel8_tests::{axel8, test_cartridge};
use image::RgbImage;
use std::fs;
use std::io::Write;

const FOR_EVER: &str = "--headless --frames 1000000000000";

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
    let project = Project::new("watched");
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

    // No build has ever read this file well, and its name and its place say nothing.
    _ = fs::remove_file(project.folder.join("../cave.txt"));
    let map = r#"maps: {"cave": (tiles: "moth", legend: {'#': 0}, file: "../cave.txt")}, sprites:"#;
    project.edit("cart.ron", "sprites:", map);
    running.lines_until("there is no file");
    running.lines_until("did not build");
    project.write("../cave.txt", "#?");
    running.lines_until("cave.txt:1:2");
    running.lines_until("did not build");
    project.write("../cave.txt", "##");
    running.lines_until("Finished");
}

#[test]
fn a_watched_file_is_never_loaded_by_halves() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("cart.elf");
    let draft = home.path().join("draft");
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
