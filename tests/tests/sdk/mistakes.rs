//! Mistakes in `cart.ron` and in the files that it names.

use crate::assets::{convert_fields, copy_of_fixture, fixture};
use axel8_assets::convert;
use fastrand::Rng;
use std::fs;

/// Fields with a mistake, whose place `^` marks, and a part of the message.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str)] = &[
    (r#"^sprits: {}"#, "sprits"),
    (r#"sprites: {"a": (^flie: "sheet.png")}"#, "flie"),
    (r#"sprites: {"a": (file: "^shet.png")}"#, "no file \"shet.png\""),
    (r#"sprites: {"^a": (file: "sheet.png", size: (3, 2))}"#, "4 x 2 pixels do not divide"),
    (r#"sprites: {"^a": (file: "sheet.png", size: (0, 0))}"#, "do not divide"),
    (r#"sprites: {"^a": ()}"#, "either `file`, or"),
    (r#"sprites: {"^a": (rows: [])}"#, "empty"),
    (r#"sprites: {"a": (legend: {'o': "^red"}, rows: ["o"])}"#, "not in `colors`"),
    (r##"sprites: {"a": (legend: {'é': "#f00"}, rows: ["é", "é.^x"])}"##, "\"x\" is not in the legend"),
    (r##"sprites: {"^a": (legend: {'o': "#f00", 'o': "#0f0"}, rows: ["o"])}"##, "'o' twice"),
    (r##"colors: {"red": "^#ff00"}"##, "not a colour"),
    (r##"colors: {"^2nd": "#f00"}"##, "cannot be a name"),
    (r##"colors: {"^a; fn b() {}": "#f00"}"##, "cannot be a name"),
    (r##"colors: {"red": "#f00", "^Red": "#e00"}"##, "second `assets::RED`"),
    (r#"maps: {"m": (tiles: "^a", rows: [])}"#, "not in `sprites`"),
    (r#"maps: {"^m": (file: "cave.csv")}"#, "needs `tiles`"),
    (r#"maps: {"^m": (tiles: "a", file: "cave.csv", layer: "Ground")}"#, "finds its own tiles"),
    (r#"sprites: {"a": (file: "sheet.png", animations: {"^b": (sprites: [1])})}"#, "no sprite 1"),
    (r#"sprites: {"a": (file: "sheet.png", animations: {"^b": (sprites: [])})}"#, "needs a sprite"),
    (r#"fonts: {"^f": (file: "sheet.png", size: (2, 2), pixels: 8)}"#, "only a picture takes `size`"),
    (r#"music: {"^m": (tracks: [(instrument: "pulse", notes: "C4")])}"#, "needs a `tempo`"),
    (r#"music: {"m": (tempo: 90, tracks: [(instrument: "^pulse", track: 1)])}"#, "no MIDI `file`"),
    (r#"instruments: {"^a": (volume: 255)}"#, "`volume` is 255, and must be from 0 to 100"),
    (r#"instruments: {"^a": (pan: NaN)}"#, "`pan` is NaN"),
    (r#"instruments: {"^a": (wave: User([]))}"#, "32 levels"),
    (r#"instruments: {"^a": (slide: 1, vibrato: (depth: 1, frames: 9))}"#, "only one of"),
    (r#"effects: {"e": (instrument: "^tuba", notes: "C4")}"#, "not in `instruments`"),
    (r#"effects: {"e": (instrument: "pulse", notes: "C4 C4 ^H4")}"#, "\"H4\" is unknown"),
    (r#"effects: {"e": (instrument: "pulse", notes: "C4 ^C4:0")}"#, "whole number of steps"),
    (r#"effects: {"e": (instrument: "pulse", notes: "C4 ^[D4 [E4]x2")}"#, "never closed"),
    (r#"effects: {"e": (instrument: "pulse", notes: "C4^]x2")}"#, "has no `[`"),
    (r#"effects: {"e": (instrument: "pulse", notes: "[[C4]x999^]x4000000000")}"#, "65536 steps"),
    (r#"effects: {"e": (instrument: "pulse", notes: "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[^[")}"#, "32 deep"),
    (r#"effects: {"e": (instrument: "pulse", notes: "^")}"#, "no notes"),
    (r#"music: {"^m": (tempo: 0, tracks: [])}"#, "`tempo` is 0"),
    (r#"music: {"^m": (tempo: 90, tracks: [])}"#, "1 to 4 tracks"),
    (r#"music: {"^m": (tempo: 90, intro: 1, tracks: [(instrument: "pulse", notes: "C4")])}"#, "`intro`"),
    (r#"terrain: {"t": (file: "^cart.ron", options: (light: true))}"#, "only a height map"),
];

#[test]
fn each_mistake_is_named_with_its_line_and_column() {
    let folder = copy_of_fixture();
    let mut wrong = String::new();
    for (marked, cause) in MISTAKES {
        let error = convert_fields(folder.path(), &marked.replace('^', "")).unwrap_err();
        let column = marked.chars().position(|character| character == '^').unwrap() + 1;
        if !error.contains(&format!("cart.ron:2:{column}: ")) || !error.contains(cause) {
            wrong += &format!("{marked} at {column} gave {error}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_mistake_in_a_map_file_is_placed_in_that_file() {
    let folder = copy_of_fixture();
    for (text, place) in [
        ("0,0\n0,32768\n", "2:3"),
        ("0 0\n", "1:1"),
        ("0\n\n 1,x", "3:4"),
        ("0\r1,x", "2:3"),
        ("0;1,5", "1:3"),
        ("0,1.5", "1:3"),
    ] {
        fs::write(folder.path().join("cave.csv"), text).unwrap();
        let error = convert(&folder.path().join("cart.ron")).unwrap_err().to_string();
        assert!(error.contains(&format!("cave.csv:{place}: expected a tile")), "{error}");
    }
}

#[test]
fn a_map_is_read_no_further_than_its_limits() {
    let folder = copy_of_fixture();
    // The mistake at the end is never reached.
    for (text, size) in [
        ("0\n".repeat(70_000), "1 x 65536"),
        ("0,".repeat(70_000), "65536 x 1"),
        ("0,".repeat(4096) + &"\n0".repeat(2000), "4096 x 1025"),
    ] {
        fs::write(folder.path().join("cave.csv"), text + "x").unwrap();
        let error = convert(&folder.path().join("cart.ron")).unwrap_err().to_string();
        assert!(error.contains(&format!("it reaches {size}: the limits are")), "{error}");
    }
}

#[test]
fn too_much_of_anything_is_refused_with_its_limit() {
    let folder = copy_of_fixture();
    let instruments = |count, recipe: &str| {
        let entries: String =
            (0..count).map(|number| format!("\"i{number}\": {recipe},")).collect();
        format!("instruments: {{{entries}}}")
    };
    let arpeggio = format!("(arpeggio: (semitones: {:?}, frames: 255))", [0; 64]);
    assert!(convert_fields(folder.path(), &instruments(8192, "()")).is_ok());
    for (fields, cause) in [
        (instruments(8193, "()"), "the limit is 8192"),
        (instruments(129, &arpeggio), "too big for ROM"),
        (format!("save_id: {:?}", "a".repeat(1025)), "the limit is 1024 bytes"),
        (" ".repeat(8 << 20), "the limit is 8388608 bytes"),
    ] {
        let error = convert_fields(folder.path(), &fields).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn terrain_in_another_format_is_told_which_are_read() {
    let fields = r#"terrain: {"t": (file: "cave.csv")}"#;
    let error = convert_fields(copy_of_fixture().path(), fields).unwrap_err();
    assert!(error.contains("it is not a PNG, PGM, PPM, GeoTIFF"), "{error}");
}

#[test]
fn a_newer_version_is_refused() {
    let folder = copy_of_fixture();
    let path = folder.path().join("cart.ron");
    fs::write(&path, "(version: 2, title: \"\", films: {})").unwrap();
    assert!(convert(&path).unwrap_err().to_string().contains("version 2 is unknown"));
}

#[test]
fn damaged_text_converts_or_names_its_file() {
    const PIECES: [&str; 14] =
        ["", "0", "255", "65535", "4294967295", "-", "[", "]x9", ":", "\"", "é", "\\n", "@", "\n"];
    let folder = copy_of_fixture();
    let mut random = Rng::with_seed(1);
    let mut converted = 0;
    let rounds = axel8_tests::property_cases(3000);
    for round in 0..rounds {
        let name = if round % 10 == 0 { "cave.csv" } else { "cart.ron" };
        let original = fs::read_to_string(fixture(name)).unwrap();
        let mut text: Vec<char> = original.chars().collect();
        let at = random.usize(..text.len() - 1);
        text.splice(at..at + random.usize(..3), random.choice(PIECES).unwrap().chars());
        fs::write(folder.path().join(name), String::from_iter(text)).unwrap();
        match convert(&folder.path().join("cart.ron")) {
            Ok(_) => converted += 1,
            Err(error) => assert!(error.to_string().contains(name), "{error}"),
        }
        fs::write(folder.path().join(name), original).unwrap();
    }
    assert!((rounds / 30..rounds * 29 / 30).contains(&converted), "{converted}");
}
