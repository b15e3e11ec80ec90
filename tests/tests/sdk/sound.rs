//! Effects and music, by listening to what the machine plays.

use crate::assets::start;
use axel8_machine::Input;
use axel8_sdk::spec::sound::{SAMPLE_RATE, SAMPLES_PER_FRAME};
use std::f64::consts::TAU;

type Samples = [[i16; 2]; SAMPLES_PER_FRAME];

/// The notes that the fixture uses, in semitones from A5.
#[rustfmt::skip]
const NOTES: [(&str, i32); 9] = [
    ("A5", 0), ("C6", 3), ("Eb6", 6), ("E6", 7), ("F#6", 9),
    ("D7", 17), ("E7", 19), ("F7", 20), ("G7", 22),
];

fn record(scene: &str, frames: usize) -> Vec<Samples> {
    let mut machine = start(scene);
    (0..frames).map(|_| machine.run_frame(&Input::default()).samples).collect()
}

/// The amplitude of a pitch, in semitones from A5, on one side.
fn strength(samples: &Samples, side: usize, semitones: f64) -> f64 {
    let step = TAU * 880.0 * (semitones / 12.0).exp2() / f64::from(SAMPLE_RATE);
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let (sin, cos) = (step * index as f64).sin_cos();
        real += cos * f64::from(sample[side]);
        imaginary += sin * f64::from(sample[side]);
    }
    2.0 * real.hypot(imaginary) / samples.len() as f64
}

/// The notes that are loud in a frame.
fn heard(samples: &Samples) -> String {
    let loud = NOTES.iter().filter(|note| strength(samples, 0, note.1.into()) > 4000.0);
    loud.map(|note| note.0).collect::<Vec<_>>().join(" ")
}

/// Each frame in which the notes change, with the notes from then on.
fn changes(scene: &str, frames: usize) -> String {
    let notes: Vec<_> = record(scene, frames).iter().map(heard).collect();
    let changed = (0..frames).filter(|&frame| frame == 0 || notes[frame] != notes[frame - 1]);
    changed.map(|frame| format!("{frame}: {}", notes[frame])).collect::<Vec<_>>().join(", ")
}

/// The loudest pitch in a frame, to a tenth of a semitone from A5.
fn pitch(samples: &Samples) -> f64 {
    let tried = (-20..160).map(|tenths| f64::from(tenths) / 10.0);
    let tried = tried.map(|pitch| (strength(samples, 0, pitch), pitch));
    tried.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap().1
}

#[test]
fn music_plays_its_notes_on_time_and_repeats_after_its_intro() {
    assert_eq!(
        changes("tune", 90),
        "0: A5, 13: , 14: C6, 21: , 22: Eb6, 28: , 29: C6, 35: , 36: Eb6, 42: , 50: F#6, 71: , \
         72: C6, 79: , 80: Eb6, 86: , 87: C6"
    );
}

#[test]
fn late_pictures_do_not_slow_the_music() {
    let [on_time, late] = ["tune", "late-tune"].map(|scene| record(scene, 300));
    let [on_time, late] =
        [on_time, late].map(|frames| frames.iter().map(heard).collect::<Vec<_>>());
    for frame in 1..300 {
        // The player runs in two frames of every three.
        assert!(on_time[frame - 1..=frame].contains(&late[frame]), "frame {frame}");
    }
}

#[test]
fn effects_take_the_idle_channel_then_the_last_tracks_then_each_others() {
    assert_eq!(
        changes("share", 70),
        "0: A5 C6 E6, 5: A5 C6 E6 E7, 10: A5 C6 D7 E7, 12: A5 D7 E7 F7, 15: A5 E7 F7 G7, \
         26: A5 F7 G7, 31: A5 G7, 32: A5 C6 G7, 34: A5 C6, 35: A5 C6 E6, 59: "
    );
}

#[test]
fn a_reserved_channel_is_left_alone_until_it_is_dropped() {
    assert_eq!(
        changes("reserve", 40),
        "0: A5 C6 E6, 5: A5 C6 D7 F7, 12: A5 C6 F7, 13: A5 C6 E6 F7, 20: A5 C6 E6 G7, 30: A5 C6 E6"
    );
}

#[test]
fn paused_music_waits_and_silent_music_does_not() {
    assert_eq!(changes("pause", 90), "0: A5 C6 E6, 10: , 30: A5 C6 E6, 40: , 50: A5 C6 E6, 79: ");
}

#[test]
fn a_note_can_outlast_the_synthesisers_timer() {
    assert_eq!(changes("drone", 310), "0: A5, 299: ");
}

#[test]
fn notes_change_instrument_and_volume() {
    let frames = record("sampler", 24);
    let level = |frame: usize, side| strength(&frames[frame], side, 0.0);
    assert!(level(2, 0) > 3000.0 && level(2, 1) == 0.0, "the user's wave is on the left");
    assert!((level(10, 1) / level(6, 1) - 0.5).abs() < 0.02, "50% is half");
    assert_eq!(level(14, 0), 0.0);
    let third_harmonic = strength(&frames[18], 0, 12.0 * 3f64.log2());
    assert!((third_harmonic / level(18, 0) - 1.0 / 3.0).abs() < 0.03, "the pulse is square");
    assert!(level(22, 0) < level(18, 0) / 2.0 && frames[22].iter().any(|sample| sample[0] > 500));
}

#[test]
fn slides_arpeggios_and_vibrato_move_the_pitch_as_stated() {
    for (scene, points) in [
        ("fall", [(0, 12.0), (30, 6.0), (59, 0.0)]),
        ("chord", [(3, 0.0), (4, 12.0), (8, 0.0)]),
        ("song", [(5, 14.0), (15, 10.0), (30, 12.0)]),
    ] {
        let frames = record(scene, 60);
        for (frame, expected) in points {
            let heard = pitch(&frames[frame]);
            assert!((heard - expected).abs() < 0.25, "{scene}, frame {frame}: {heard}");
        }
    }
}
