//! `axel8 export --exe`, for this system.
#![cfg(target_os = "linux")]

use crate::{contains, export_program, highwater};
use axel8_tests::window::{Desktop, wait_for};
use axel8_tests::{axel8, outcome, root, test_cartridge};
use std::process::Command;
use std::{env, fs};
use tempfile::tempdir;

#[test]
fn a_program_has_its_data_and_parameter_and_takes_the_options_of_run() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("data"), [7, 0, 255]).unwrap();
    let options = ["--param", "easy", "--data", "data"];
    let program = export_program(home.path(), &test_cartridge("echo"), "echo", &options);
    fs::remove_file(home.path().join("data")).unwrap();
    let run = |more: &str| {
        let mut command = Command::new(&program);
        command.current_dir(home.path()).args(["--headless", "--frames", "1"]);
        outcome(command.args(more.split_whitespace()))
    };
    assert!(run("--save-file a.sav").success().stdout.starts_with("start 1 easy [7, 0, 255]\n"));
    assert!(run("--save-file a.sav --param hard").success().stdout.starts_with("start 2 hard"));
    fs::write(home.path().join("a.ron"), "(inputs: [(frame: 0, buttons: [A])])").unwrap();
    assert!(run("--input a.ron").success().stdout.ends_with("easy [7, 0, 255]\n16 0 0 0 0\n"));
    run("--screenshot echo").failure(&["would replace", "a program"]);

    let notices = run("--licences").success().stdout;
    for words in ["Permission is hereby granted", "winit", "Apache License", "wgpu", "UNICODE"] {
        assert!(notices.contains(words), "{words}");
    }
    let bytes = fs::read(&program).unwrap();
    let cargo = env::var_os("CARGO_HOME").map(Into::into);
    let cargo = cargo.unwrap_or_else(|| env::home_dir().unwrap().join(".cargo"));
    let plain = fs::read(axel8(home.path()).get_program()).unwrap();
    assert!(contains(&plain, cargo.join("registry").to_str().unwrap()));
    for folder in [&cargo, root(), home.path()] {
        assert!(!contains(&bytes, folder.to_str().unwrap()), "{}", folder.display());
    }

    fs::write(&program, &bytes[..bytes.len() - 100]).unwrap();
    run("").failure(&["damaged", "get it again"]);
}

#[test]
fn what_cannot_make_a_program_is_refused_and_nothing_is_replaced() {
    let home = tempdir().unwrap();
    let cartridge = test_cartridge("echo");
    export_program(home.path(), &cartridge, "game", &[]);
    fs::copy(&cartridge, home.path().join("echo.elf")).unwrap();
    fs::write(home.path().join("notes.txt"), "notes").unwrap();
    let stamp = "AXEL8-PLAYER-1:0000000000000000\0";
    fs::write(home.path().join("axel8.exe"), format!("MZ{stamp}")).unwrap();
    fs::write(home.path().join("mac"), [b"\xCF\xFA\xED\xFE", stamp.as_bytes()].concat()).unwrap();
    for (options, words) in [
        ("", &["--html", "--zip", "--exe"][..]),
        ("--exe echo.elf", &["which this command reads"]),
        ("--exe notes.txt", &["would replace", "another kind of file"]),
        ("--zip game", &["would replace", "a program"]),
        ("--exe game --player game", &["which this command reads"]),
        ("--exe new --player game", &["a game already"]),
        ("--exe new --player notes.txt", &["notes.txt", "not an axel8"]),
        ("--exe new --player axel8.exe", &["end its name in .exe"]),
        ("--exe new.exe --player axel8.exe", &["cannot make a program for Windows"]),
        ("--exe new --player mac", &["macOS", "export a page"]),
    ] {
        let mut command = axel8(home.path());
        outcome(command.args(["export", "echo.elf"]).args(options.split_whitespace()))
            .failure(words);
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 5);
    assert_eq!(fs::read(home.path().join("notes.txt")).unwrap(), b"notes");
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_program_plays_from_any_folder_with_no_adapter_or_sound_and_keeps_its_save() {
    let desktop = Desktop::new(1);
    let folder = desktop.home().join("Mes jeux préférés");
    fs::create_dir(&folder).unwrap();
    let program = export_program(&folder, &test_cartridge("playground"), "Jeu d'été", &[]);
    for score in 0..2 {
        let mut command = desktop.command(&program);
        let window = desktop.open(Desktop::without_adapter(command.current_dir(&folder)));
        window.await_line(&format!("score {score}"));
        wait_for("the picture", || {
            (desktop.picture(1, 1)[(0, 0)].0 == [0x20, 0x40, 0xC0]).then_some(())
        });
        window.focus();
        desktop.xdotool("key z");
        window.await_line(&format!("score {}", score + 1));
        assert!(window.close().success().stderr.contains("no sound"));
    }
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn a_program_s_window_has_the_title_and_the_label() {
    let desktop = Desktop::new(1);
    let program = export_program(desktop.home(), &highwater(), "game", &[]);
    let window = desktop.open(&mut desktop.command(&program));
    assert_eq!(window.command("getwindowname", ""), "Highwater - AXEL-8\n");
    let mut xprop = desktop.command("xprop");
    xprop.args([
        "-notype",
        "-f",
        "_NET_WM_ICON",
        "32c",
        " $0+",
        "-id",
        window.id(),
        "_NET_WM_ICON",
    ]);
    let words = outcome(&mut xprop).success().stdout;
    let words = Vec::from_iter(words.split([' ', ',']).filter_map(|word| word.parse::<u32>().ok()));
    let [width, height, pixels @ ..] = &words[..] else { panic!("there is no icon") };
    assert_eq!((*width, *height), (128, 128));

    // The label is wider than it is tall, so it fills the middle three quarters.
    let label = image::open(highwater().join("label.png")).unwrap().into_rgba8();
    let expected = image::imageops::thumbnail(&label, 128, 96);
    let (above, rest) = pixels.split_at(16 * 128);
    assert!(above.iter().all(|argb| argb >> 24 == 0));
    let differences = rest.iter().zip(expected.pixels()).flat_map(|(argb, pixel)| {
        let found = argb.rotate_left(8).to_be_bytes();
        found.into_iter().zip(pixel.0).map(|(found, wanted)| u32::from(found.abs_diff(wanted)))
    });
    // Two ways of shrinking differ only along edges.
    assert!(differences.sum::<u32>() < 8 * 4 * 128 * 96);
}
