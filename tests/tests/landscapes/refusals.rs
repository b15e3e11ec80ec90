//! Files that are not maps, or are too big, or are damaged.

use crate::maps::{Map, convert, parse, save};
use axel8_assets::terrain::MapOptions;
use axel8_tests::{axel8, outcome, with_one_gigabyte};
use std::fs::{self, File};
use std::process::Command;
use tempfile::TempDir;

fn capped_fly(folder: &TempDir) -> Command {
    with_one_gigabyte(axel8(folder.path()).args(["fly", "--write-world", "out.world"]))
}

fn png_header(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    png::Encoder::new(&mut file, width, height).write_header().unwrap();
    file
}

#[test]
fn a_file_that_is_not_a_map_is_refused_with_the_cause() {
    let (folder, map) = (TempDir::new().unwrap(), Map::hills(40, 40));
    let files: [(_, Vec<u8>, _); _] = [
        ("empty.png", vec![], "is empty"),
        ("notes.txt", "Dear diary".into(), "not a PNG"),
        ("tile.hgt.zip", "PK\x03\x04....".into(), "unpack"),
        ("half.png", map.grey_png()[..200].into(), "cut short"),
        ("half.pgm", map.pgm(255)[..200].into(), "cut short"),
        ("odd.r16", vec![7; 1000], "give --width"),
        ("voids.hgt", map.map(|_| -32768).big_endian(), "void"),
        ("none.pgm", "P5 0 0 255 ".into(), "no samples"),
        ("deep.pgm", "P5 1 1 70000 ...".into(), "maximum is 70000"),
        ("over.pgm", "P2 1 1 9 10".into(), "over its maximum"),
        ("words.pgm", "P2 1 1 9 nine".into(), "whole number"),
        ("photo.jpg", vec![0xFF, 0xD8, 0xFF, 0xE0], "save it as a PNG"),
        ("half.tif", map.float_tiff(&[])[..3000].into(), "cut short"),
        ("vast.tif", Map { width: 60_000, ..map.clone() }.float_tiff(&[]), "the limit is"),
        ("lerc.tif", map.float_tiff(&[(259, 34_887)]), "gdal_translate"),
        ("short.asc", "ncols 2 nrows 2 1 2 3".into(), "3 of 2 x 2"),
        ("long.asc", "ncols 1 nrows 2 1 2 3".into(), "more than the 1 x 2"),
        ("words.asc", "ncols 1\nnrows 2\n1\ntwo".into(), "line 4 has \"two\""),
        ("rowless.asc", "ncols 1\n1".into(), "no `nrows`"),
        ("vast.asc", "ncols 99999 nrows 99999 1".into(), "the limit is"),
        ("vast.png", png_header(60_000, 60_000), "the limit is 8193 x 8193"),
        ("long.png", png_header(16_386, 1), "at most 16385"),
        ("vast.pgm", "P5 99999999999999999999 9 255 ".into(), "the limit is"),
    ];
    for (name, bytes, cause) in files {
        save(&folder, name, bytes);
        outcome(capped_fly(&folder).arg(name)).failure(&[name, cause]);
    }
    File::create(folder.path().join("vast.r16")).unwrap().set_len(2 * 8194 * 8194).unwrap();
    outcome(capped_fly(&folder).arg("vast.r16")).failure(&["8194 x 8194", "the limit is"]);
    outcome(capped_fly(&folder).arg("missing.png")).failure(&["missing.png"]);

    save(&folder, "good.png", map.grey_png());
    outcome(capped_fly(&folder).args(["good.png", "--terrain-rgb"])).failure(&["is grey"]);
    outcome(capped_fly(&folder).args(["good.png", "--sea-level", "NaN"])).failure(&["sea level"]);
    outcome(capped_fly(&folder).args(["good.png", "--colors", "notes.txt"]))
        .failure(&["notes.txt"]);
    assert!(!folder.path().join("out.world").exists());
}

#[test]
fn a_map_at_the_limit_is_read() {
    let folder = TempDir::new().unwrap();
    File::create(folder.path().join("limit.r16")).unwrap().set_len(2 * 8193 * 8193).unwrap();
    outcome(capped_fly(&folder).args(["limit.r16", "--size", "256"])).success();
    parse(fs::read(folder.path().join("out.world")).unwrap());
}

#[test]
fn a_world_is_never_written_over_its_map() {
    let (folder, png) = (TempDir::new().unwrap(), Map::hills(9, 9).grey_png());
    let path = save(&folder, "map.png", &png);
    let arguments = ["fly", "map.png", "--write-world", "map.png"];
    outcome(axel8(folder.path()).args(arguments)).failure(&["map.png", "NAME.world"]);
    assert_eq!(fs::read(path).unwrap(), png);
}

#[test]
fn a_damaged_map_gives_an_error_or_a_world() {
    let (map, mut random) = (Map::hills(3, 3), fastrand::Rng::with_seed(4));
    let files = [
        ("map.png", map.grey_png()),
        ("map.pgm", map.pgm(1000)),
        ("text.pgm", map.text_pgm(255)),
        ("map.hgt", map.big_endian()),
        ("map.tif", map.float_tiff(&[])),
        ("map.asc", map.ascii_grid("cellsize 10").into()),
    ];
    let mut refused = 0;
    let cases = axel8_tests::property_cases(80) as usize;
    for (name, bytes) in files.iter().cycle().take(cases) {
        let mut bytes = bytes.clone();
        for _ in 0..random.usize(1..4) {
            let place = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => bytes[place] = random.u8(..),
                1 => bytes.insert(place, random.digit(10) as u8),
                _ => bytes.truncate(place + 1),
            }
        }
        refused += usize::from(convert(name, &bytes, &MapOptions::default()).map(parse).is_err());
    }
    assert!((cases / 2..cases).contains(&refused), "{refused} were refused");
}
