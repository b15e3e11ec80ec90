//! MIDI files, and tempos that do not divide into frames.

use super::{Exhibit, Folder, GALLERY, show};
use axel8_machine::{Input, Status};
use axel8_tests::boot;

/// A file of format 1, with 96 ticks to a beat. An event is its delay, under 128, and its bytes.
fn file(tracks: &[&[&[u8]]]) -> Vec<u8> {
    let mut bytes = [&b"MThd\0\0\0\x06\0\x01\0"[..], &[tracks.len() as u8, 0, 96]].concat();
    for events in tracks {
        let body = [&events.concat()[..], b"\0\xFF\x2F\0"].concat();
        bytes.extend([b"MTrk", &(body.len() as u32).to_be_bytes(), &body[..]].concat());
    }
    bytes
}

/// Two beats of 30 frames, and then two of 15.
pub(super) fn song() -> Vec<u8> {
    file(&[
        &[b"\0\xFF\x51\x03\x07\xA1\x20", b"\x60\xFF\x01\0", b"\x60\xFF\x51\x03\x03\xD0\x90"],
        // The first two notes overlap. Most events leave out a status that has not changed.
        &[
            b"\0\xFF\x03\x04Lead",
            &[0, 0x90, 72, 127],
            &[96, 71, 64],
            &[6, 72, 0],
            &[90, 71, 0],
            &[96, 69, 127],
            &[80, 0x80, 69, 0],
        ],
        // One chord of three, which the pedal holds for a second beat.
        &[
            b"\0\xFF\x03\x05Piano",
            &[0, 0xB1, 64, 127],
            &[0, 0x91, 48, 127],
            &[0, 55, 127],
            &[0, 52, 127],
            &[96, 48, 0],
            &[0, 52, 0],
            &[0, 55, 0],
            &[96, 0xB1, 64, 0],
        ],
        // A bass drum with a cymbal, at half volume.
        &[&[0, 0xB9, 7, 50], &[96, 0x99, 42, 127], &[0, 36, 127], &[96, 36, 0], &[0, 42, 0]],
        &[&[0, 0x92, 36, 127], &[48, 0xE2, 0, 80], &[48, 0x82, 36, 0]],
    ])
}

const CHOSEN: &str = r#"music: {"song": (file: "song.mid", intro: 4, tracks: [
    (instrument: "pulse", name: "lead"),
    (instrument: "triangle", track: 3, transpose: 12),
    (instrument: "triangle", track: 3),
    (instrument: "noise", channel: 10),
])}"#;

/// Steps in a pass, and beats a minute.
const LOOPS: [(u32, u32); 3] = [(8, 125), (3, 133), (64, 138)];

pub(super) fn exhibits() -> Vec<Exhibit> {
    let folder = Folder::new();
    let list = r#"log!("{} {:?}", SONG.frames, SONG.repeat_from);
        for (voice, note) in (1..).zip(SONG.tracks).flat_map(|(voice, notes)| notes.iter().map(move |note| (voice, note))) {
            let key = (0..128).find(|&key| sound::Pitch::from_midi(key) == note.pitch).unwrap();
            log!("{voice} {:?}: {key} at {} for {}, {}", note.instrument.wave, note.start, note.frames, note.volume);
        }"#;
    let mut exhibits =
        vec![Exhibit::new("midi", folder.write("song.mid", song()).convert(CHOSEN), list)];
    for (steps, tempo) in LOOPS {
        let fields = format!(
            r#"music: {{"song": (tempo: {tempo}, tracks: [(instrument: "pulse", notes: ".:{steps}")])}}"#
        );
        let code = r#"sound::play_music(&SONG);
            while clock::frame() <= 7200 {
                if sound::music_position() == Some(0) { log!("{}", clock::frame()); }
                screen.present();
            }"#;
        exhibits.push(Exhibit::new(format!("tempo{tempo}"), folder.convert(&fields), code));
    }
    exhibits
}

#[test]
fn notes_keep_their_times_through_tempos_pedals_and_chords() {
    // A note of five frames or more ends one early.
    let expected = [
        "90 Some(30)",
        "1 Pulse: 72 at 0 for 29, 255",
        "1 Pulse: 71 at 30 for 29, 129",
        "1 Pulse: 69 at 75 for 12, 255",
        "2 Triangle: 67 at 0 for 59, 255",
        "3 Triangle: 52 at 0 for 59, 255",
        "4 Noise: 60 at 30 for 4, 128",
    ];
    assert_eq!(show("midi").log.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn it_says_what_did_not_fit_four_voices() {
    let folder = Folder::new();
    let piano = r#"of the 3 notes of (track: 3, channel: 2, name: "Piano") are lost"#;
    let drums = "1 of the 2 notes of (track: 4, channel: 10)";
    for (fields, expected) in [
        (CHOSEN, [&*format!("1 {piano}"), drums, "leave no room for (track: 5, channel: 3)"]),
        (
            r#"music: {"song": (file: "song.mid")}"#,
            [&*format!("2 {piano}"), "pitch bends of (track: 5, channel: 3)", drums],
        ),
    ] {
        let warnings = folder.write("song.mid", song()).convert(fields).warnings;
        let is_right = warnings.len() == 3
            && warnings.iter().zip(expected).all(|(warning, part)| warning.contains(part));
        assert!(is_right, "{warnings:#?}");
    }
    folder.assert_refused(
        &CHOSEN.replace("lead", "tuba"),
        r#"choose from (track: 2, channel: 1, name: "Lead"), "#,
    );
}

#[test]
fn after_two_minutes_of_repeats_the_beat_is_still_on_its_frame() {
    for (steps, tempo) in LOOPS {
        let mut machine = boot(&GALLERY, &format!("tempo{tempo}"), None);
        let mut log = Vec::new();
        while *machine.status() == Status::Running {
            log.extend(&machine.run_frame(&Input::default()).log);
        }
        let pass = f64::from(steps) * 900.0 / f64::from(tempo);
        let starts: Vec<f64> =
            str::from_utf8(&log).unwrap().lines().map(|frame| frame.parse().unwrap()).collect();
        assert_eq!(starts.len(), (7200.4 / pass) as usize + 1);
        for (count, start) in (0..).zip(starts) {
            assert!(
                (start - f64::from(count) * pass).abs() < 0.51,
                "pass {count} at {tempo} starts at {start}"
            );
        }
    }
}

#[test]
fn damaged_files_never_panic_and_a_short_one_is_refused() {
    let fields = r#"music: {"song": (file: "song.mid")}"#;
    Folder::new().write("song.mid", song()).assert_survives_damage("song.mid", fields);
    Folder::new()
        .write("song.mid", &song()[..100])
        .assert_refused(fields, "cannot read it as a MIDI file");
}
