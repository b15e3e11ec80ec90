//! A `cart.ron` with one of everything, converted, compiled and run.

use crate::scratch;
use axel8_assets::{Conversion, convert};
use axel8_machine::{Input, Machine};
use axel8_sdk::spec::MANIFEST_SECTION;
use axel8_terrain::World;
use axel8_tests::{boot, outcome, root};
use object::{Object, ObjectSection};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};
use tempfile::TempDir;

pub fn fixture(name: &str) -> PathBuf {
    root().join("tests/fixtures/assets").join(name)
}

/// A folder that holds the fixture's assets.
pub fn copy_of_fixture() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["cart.ron", "sheet.png", "cave.csv"] {
        fs::copy(fixture(name), folder.path().join(name)).unwrap();
    }
    folder
}

/// Converts a `cart.ron` in `folder` that has these fields.
pub fn convert_fields(folder: &Path, fields: &str) -> Result<Conversion, String> {
    let path = folder.join("cart.ron");
    fs::write(&path, format!("(version: 1, title: \"\",\n{fields}\n)")).unwrap();
    convert(&path).map_err(|error| error.to_string())
}

static CARTRIDGE: LazyLock<PathBuf> = LazyLock::new(|| {
    let main = fs::read_to_string(fixture("main.rs")).unwrap();
    let built = scratch::build("assets", &main, &convert(&fixture("cart.ron")).unwrap());
    built.unwrap_or_else(|errors| panic!("{errors}"))
});

pub fn start(parameter: &str) -> Machine {
    boot(&CARTRIDGE, parameter, None)
}

#[test]
fn sprites_and_maps_reach_the_screen_in_their_colours() {
    let mut machine = start("show");
    assert_eq!(machine.run_frame(&Input::default()).log, b"Some((1, 1)) 2\n");
    let display = machine.display();
    let symbol = |&entry: &u8| match display.palette.as_chunks().0[usize::from(entry)] {
        [0xFF, 0xFF, 0xFF] => 'w',
        [0x10, 0x20, 0x40] => '.',
        [0xFF, 0, 0] => 'r',
        [0, 0xFF, 0] => 'g',
        [0xFF, 0xD0, 0] => 'x',
        _ => '?',
    };
    let rows = display.pixels.chunks(160).take(8);
    let rows: Vec<String> = rows.map(|row| row[..6].iter().map(symbol).collect()).collect();
    assert_eq!(
        rows,
        ["rgwww.", "grwwrw", "wwwwww", "wwwwww", ".w....", "wxw...", "....w.", "...wxw"]
    );
}

#[test]
fn the_manifest_is_embedded() {
    let bytes = fs::read(&*CARTRIDGE).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let ron = file.section_by_name(MANIFEST_SECTION).unwrap().data().unwrap();
    let manifest: axel8_files::Manifest = axel8_files::parse_ron(ron, "manifest").unwrap();
    assert_eq!((&*manifest.title, manifest.save_id), ("All \"assets\" \\ é", Some("0123".into())));
}

const IS_SCRIPT: &str = "AXEL8_TEST_IS_BUILD_SCRIPT";

/// Runs the test below as Cargo would run a build script in `folder`, and gives its output.
fn run_as_build_script(folder: &Path) -> String {
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["--nocapture", "the_build_script_tells_cargo"]).env(IS_SCRIPT, "1");
    script.envs(["CARGO_MANIFEST_DIR", "OUT_DIR"].map(|name| (name, folder)));
    outcome(&mut script).success().stdout
}

#[test]
fn the_build_script_tells_cargo_of_every_file_and_of_any_mistake() {
    if env::var_os(IS_SCRIPT).is_some() {
        return axel8_assets::build();
    }
    let folder = copy_of_fixture();
    let at = |name| folder.path().join(name).display().to_string();
    let told = run_as_build_script(folder.path());
    for name in ["cart.ron", "sheet.png", "cave.csv"] {
        assert!(told.contains(&format!("cargo::rerun-if-changed={}\n", at(name))), "{told}");
    }
    fs::write(at("sheet.png"), "no picture").unwrap();
    let told = run_as_build_script(folder.path());
    assert!(told.contains(&format!("cargo::error={}: cannot read it", at("sheet.png"))));
}

#[test]
fn the_build_script_makes_a_world_again_only_if_its_files_or_options_change() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name| folder.path().join(name);
    let write_cart = |title: &str, light: bool| {
        let land = format!(r#"(file: "land.pgm", options: (colors: "paint.pgm", light: {light}))"#);
        let cart = format!(r#"(version: 1, title: {title:?}, terrain: {{"land": {land}}})"#);
        fs::write(at("cart.ron"), cart).unwrap();
    };
    // A mark on the kept world shows whether the next build takes it.
    let is_made_again = || {
        let told = run_as_build_script(folder.path());
        assert!(told.contains("land.pgm\n") && told.contains("paint.pgm\n"), "{told}");
        let mut kept = fs::read(at("LAND.cache")).unwrap();
        kept[0] = b'!';
        fs::write(at("LAND.cache"), kept).unwrap();
        World::parse(fs::read(at("asset-0.bin")).unwrap().leak()).is_ok()
    };
    for name in ["land.pgm", "paint.pgm"] {
        fs::write(at(name), "P2 2 1 99 0 9").unwrap();
    }
    write_cart("One", false);
    assert!(is_made_again());
    write_cart("Two", false);
    assert!(!is_made_again());
    write_cart("Two", true);
    assert!(is_made_again());
    for name in ["land.pgm", "paint.pgm"] {
        fs::write(at(name), "P2 2 1 99 0 8").unwrap();
        assert!(is_made_again(), "{name}");
    }
    fs::File::options().write(true).open(at("LAND.cache")).unwrap().set_len(999).unwrap();
    assert!(is_made_again());
}

#[test]
fn other_line_ends_and_a_byte_order_mark_change_nothing() {
    let folder = copy_of_fixture();
    let clean = convert(&fixture("cart.ron")).unwrap();
    for end in ["\r\n", "\r"] {
        for name in ["cart.ron", "cave.csv"] {
            let text = fs::read_to_string(fixture(name)).unwrap().replace('\n', end);
            fs::write(folder.path().join(name), format!("\u{FEFF}{text}{end}")).unwrap();
        }
        let saved = convert(&folder.path().join("cart.ron")).unwrap();
        assert_eq!((&saved.code, &saved.blobs), (&clean.code, &clean.blobs));
    }
}

#[test]
fn a_map_file_reads_the_same_however_it_was_saved() {
    let folder = copy_of_fixture();
    for (legend, text) in [
        ("", "-1,7\n0,-1"),
        ("", " -1, 7, \n\n\"0\", -1\n"),
        ("", "-1,\t7\n0,\t-1\t\n"),
        ("", "-1.0e+00,7.0\n0.0,-1.0\n"),
        ("", ";7\r\n0;\r\n"),
        ("", "\t7\n0\t\n"),
        ("'#': 0, 'P': 7", ".P\n#."),
        ("'#': 0, 'P': 7", ".P\r#.\r"),
        ("'#': 0, 'P': 7", " P  \r\n#\r\n \r\n"),
    ] {
        fs::write(folder.path().join("map.txt"), text).unwrap();
        let fields = format!(
            r#"sprites: {{"s": (file: "sheet.png")}},
               maps: {{"m": (tiles: "s", legend: {{{legend}}}, file: "map.txt")}}"#
        );
        let assets = convert_fields(folder.path(), &fields).unwrap();
        assert_eq!(assets.blobs[1].1, [255, 7, 0, 255], "{text:?}");
    }
}

#[test]
fn terrain_becomes_a_world_and_leaves_sprites_their_share_of_the_palette() {
    let folder = copy_of_fixture();
    let heights = image::GrayImage::from_fn(16, 16, |x, y| [(x * y) as u8].into());
    heights.save(folder.path().join("land.png")).unwrap();
    let with_colors = |count: usize| {
        let colors: String = (0..count).map(|n| format!("\"c{n}\": \"#{n:06}\", ")).collect();
        let terrain = r#"terrain: {"land": (file: "land.png", options: (colors: "sheet.png"))}"#;
        convert_fields(folder.path(), &format!("{terrain}, colors: {{{colors}}}"))
    };
    let mut assets = with_colors(24).unwrap();
    assert!(
        assets.inputs.ends_with(&["land.png", "sheet.png"].map(|name| folder.path().join(name)))
    );
    World::parse(assets.blobs.remove(0).1.leak()).unwrap();
    assert!(with_colors(25).unwrap_err().contains("no room for #000024: terrain leaves it 24"));
}
