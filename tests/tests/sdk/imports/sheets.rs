//! Sheets with gaps, colour keys, and pictures with too many colours.

use super::{Exhibit, Folder, HOLE, Pixel, show};
use std::collections::BTreeSet;

const GOLD: Pixel = [250, 200, 0, 255];
const GRADIENT: (u32, u32) = (32, 16);

fn is_ball(x: u32, y: u32) -> bool {
    (f64::from(x) - 3.5).hypot(f64::from(y) - 3.5) < 3.0
}

/// 512 colours.
fn gradient(x: u32, y: u32) -> Pixel {
    [x as u8 * 8, y as u8 * 16, 128, 255]
}

fn tile_color(tile: u32) -> Pixel {
    [tile as u8 * 30, 99, 0, 255]
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.png("ball.png", (8, 8), |x, y| if is_ball(x, y) { GOLD } else { [255, 0, 255, 255] });
    folder.png("many.png", GRADIENT, gradient);
    for (name, margin) in [("spaced.png", 0), ("framed.png", 2)] {
        folder.png(name, (35 + 2 * margin, 17 + 2 * margin), |x, y| {
            match (x.wrapping_sub(margin), y.wrapping_sub(margin)) {
                (x @ ..35, y @ ..17) if x % 9 < 8 && y % 9 < 8 => tile_color(y / 9 * 4 + x / 9),
                _ => [1, 1, 1, 255],
            }
        });
    }
    folder
}

pub(super) fn exhibits() -> Vec<Exhibit> {
    let folder = folder();
    let exhibit = |name, fields: &str, code| Exhibit::new(name, folder.convert(fields), code);
    let draw = "screen.sprite(0, 0, &ART);";
    vec![
        exhibit("keyed", r##"sprites: {"art": (file: "ball.png", key: "#f0f")}"##, draw),
        exhibit("reduced", r#"sprites: {"art": (file: "many.png", reduce: 32)}"#, draw),
        exhibit(
            "nearest",
            r##"colors: {"left": "#008080", "right": "#fa8080"}, sprites: {"art": (file: "many.png", reduce: 0)}"##,
            draw,
        ),
        exhibit(
            "spaced",
            r#"sprites: {
                "top": (file: "spaced.png", size: (8, 8), spacing: 1, animations: {"blink": (sprites: [7, 2], frames: 2)}),
                "bottom": (file: "framed.png", size: (8, 8), spacing: 1, margin: 2),
            }"#,
            r#"for (x, tile) in (0..).step_by(8).zip(0..8) {
                screen.sprite(x, 0, &TOP[tile]);
                screen.sprite(x, 8, &BOTTOM[tile]);
            }
            log!("{} {} {:?}", TOP.len(), PALETTE.len(), [0, 1, 2, 3, 4].map(|frame| TOP_BLINK.index_at(frame)));"#,
        ),
    ]
}

#[test]
fn a_colour_key_makes_holes() {
    show("keyed").assert_is((8, 8), |x, y| if is_ball(x, y) { GOLD } else { HOLE });
}

#[test]
fn margins_and_spacing_are_left_out_with_their_colour_and_are_suggested() {
    let shown = show("spaced");
    shown.assert_is((64, 16), |x, _| tile_color(x / 8));
    assert_eq!(shown.log, "8 8 [7, 7, 2, 2, 7]\n");
    folder().assert_refused(
        r#"sprites: {"a": (file: "spaced.png", size: (8, 8))}"#,
        "they would with `margin: 0, spacing: 1`",
    );
}

#[test]
fn too_many_colours_are_counted_and_can_be_reduced() {
    folder()
        .assert_refused(r#"sprites: {"a": (file: "many.png")}"#, "512 colours, 512 of them new");
    folder().assert_refused(r#"sprites: {"a": (file: "many.png")}"#, "add `reduce: 256`");

    let pixels = show("reduced").pixels;
    assert_eq!(pixels.iter().filter(|&&pixel| pixel != HOLE).collect::<BTreeSet<_>>().len(), 32);
    // Cutting it evenly, into blocks of 4 x 4, would leave this mean square error. Half as much
    // again is allowed.
    let even = (8 * 8 + 16 * 16) * (4 * 4 - 1) / 12;
    let error = |index: u32| {
        let (x, y) = (index % 32, index / 32);
        let pairs = pixels[(y * 160 + x) as usize].into_iter().zip(gradient(x, y));
        pairs.map(|(shown, own)| u32::from(shown.abs_diff(own)).pow(2)).sum::<u32>()
    };
    assert!((0..512).map(error).sum::<u32>() / 512 < even * 3 / 2);

    show("nearest").assert_is(GRADIENT, |x, _| [if x * 8 < 125 { 0 } else { 250 }, 128, 128, 255]);
}

#[test]
fn formats_that_the_machine_cannot_use_are_refused_by_name() {
    let sprite = r#"sprites: {"a": (file: "FILE")}"#;
    let music = r#"music: {"a": (file: "FILE")}"#;
    for (fields, name, start, cause) in [
        (sprite, "renamed.png", &b"\xFF\xD8\xFF\xE0"[..], "a JPEG picture: save it as a PNG"),
        (sprite, "walk.gif", b"GIF89a", "a GIF picture"),
        (sprite, "art.psd", b"8BPS", "a Photoshop document"),
        (r#"fonts: {"a": (file: "FILE")}"#, "web.woff2", b"wOF2", "a web font: use a TrueType"),
        (
            r#"effects: {"a": (file: "FILE")}"#,
            "jump.wav",
            b"RIFF....WAVE",
            "a WAV recording: the machine is a synthesiser",
        ),
        (music, "song.ogg", b"OggS", "an Ogg recording"),
        (music, "SONG.XM", b"Extended Module: ", "a tracker module: export it as a MIDI file"),
    ] {
        Folder::new()
            .write(name, start)
            .assert_refused(&fields.replace("FILE", name), &format!("{name}: it is {cause}"));
    }
}
