//! `axel8 export`, and its pages in a real browser.

mod console;
mod saves;

use axel8_machine::{Input, Status};
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_tests::browser::visit;
use axel8_tests::web::{export, unpack};
use axel8_tests::{axel8, boot, built_in_cartridge, outcome, root, test_cartridge};
use serde_json::{Value, json};
use std::fs;
use tempfile::tempdir;

/// Exports a test cartridge, and runs one of a script's scenarios on its page.
fn scenario(script: &str, cartridge: &str, parameter: &str, arguments: &[&str]) -> Value {
    let home = tempdir().unwrap();
    let page = export(home.path(), &test_cartridge(cartridge), &["--param", parameter]);
    visit(script, &page, arguments)
}

fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
}

#[test]
fn the_page_of_the_hello_project_is_small() {
    let home = tempdir().unwrap();
    let page = export(home.path(), &root().join("sdk/examples/hello"), &[]);
    let bytes = fs::metadata(page).unwrap().len();
    println!("{bytes} bytes");
    assert!(bytes < 200_000);
}

#[test]
fn a_page_carries_what_the_machine_loads_and_no_paths() {
    let home = tempdir().unwrap();
    let cartridge = test_cartridge("echo");
    let page = export(home.path(), &cartridge, &[]);
    let original = fs::read(&cartridge).unwrap();
    let carried = unpack(&page, "cartridge");
    let [before, after] =
        [&original, &carried].map(|elf| axel8_machine::Cartridge::load(elf, None).unwrap());
    assert!(before.rom() == after.rom() && before.initial_ram() == after.initial_ram());
    assert_eq!((before.entry(), before.segments()), (after.entry(), after.segments()));

    let checkout = root().to_str().unwrap();
    assert!(contains(&original, ".debug_info"));
    for file in [carried, unpack(&page, "runtime"), fs::read(page).unwrap()] {
        for text in [checkout, ".debug_info", ".cargo", ".rustup"] {
            assert!(!contains(&file, text), "{text}");
        }
    }
}

#[test]
fn a_failed_export_leaves_the_old_page() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("page.html"), "old").unwrap();
    fs::write(home.path().join("notes.txt"), "not a cartridge").unwrap();
    outcome(axel8(home.path()).args(["export", "notes.txt", "--html", "page.html"]))
        .failure(&["notes.txt", "not an ELF file"]);
    assert_eq!(fs::read_to_string(home.path().join("page.html")).unwrap(), "old");
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_race_matches_the_native_one_and_its_record_survives_a_reload() {
    let home = tempdir().unwrap();
    let replay = root().join("tests/replays/trial.ron");
    let native = |frames: &str, options: &[&str]| {
        let mut command = axel8(home.path());
        command.arg("run").arg(built_in_cartridge()).arg("--input").arg(&replay);
        command.args(["--headless", "--frames", frames, "--screenshot", "last.png"]).args(options);
        outcome(&mut command).success();
        let picture = image::open(home.path().join("last.png")).unwrap().into_rgba8();
        picture.iter().map(|&part| i64::from(part)).collect::<Vec<_>>()
    };
    // The race is over by frame 2,400, and frame 55 shows the list of courses, with their records.
    let page = export(home.path(), built_in_cartridge(), &[]);
    let script = Script::parse(&fs::read(&replay).unwrap(), "the replay").unwrap();
    let pad = Vec::from_iter((0..2400).map(|frame| script.input_at(frame).pads[0].bits()));
    let pad_file = home.path().join("pad.json");
    fs::write(&pad_file, json!(pad).to_string()).unwrap();
    let found = visit("export-replay.js", &page, &[pad_file.to_str().unwrap(), "600", "55"]);

    assert!(numbers(&found["picture"]) == native("600", &["--wav", "sound.wav"]));
    let sound = hound::WavReader::open(home.path().join("sound.wav")).unwrap();
    let samples: Vec<i64> =
        sound.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect();
    assert!(samples.len() == 600 * 800 * 2 && samples.iter().any(|&sample| sample != 0));
    assert!(numbers(&found["samples"]) == samples);
    assert!(numbers(&found["starts"]).windows(2).all(|pair| pair[1] - pair[0] == 800), "gaps");
    assert_eq!(found["audioBeforeGesture"], Value::Null);

    native("2400", &["--save-file", "record.sav"]);
    let with_record = native("55", &["--save-file", "record.sav"]);
    assert!(with_record != native("55", &[]));
    assert!(numbers(&found["pictureAfterReload"]) == with_record);
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_desktop_page_takes_input_keeps_time_and_shows_crashes() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("data"), [7, 0, 255]).unwrap();
    let options = ["--param", "</script>é", "--data", "data"];
    let page = export(home.path(), &test_cartridge("echo"), &options);
    let found = visit("export-desktop.js", &page, &[]);

    let title = "</title></script><!--<script>alert(1)</script> &amp; {script} é";
    let expected = json!({
        "titles": [title, title],
        "start": "start 1 </script>é [7, 0, 255]",
        "startAfterReload": "start 2 </script>é [7, 0, 255]",
        "startAfterReset": "start 3 </script>é [7, 0, 255]",
        "tap": ["16 0 0 0 0", "0 0 0 0 0"],
        "held": ["2048 0 0 0 0", "2048 0 0 0 0"],
        "blurred": [],
        "refocused": ["0 0 0 0 0"],
        // The second player stays the second when the first unplugs.
        "gamepads": ["17 8 0 0 0", "0 8 0 0 0", "0 0 0 0 0"],
        "corner": ["0 0 159 119 2", "0 0 159 119 0"],
        // Six of the display's pixels to each of the machine's, at a scale of 1.25.
        "width": 768,
        "afterStall": 1,
        "whileHidden": 0,
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&found[name], value, "{name}");
    }
    assert!(
        numbers(&found["atRates"]).iter().all(|frames| frames.abs_diff(600) <= 1),
        "{}",
        found["atRates"]
    );

    let mut machine = boot(&test_cartridge("echo"), "", None);
    machine.run_frame(&Input { pads: [Buttons::L | Buttons::R; _], ..Input::default() });
    let Status::Faulted(fault) = machine.status() else { panic!("it goes on") };
    let crash_screen: Vec<i64> = fault.crash_screen().rgba().flatten().map(i64::from).collect();
    assert!(numbers(&found["crashScreen"]) == crash_screen);
    assert!(found["crashLog"].to_string().contains("both shoulders"));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_phone_plays_by_touch_in_an_iframe_without_storage() {
    let home = tempdir().unwrap();
    let page = fs::read_to_string(export(home.path(), &test_cartridge("echo"), &[])).unwrap();
    let outer = format!(
        r#"<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
        <iframe sandbox="allow-scripts" allow="gamepad 'none'" srcdoc="{}"
            style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>"#,
        page.replace('&', "&amp;").replace('"', "&quot;")
    );
    fs::write(home.path().join("outer.html"), outer).unwrap();
    assert_eq!(
        visit("export-phone.js", &home.path().join("outer.html"), &[]),
        json!({ "beforeTap": [], "start": "start 1  []", "pressed": "17 0 0 0 0", "slid": "22 0 0 0 0", "lifted": "0 0 0 0 0" })
    );
}
