//! Elevation as surveys and editors save it, read with no options.

use crate::maps::*;
use axel8_assets::terrain::{self, MapOptions};
use axel8_sdk::Rgb;
use axel8_terrain::World;
use png::ColorType;
use std::sync::LazyLock;
use tempfile::TempDir;

/// Metres, on one rippled hill.
fn hill(x: f64, y: f64) -> f64 {
    let from_top = (x - 70.0).powi(2) + (y - 60.0).powi(2);
    (200.0 + 1400.0 * (-from_top / 1200.0).exp() + 60.0 * (x / 5.0).sin() * (y / 7.0).cos()).round()
}

static HILL: LazyLock<Map> = LazyLock::new(|| Map::from_fn(128, 128, hill));

fn reference() -> World {
    static BYTES: LazyLock<Vec<u8>> =
        LazyLock::new(|| convert("hill.pgm", &HILL.pgm(2000), &MapOptions::default()).unwrap());
    World::parse(&BYTES).unwrap()
}

/// The hill, with another value wherever `is_marked`.
fn marked(value: f64, is_marked: impl Fn(f64, f64) -> bool) -> Map {
    Map::from_fn(128, 128, |x, y| if is_marked(x, y) { value } else { hill(x, y) })
}

/// The world that a file becomes, and the line that says how it was read.
fn read(name: &str, bytes: &[u8]) -> (World, String) {
    let folder = TempDir::new().unwrap();
    let converted = terrain::convert(&save(&folder, name, bytes), &MapOptions::default()).unwrap();
    (parse(converted.world), converted.reading.unwrap())
}

fn share(world: &World, is_kind: impl Fn(Rgb) -> bool) -> f64 {
    cells().filter(|&(x, y)| is_kind(color(world, x, y))).count() as f64 / cells().count() as f64
}

fn is_green(Rgb { red, green, blue }: Rgb) -> bool {
    green > red && green > blue
}

#[test]
fn each_form_is_the_same_hill_and_says_what_it_was_taken_for() {
    let below_zero = HILL.map(|metres| metres - 300);
    let typed = HILL.ascii_grid("xllcorner 0\nyllcorner 0\ncellsize 10,0").to_uppercase();
    for (name, bytes, words) in [
        ("hill.r16", HILL.little_endian(), "128 x 128 raw, 16-bit little-endian, heights 147 to"),
        ("signed.raw", below_zero.little_endian(), "16-bit signed little-endian, heights -153"),
        ("signed.r16", below_zero.big_endian(), "16-bit signed big-endian"),
        ("float.raw", HILL.floats(), "128 x 128 raw, 32-bit float little-endian"),
        ("float.r32", HILL.bytes(|metres| (metres as f32).to_be_bytes()), "float big-endian"),
        ("terrarium.png", below_zero.terrarium(), "PNG, Terrarium, heights -153"),
        ("tile.png", HILL.terrain_rgb(), "PNG, Terrain-RGB, heights 147"),
        ("hill.tif", HILL.float_tiff(&[]), "TIFF, 32-bit float"),
        ("hill.asc", HILL.ascii_grid("cellsize 10").into(), "ESRI ASCII"),
        ("hill.txt", format!("\u{FEFF}\n{typed}\n").replace('\n', "\r\n").into(), "ESRI ASCII"),
    ] {
        let (world, reading) = read(name, &bytes);
        assert!(reading.contains(words), "{name}: {reading}");
        assert_eq!(greatest_difference(&world, &reference()), 0, "{name}");
    }
}

#[test]
fn bytes_and_maps_that_are_not_square_show_their_shape() {
    for (width, height, bytes) in
        [(129, 129, 1), (128, 128, 1), (256, 128, 1), (256, 64, 2), (90, 150, 2)]
    {
        let stretched = |x, y| hill(x * 128.0 / width as f64, y * 128.0 / height as f64) / 7.0;
        let map = Map::from_fn(width, height, stretched);
        let raw = if bytes == 1 { map.bytes(|grey| [grey as u8]) } else { map.little_endian() };
        let (read, reading) = read("hill.raw", &raw);
        assert!(
            reading.starts_with(&format!("{width} x {height} raw, {}-bit", 8 * bytes)),
            "{reading}"
        );
        assert_eq!(greatest_difference(&read, &world("hill.png", &map.grey_png())), 0);
    }
    let widened = read("hill.raw", &HILL.map(|metres| metres / 7 * 257).little_endian()).1;
    assert!(widened.starts_with("128 x 128 raw, 16-bit"), "{widened}");
}

#[test]
fn a_map_with_two_readings_asks_for_its_width() {
    // As a square, it is two narrow hills side by side.
    let tall = Map::from_fn(64, 256, |x, y| hill(2.0 * x, y / 2.0));
    let error = convert("tall.r16", &tall.little_endian(), &MapOptions::default()).unwrap_err();
    assert!(error.to_string().contains("64 x 256 or 128 x 128: give --width"), "{error}");
    let samples = Some("U16".parse().unwrap());
    let options = MapOptions { width: Some(64), samples, ..MapOptions::default() };
    let given = parse(convert("tall.bin", &tall.little_endian(), &options).unwrap());
    assert_eq!(greatest_difference(&given, &world("tall.pgm", &tall.pgm(2000))), 0);
}

#[test]
fn a_tinted_picture_is_not_taken_for_terrarium() {
    let tinted = HILL
        .png(ColorType::Rgb, |metres| [100 + metres / 30, metres / 8, 60].map(|part| part as u8));
    assert!(read("tinted.png", &tinted).1.contains("brightness"));
}

#[test]
fn voids_and_outliers_are_filled_and_set_no_scale() {
    let corner = |value| marked(value, |x, y| x < 3.0 && y < 3.0);
    let spikes = |value| marked(value, |x, y| x % 50.0 == 20.0 && y % 70.0 == 31.0);
    for (name, bytes, voids) in [
        ("black.png", corner(-10_000.0).terrain_rgb(), 9),
        ("marked.asc", corner(-500.0).ascii_grid("NODATA_value -500").into(), 9),
        ("unmarked.raw", corner(-9999.0).floats(), 9),
        ("unmarked.r16", corner(-32_768.0).little_endian(), 9),
        ("spikes.r16", spikes(2500.0).little_endian(), 6),
        ("pits.tif", spikes(-7000.0).float_tiff(&[]), 6),
    ] {
        let (world, reading) = read(name, &bytes);
        assert!(reading.contains(&format!(" {voids} voids")), "{name}: {reading}");
        // A filled corner is level, where the ripples there fell by 30 m, which is 2 units.
        assert!(greatest_difference(&world, &reference()) <= 3, "{name}");
    }
}

#[test]
fn the_blank_around_a_cut_out_is_sea_whatever_marks_it() {
    let cut_out = |blank| marked(blank, |x, y| (x - 66.0).hypot(y - 62.0) >= 55.0);
    let expected = world("zero.r16", &cut_out(0.0).little_endian());
    assert!(is_water(&expected, 20, 20));
    for (name, bytes) in [
        ("high.r16", cut_out(65_535.0).little_endian()),
        ("marked.asc", cut_out(-1.0).ascii_grid("nodata_value -1").into()),
        (
            "nan.r32",
            cut_out(0.0)
                .bytes(|metres| if metres == 0 { f32::NAN } else { metres as f32 }.to_le_bytes()),
        ),
    ] {
        assert_eq!(greatest_difference(&world(name, &bytes), &expected), 0, "{name}");
    }
    // Land that slopes up to the greatest value is a table mountain.
    let clipped = HILL.map(|metres| (50 * metres).min(65_535));
    assert!(read("clipped.r16", &clipped.little_endian()).1.contains("to 65535;"));
}

#[test]
fn fields_behind_a_dyke_stay_dry() {
    let polder = Map::from_fn(128, 128, |x, y| match x {
        ..50.0 => 0.0,
        ..53.0 => 3.0,
        ..60.0 => -1.0 - ((x / 3.0).floor() + (y / 5.0).floor()) % 4.0,
        _ => (hill(x - 20.0, y) / 40.0).floor(),
    });
    let world = world("polder.hgt", &polder.big_endian());
    for y in [40, 128, 200] {
        assert!(is_water(&world, 60, y) && is_green(color(&world, 114, y)), "{y}");
    }
}

#[test]
fn a_plain_with_a_river_dug_in_it_is_green_lowland() {
    let plain = Map::from_fn(128, 128, |x, y| {
        let from_river = (y - 64.0 - 9.0 * (x / 9.0).sin()).abs() + (x - 50.0).max(0.0);
        2000.0 * (from_river / 4.0).min(1.0).powi(2)
    });
    let world = world("plain.raw", &plain.little_endian());
    assert!(share(&world, is_green) > 0.9 && world.peak() < 40, "{}", world.peak());
}

#[test]
fn a_grids_cells_keep_their_shape_on_the_ground() {
    for (header, aspect) in [
        ("dx 10\ndy 20", "0.50"),
        ("xllcorner 10\nyllcorner 59.936\ncellsize 0.001", "0.50"),
        ("xllcenter -70\nyllcenter -45.064\ncellsize 0.001", "0.71"),
    ] {
        let (_, reading) = read("hill.asc", HILL.ascii_grid(header).as_bytes());
        assert!(reading.contains(&format!("samples {aspect} as wide as long")), "{reading}");
    }
}
