//! PNG files in all their forms.

use crate::assets::convert_fields;
use axel8_assets::picture::Picture;
use fastrand::Rng;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use png::{BitDepth, ColorType};
use std::fs;
use std::io::Write;
use std::path::Path;

const SIDE: usize = 7;
/// Adam7: the first column and row of each pass, and its steps across and down.
const PASSES: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

fn is_white(x: usize, y: usize) -> bool {
    (x * x + 3 * y) % 5 < 2
}

/// A 7 x 7 PNG, packed here since the encoder cannot interlace.
fn png(
    mut info: png::Info,
    (color_type, bits): (ColorType, u8),
    samples: impl Fn(usize, usize) -> Vec<u16>,
) -> Vec<u8> {
    info.width = SIDE as u32;
    info.height = SIDE as u32;
    info.color_type = color_type;
    info.bit_depth = BitDepth::from_u8(bits).unwrap();
    let mut rows = Vec::new();
    for &[left, top, across, down] in if info.interlaced { &PASSES[..] } else { &[[0, 0, 1, 1]] } {
        for y in (top..SIDE).step_by(down) {
            let row = (left..SIDE).step_by(across).flat_map(|x| samples(x, y));
            let row =
                row.flat_map(|sample| (0..bits).rev().map(move |bit| (sample >> bit & 1) as u8));
            let byte =
                |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>();
            rows.push(0);
            rows.extend(row.collect::<Vec<_>>().chunks(8).map(byte));
        }
    }
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::none());
    zlib.write_all(&rows).unwrap();
    writer.write_chunk(png::chunk::IDAT, &zlib.finish().unwrap()).unwrap();
    drop(writer);
    file
}

/// The black and white picture, in each form that PNG allows.
fn forms() -> Vec<Vec<u8>> {
    use ColorType::*;
    let narrow = [Indexed, Grayscale].map(|kind| [1, 2, 4, 8].map(|bits| (kind, bits)));
    let wide = [Grayscale, GrayscaleAlpha, Rgb, Rgba].map(|kind| [8, 16].map(|bits| (kind, bits)));
    let form = |form @ (kind, _): (ColorType, u8), interlaced| {
        let mut info = png::Info::default();
        info.interlaced = interlaced;
        info.palette = (kind == Indexed).then(|| vec![255, 255, 255, 0, 0, 0].into());
        png(info, form, |x, y| match (kind, if is_white(x, y) { u16::MAX } else { 0 }) {
            (Indexed, level) => vec![(level == 0).into()],
            (Grayscale, level) => vec![level],
            (GrayscaleAlpha, level) => vec![level, u16::MAX],
            (Rgb, level) => vec![level; 3],
            (Rgba, level) => vec![level, level, level, u16::MAX],
        })
    };
    let all = narrow.into_iter().flatten().chain(wide.into_iter().flatten());
    all.flat_map(|kind| [form(kind, false), form(kind, true)]).collect()
}

/// The generated code and the pixels of a sprite made from `file`.
fn convert_sprite(file: &[u8], fields: &str) -> Result<(String, Vec<u8>), String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("art.png"), file).unwrap();
    let fields = format!(r#"{fields} sprites: {{"art": (file: "art.png")}}"#);
    convert_fields(folder.path(), &fields)
        .map(|mut assets| (assets.code.replace(' ', ""), assets.blobs.remove(0).1))
}

#[test]
fn every_form_converts_to_the_same_colours() {
    let expected: Vec<u8> =
        (0..SIDE * SIDE).map(|at| is_white(at % SIDE, at / SIDE).into()).collect();
    for (index, file) in forms().iter().enumerate() {
        let (code, pixels) =
            convert_sprite(file, r##"colors: {"black": "#000", "white": "#fff"},"##).unwrap();
        assert_eq!(pixels, expected, "form {index}");
        assert!(code.contains("Rgb;2usize]") && code.contains("(0u16,None)"), "form {index}");
    }
}

#[test]
fn an_indexed_file_keeps_its_order_its_twins_and_its_holes() {
    let mut info = png::Info::default();
    info.palette = Some([[9; 3], [1; 3], [7; 3], [1; 3], [5; 3]].concat().into());
    info.trns = Some(vec![0].into());
    let file = png(info, (ColorType::Indexed, 4), |x, _| vec![[4, 3, 0, 1][x % 4]]);
    let levels = |code: &str| -> String {
        code.split("Rgb::new(").skip(1).map(|rest| rest.chars().next().unwrap()).collect()
    };
    // As the palette it keeps every entry in place, and otherwise the order of those that it uses.
    for (fields, palette, row, hole) in
        [(r#"palette: "art.png","#, "91715", [4, 3, 0, 1], 0), ("", "15", [1, 0, 2, 0], 2)]
    {
        let (code, pixels) = convert_sprite(&file, fields).unwrap();
        assert_eq!((&*levels(&code), &pixels[..4]), (palette, &row[..]));
        assert!(code.contains(&format!("(0u16,Some({hole}u8))")));
    }
}

#[test]
fn padding_in_a_palette_leaves_room_for_other_colours() {
    let mut info = png::Info::default();
    info.palette = Some([&[9; 3][..], &[7; 3], &[0; 3 * 254]].concat().into());
    let file = png(info, (ColorType::Indexed, 8), |_, _| vec![0]);
    let fields = r##"palette: "art.png", colors: {"red": "#f00"},"##;
    assert!(convert_sprite(&file, fields).unwrap().0.contains("RED:u8=3u8;"));
}

#[test]
fn a_colour_key_is_transparent_and_sixteen_bits_keep_their_level() {
    let mut info = png::Info::default();
    info.trns = Some(vec![0x12, 0x12].into());
    let file = png(info, (ColorType::Grayscale, 16), |x, _| vec![[0x1212, 0x8080, 0x8000][x % 3]]);
    let pixels = Picture::decode(&file, Path::new("")).unwrap().pixels;
    assert_eq!(pixels[..3], [[0x12, 0x12, 0x12, 0], [128, 128, 128, 255], [128, 128, 128, 255]]);
}

#[test]
fn a_bad_file_is_named_and_a_huge_one_is_refused_unread() {
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 60_000, 60_000).write_header());
    let whole = &forms()[0];
    for (file, cause) in
        [(&b"no picture at all"[..], "save it as one"), (&whole[..60], ""), (&huge, "60000")]
    {
        let error = convert_sprite(file, "").unwrap_err();
        assert!(
            error.contains("art.png: cannot read it as a PNG") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = Rng::with_seed(1);
    let forms = forms();
    let mut refused = 0;
    let cases = axel8_tests::property_cases(4000) as usize;
    for mut file in forms.iter().cycle().take(cases).cloned() {
        let at = random.usize(8..file.len());
        file[at] ^= 1 << random.u8(..8);
        mend_checksums(&mut file);
        match Picture::decode(&file, Path::new("")) {
            Ok(picture) => assert_eq!(picture.pixels.len(), picture.width * picture.height),
            Err(_) => refused += 1,
        }
    }
    assert!((1..cases).contains(&refused));
}

/// Makes each chunk's CRC right again, so that damage gets past it.
fn mend_checksums(file: &mut [u8]) -> Option<()> {
    let mut rest = &mut file[8..];
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, later) = rest.split_at_mut_checked(length + 12)?;
        let mut crc = Crc::new();
        crc.update(&chunk[4..length + 8]);
        chunk[length + 8..].copy_from_slice(&crc.sum().to_be_bytes());
        rest = later;
    }
}
