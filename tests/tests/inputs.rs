//! Under a cap of 1 GB, every input is refused with a short message if it is vast, deep or empty.

use axel8_tests::assembly::{assemble, machine_for};
use axel8_tests::window::Desktop;
use axel8_tests::{outcome, with_one_gigabyte};
use sha2::{Digest, Sha256};
use std::fs::{self, File};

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
    let (elf, recording) = (assemble("nop"), " ".repeat(32 * MEGABYTE + 1));
    let fields = (&elf, None::<&[u8]>, Some(recording), machine_for(&elf).state().clone());
    let contents = postcard::to_stdvec(&fields).unwrap();
    state(&lz4_flex::block::compress_prepend_size(&contents))
}

#[test]
fn each_input_is_refused_with_the_cause() {
    const SCRIPT: &str = "run --headless --frames 1 --input in.ron";
    const STATE: &str = "run --headless --frames 1 --state in.state";
    const SAVE: &str = "run --headless --frames 1 --save-file in.sav";
    const BASELINE: &str = "profile --baseline in.json";
    const SETTINGS: &str = "run --frames 1";
    let parameter = format!("run --param {}", "x".repeat(256));
    let cases = [
        ("info in.elf", Vast, "the limit is 134217728 bytes"),
        ("info in.elf", EMPTY, "is empty"),
        ("info in.elf", with_manifest('x', 65_537), "manifest is too big: the limit is 65536"),
        ("info in.elf", with_manifest('(', 65_536), "manifest:1:2"),
        ("run --data in.bin", Vast, "the limit is 4194304 bytes"),
        (SCRIPT, Vast, "the limit is 33554432 bytes"),
        (SCRIPT, DEEP, "in.ron:1:2"),
        (SCRIPT, Text("", "/*", MEGABYTE), "Unclosed block comment"),
        (SCRIPT, Text("(", "x", MEGABYTE), "expected one of"),
        (STATE, Vast, "the limit is 171966464 bytes"),
        (SCRIPT, EMPTY, "is empty"),
        (STATE, EMPTY, "is empty"),
        (STATE, state(&vec![0x0F; MEGABYTE]), "unpacks to over 171966464 bytes"),
        (STATE, state(&lz4_flex::block::compress_prepend_size(b"?")), "it is damaged"),
        (STATE, state_with_a_long_recording(), "recording is too big"),
        (SAVE, Vast, "the limit is 65536 bytes; starting with an empty save"),
        (SAVE, EMPTY, "is empty"),
        (SETTINGS, Vast, "the limit is 65536 bytes; using the default settings"),
        (SETTINGS, DEEP, "settings.ron:1:2"),
        (BASELINE, Vast, "the limit is 33554432 bytes"),
        (BASELINE, EMPTY, "is empty"),
        (BASELINE, Text("{\"a\":", "[", MEGABYTE), "not JSON"),
        ("fly in.ron", Vast, "the limit is"),
        ("fly in.ron", DEEP, "in.ron:1:2"),
    ];

    let desktop = Desktop::new(1);
    let run = |arguments: &str| {
        let mut command = desktop.axel8();
        // A graphics driver alone may pass the cap. The settings are read before one is looked for.
        command.args(arguments.split(' ')).env("WGPU_BACKEND", "metal");
        outcome(&mut with_one_gigabyte(&command))
    };
    for (arguments, contents, cause) in cases {
        let name = match arguments {
            SETTINGS => "config/axel8/settings.ron",
            _ => arguments.rsplit(' ').next().unwrap(),
        };
        let path = desktop.home().join(name);
        match contents {
            Vast => File::create(path).and_then(|file| file.set_len(64 << 30)),
            Text(start, piece, count) => fs::write(path, start.to_owned() + &piece.repeat(count)),
            Bytes(bytes) => fs::write(path, bytes),
        }
        .unwrap();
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
