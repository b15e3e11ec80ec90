//! Aseprite's files.

use super::{Exhibit, Folder, Pixel, show};
use flate2::read::ZlibEncoder;
use std::io::Read;

const FIELDS: &str = r#"sprites: {"art": (file: "art.aseprite")}"#;
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its size, which counts itself, and then its parts.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes(), &body[..]].concat()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// A sprite of 4 x 1. Each frame is its milliseconds and its chunks.
fn file(depth: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header =
        words(&[0xA5E0, frames.len() as u16, 4, 1, depth, 1, 0, 100, 0, 0, 0, 0, 0, 0, 3, 0x0101]);
    header.resize(124, 0);
    let frame = |(milliseconds, chunks): &(u16, Vec<Vec<u8>>)| {
        let count = chunks.len() as u16;
        sized(&[&words(&[0xF1FA, count, *milliseconds, 0, count, 0]), &chunks.concat()])
    };
    sized(&[&header, &frames.iter().flat_map(frame).collect::<Vec<_>>()])
}

/// `kind` is 0 for pixels, 1 for a group and 2 for tiles.
fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, 0, 255, 0]), &text("Paint"), &[0; 4]])
}

fn cel_with(layer: u16, x: i16, opacity: u8, raised: i16, kind: u16, content: &[u8]) -> Vec<u8> {
    sized(&[
        &words(&[0x2005, layer, x as u16, 0]),
        &[opacity],
        &words(&[kind, raised as u16]),
        &[0; 5],
        content,
    ])
}

/// A row of pixels, compressed.
fn row(width: usize, bytes: &[u8]) -> Vec<u8> {
    let mut content = words(&[width as u16, 1]);
    ZlibEncoder::new(bytes, Default::default()).read_to_end(&mut content).unwrap();
    content
}

fn color(symbol: u8) -> Pixel {
    match symbol {
        b'r' => [200, 0, 0, 255],
        b'g' => [0, 200, 0, 255],
        b'b' => [0, 0, 200, 255],
        b'm' => [100, 0, 100, 255],
        _ => [0; 4],
    }
}

fn painted(symbols: &str) -> Vec<u8> {
    row(symbols.len(), &symbols.bytes().flat_map(color).collect::<Vec<_>>())
}

fn cel(layer: u16, x: i16, symbols: &str) -> Vec<u8> {
    cel_with(layer, x, 255, 0, 2, &painted(symbols))
}

/// Each is its name, its first and last frames, its direction and its repeats.
fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let tag = |&(name, first, last, direction, repeats)| {
        [&words(&[first, last]), &[direction][..], &words(&[repeats]), &[0; 10], &text(name)]
            .concat()
    };
    sized(&[
        &words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]),
        &tags.iter().flat_map(tag).collect::<Vec<_>>(),
    ])
}

pub(super) fn layered() -> Vec<u8> {
    let first = vec![
        palette(),
        layer(VISIBLE, 0, 0),
        layer(VISIBLE, 0, 0),
        layer(0, 1, 0),
        layer(VISIBLE, 0, 1),
        layer(VISIBLE | REFERENCE, 0, 0),
        tags(&[
            ("Walk left", 0, 2, 0, 0),
            ("back", 1, 3, 1, 1),
            ("bob", 0, 2, 2, 0),
            ("nod", 1, 3, 3, 2),
        ]),
        cel(0, 0, "rrr"),
        cel(1, -1, "bb.b"),
        cel(3, 0, "gggg"),
        cel(4, 0, "gggg"),
    ];
    let linked = cel_with(0, 0, 255, 0, 1, &words(&[0]));
    let half_blue = cel_with(1, 1, 128, 0, 2, &painted("b"));
    let raised = cel_with(0, 1, 255, 1, 2, &painted("rr"));
    let raw =
        cel_with(1, 3, 255, 0, 0, &[&words(&[2, 1])[..], &color(b'g'), &color(b'g')].concat());
    file(
        32,
        &[
            (50, first),
            (100, vec![linked, half_blue]),
            (25, vec![raised, cel(1, 0, "bb")]),
            (50, vec![raw]),
        ],
    )
}

fn palette() -> Vec<u8> {
    let entries = b"grb".map(|symbol| [&[0, 0][..], &color(symbol)].concat()).concat();
    sized(&[&words(&[0x2019, 3, 0, 0, 0, 2, 0, 0, 0, 0, 0]), &entries])
}

fn indexed(flags: u16) -> Vec<u8> {
    file(
        8,
        &[(
            100,
            vec![palette(), layer(flags, 0, 0), cel_with(0, 0, 255, 0, 2, &row(4, &[2, 0, 1, 1]))],
        )],
    )
}

pub(super) fn exhibits() -> Vec<Exhibit> {
    let folder = Folder::new();
    let layered = folder.write("art.aseprite", layered()).convert(FIELDS);
    folder.write("holed.ase", indexed(VISIBLE)).write("backed.ASE", indexed(VISIBLE | BACKGROUND));
    let indexed = folder.convert(r#"palette: "holed.ase", sprites: {"holed": (file: "holed.ase"), "backed": (file: "backed.ASE")}"#);
    vec![
        Exhibit::new(
            "layered",
            layered,
            r#"(0..).zip(&ART).for_each(|(y, sprite)| screen.sprite(0, y, sprite));
            for animation in [&ART_WALK_LEFT, &ART_BACK, &ART_BOB, &ART_NOD] {
                let digits: [u8; 22] = core::array::from_fn(|frame| b'0' + animation.index_at(frame as u32) as u8);
                log!("{}", str::from_utf8(&digits).unwrap());
            }"#,
        ),
        Exhibit::new(
            "indexed",
            indexed,
            r#"screen.sprite(0, 0, &HOLED); screen.sprite(0, 1, &BACKED); log!("{:?}", BACKED.pixels());"#,
        ),
    ]
}

#[test]
fn frames_are_flattened_as_aseprite_exports_them() {
    show("layered").assert_looks(&["brb.", "rmr.", "brr.", "...g"], color);
    let indexed = show("indexed");
    indexed.assert_looks(&["b.rr", "bgrr"], color);
    assert_eq!(indexed.log, "[2, 0, 1, 1]\n");
}

#[test]
fn tags_play_in_their_direction_with_each_frames_time() {
    // The four frames last 3, 6, 1.5 and 3 of the machine's.
    let expected = [
        "0001111112200011111120",
        "3332211111111111111111",
        "0001111112211111100011",
        "3332211111123333333333",
    ];
    assert_eq!(show("layered").log.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn what_would_look_different_or_is_too_big_is_refused() {
    let with = |chunks| file(32, &[(100, chunks)]);
    let changed = |at: usize, bytes: &[u8]| {
        let mut file = layered();
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    let faint = with(vec![layer(VISIBLE, 0, 0), cel_with(0, 2, 99, 0, 2, &painted("r"))]);
    let huge_cel = cel_with(0, 0, 255, 0, 2, &words(&[65_535, 65_535]));
    for (bytes, cause) in [
        (faint.clone(), "pixel 2, 0 is partly transparent"),
        (with(vec![layer(VISIBLE, 2, 0)]), "layer \"Paint\" is a tilemap"),
        (changed(34, &[2, 1]), "its pixels are not square"),
        (changed(8, &[255; 4]), "4 frames of 65535 x 65535, and the limit is"),
        (with(vec![layer(VISIBLE, 0, 0), huge_cel]), "its cels have over"),
        (layered()[..200].into(), "damaged or cut short"),
    ] {
        Folder::new().write("art.aseprite", bytes).assert_refused(FIELDS, cause);
    }
    Folder::new().write("a.ase", faint).convert(r#"sprites: {"a": (file: "a.ase", alpha: 50)}"#);
}

#[test]
fn damaged_files_never_panic() {
    for bytes in [layered(), indexed(VISIBLE)] {
        Folder::new().write("art.aseprite", bytes).assert_survives_damage("art.aseprite", FIELDS);
    }
}
