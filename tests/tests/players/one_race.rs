//! One recorded race, on every host.

use crate::wine::Wine;
use crate::{built_in, export_program};
use axel8_play::Script;
use axel8_sdk::Buttons;
use axel8_sdk::spec::input::Device;
use axel8_tests::browser::visit;
use axel8_tests::front_end::{Core, ports};
use axel8_tests::web::export;
use axel8_tests::{axel8, boot, outcome, root};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::fs;
use std::process::Command;
use tempfile::tempdir;

/// A hash of each picture, and one of all the sound.
fn hashes(pictures: impl Iterator<Item = Vec<u8>>, sound: impl FnOnce() -> Vec<i16>) -> Value {
    let pictures = Vec::from_iter(pictures.map(|rgba| Sha256::digest(rgba).to_vec()));
    let sound = Vec::from_iter(sound().into_iter().flat_map(i16::to_le_bytes));
    json!({ "pictures": pictures, "sound": Sha256::digest(sound).to_vec() })
}

/// The first course, played on a gamepad, which is all that the core knows of.
fn race() -> Script {
    let replay = fs::read(root().join("tests/replays/course-1.ron")).unwrap();
    let replay = Script::parse(&replay, "the replay").unwrap();
    assert!(
        replay.parameter.as_ref().is_none_or(|it| it.as_str().is_empty()),
        "the core takes none"
    );
    let mut race = Script::default();
    for frame in 0..replay.end() {
        let mut input = replay.input_at(frame);
        input.devices[0] = Device::Gamepad;
        // A page learns of a gamepad at its first press.
        input.pads[0].set(Buttons::L, frame == 0 || input.pads[0].contains(Buttons::L));
        race.record(frame, input);
    }
    race
}

#[test]
#[ignore = "needs Wine and Chromium; .ci/run runs it"]
fn every_host_gives_the_same_pictures_and_sound() {
    let home = tempdir().unwrap();
    let race = race();
    fs::write(home.path().join("race.ron"), race.to_string()).unwrap();
    let read = |name| fs::read(home.path().join(name)).unwrap();
    let captures = |command: &mut Command| {
        let options = "--headless --input race.ron --gif a.gif --wav a.wav --screenshot a.png";
        let log =
            outcome(command.current_dir(home.path()).args(options.split(' '))).success().stdout;
        let files = ["a.gif", "a.wav", "a.png"].map(read);
        fs::remove_file(home.path().join("a.gif")).unwrap();
        (log, files)
    };
    let expected = captures(axel8(home.path()).arg("run").arg(built_in()));
    assert!(expected.0.contains("gold"), "{}", expected.0);
    let program = export_program(home.path(), &built_in(), "race", &[]);
    assert!(captures(&mut Command::new(program)) == expected, "the program");
    let wine = Wine::start();
    let program = wine.export(&built_in(), "race.exe");
    assert!(captures(&mut wine.command(program)) == expected, "the program under Wine");

    // A GIF leaves pictures out, so the rest are held against the machine that gave those files.
    let inputs = Vec::from_iter((0..race.end()).map(|frame| race.input_at(frame)));
    let mut machine = boot(&built_in(), "", None);
    let pictures = inputs.iter().map(|input| {
        machine.run_frame(input);
        machine.display().rgba().flatten().collect()
    });
    let wav = hound::WavReader::new(&expected.1[1][..]).unwrap();
    let expected = hashes(pictures, || wav.into_samples().map(Result::unwrap).collect());
    let last = image::open(home.path().join("a.png")).unwrap().into_rgba8();
    assert!(machine.display().rgba().flatten().eq(last.into_raw()));

    let pad = Vec::from_iter(inputs.iter().map(|input| input.pads[0].bits()));
    let pad_file = home.path().join("pad.json");
    fs::write(&pad_file, json!(pad).to_string()).unwrap();
    let page = export(home.path(), &built_in(), &[]);
    assert!(visit("export-race.js", &page, &[pad_file.to_str().unwrap()]) == expected, "the page");

    let core = Core::start();
    assert!(core.load(None));
    ports(|ports| ports.pointer = [i16::MIN, i16::MIN, 0]);
    let pictures = inputs.iter().map(|input| {
        core.run_holding(input.pads[0]);
        ports(|ports| ports.picture.clone())
    });
    assert!(hashes(pictures, || ports(|ports| ports.sound.clone())) == expected, "the core");
}
