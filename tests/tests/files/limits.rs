//! Under a cap of 1 GB, every input is refused with a short message if it is vast, deep or empty.

use axel8_tests::assembly::{assemble, machine_for};
use axel8_tests::window::Desktop;
use axel8_tests::{axel8, outcome, with_one_gigabyte};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::path::Path;

const MEGABYTE: usize = 1 << 20;

/// What the file holds.
enum Contents {
    /// 64 GB of zeros, which take no room on the disk.
    Vast,
    /// A start, and then one piece again and again.
    Text(&'static str, &'static str, usize),
    Bytes(Vec<u8>),
}
use Contents::*;

const EMPTY: Contents = Bytes(Vec::new());
const DEEP: Contents = Text("", "([{", 20_000);

fn with_manifest(byte: char, count: usize) -> Contents {
    Bytes(assemble(&format!("nop\n.section .axel8.manifest\n.fill {count}, 1, {}", byte as u8)))
}

fn state(packed: &[u8]) -> Contents {
    Bytes([&b"AXEL8STA\x01\0\0\0"[..], &Sha256::digest(packed), packed].concat())
}

fn state_with_a_long_recording() -> Contents {
    let elf = assemble("nop");
    let recording = " ".repeat(176 * MEGABYTE + 1);
    let fields = (&elf, None::<&[u8]>, Some(recording), machine_for(&elf).state().clone());
    let contents = postcard::to_stdvec(&fields).unwrap();
    state(&lz4_flex::block::compress_prepend_size(&contents))
}

impl Contents {
    fn write(self, path: &Path) {
        match self {
            Vast => File::create(path).and_then(|file| file.set_len(64 << 30)),
            Text(start, piece, count) => fs::write(path, start.to_owned() + &piece.repeat(count)),
            Bytes(bytes) => fs::write(path, bytes),
        }
        .unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb; .ci/run runs it"]
fn vast_or_deep_settings_are_refused_with_the_cause() {
    let desktop = Desktop::new(1);
    for (contents, cause) in
        [(Vast, "the limit is 65536 bytes; using the default settings"), (DEEP, "settings.ron:1:2")]
    {
        contents.write(&desktop.home().join("config/axel8/settings.ron"));
        let mut command = desktop.axel8();
        // A graphics driver alone may pass the cap. The settings are read before one is looked for.
        command.args(["run", "--frames", "1"]).env("WGPU_BACKEND", "metal");
        let stderr = outcome(&mut with_one_gigabyte(&command)).stderr;
        assert!(stderr.len() < 1000 && stderr.contains(cause), "{stderr:.1000}");
    }
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn a_state_with_an_overlong_recording_is_refused() {
    let home = tempfile::tempdir().unwrap();
    state_with_a_long_recording().write(&home.path().join("in.state"));
    let mut command = axel8(home.path());
    command.args(["run", "--headless", "--frames", "1", "--state", "in.state"]);
    outcome(&mut with_one_gigabyte(&command)).failure(&["in.state", "recording is too big"]);
}

#[test]
fn each_input_is_refused_with_the_cause() {
    const SCRIPT: &str = "run --headless --frames 1 --input in.ron";
    const STATE: &str = "run --headless --frames 1 --state in.state";
    const SAVE: &str = "run --headless --frames 1 --save-file in.sav";
    const BASELINE: &str = "profile --baseline in.json";
    let parameter = format!("run --param {}", "x".repeat(256));
    let cases = [
        ("info in.elf", Vast, "the limit is 134217728 bytes"),
        ("info in.elf", EMPTY, "is empty"),
        ("info in.elf", with_manifest('x', 2_097_153), "manifest is too big: the limit is 2097152"),
        ("info in.elf", with_manifest('(', 2_097_152), "manifest:1:2"),
        ("run --data in.bin", Vast, "the limit is 4194304 bytes"),
        (SCRIPT, Vast, "the limit is 184549376 bytes"),
        (SCRIPT, DEEP, "in.ron:1:2"),
        (SCRIPT, Text("", "/*", MEGABYTE), "Unclosed block comment"),
        (SCRIPT, Text("(", "x", MEGABYTE), "expected one of"),
        (STATE, Vast, "the limit is 327155712 bytes"),
        (SCRIPT, EMPTY, "is empty"),
        (STATE, EMPTY, "is empty"),
        (STATE, state(&vec![0x14; 2 * MEGABYTE]), "unpacks to over 327155712 bytes"),
        (STATE, state(&lz4_flex::block::compress_prepend_size(b"?")), "it is damaged"),
        (SAVE, Vast, "the limit is 65536 bytes; starting with an empty save"),
        (SAVE, EMPTY, "is empty"),
        (BASELINE, Vast, "the limit is 33554432 bytes"),
        (BASELINE, EMPTY, "is empty"),
        (BASELINE, Text("{\"a\":", "[", MEGABYTE), "not JSON"),
        ("fly in.ron", Vast, "the limit is"),
        ("fly in.ron", DEEP, "in.ron:1:2"),
    ];

    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        outcome(&mut with_one_gigabyte(axel8(home.path()).args(arguments.split(' '))))
    };
    for (arguments, contents, cause) in cases {
        let name = arguments.rsplit(' ').next().unwrap();
        contents.write(&home.path().join(name));
        let ran = run(arguments);
        assert!(ran.stderr.len() < 1000, "{arguments}: {:.1000}", ran.stderr);
        assert!(ran.stderr.contains(name) && ran.stderr.contains(cause), "{arguments}: {ran:?}");
        // A game goes on without its save.
        assert_eq!(ran.status, Some(i32::from(arguments != SAVE)), "{arguments}: {ran:?}");
    }
    run(&parameter).failure(&["boot parameter", "the limit is 255"]);
    run("run --headless --frames 1296001 --wav a.wav").failure(&["the limit is 1296000"]);
    // A device has no length to refuse it by.
    run("info /dev/zero").failure(&["the limit is 134217728 bytes"]);
}
