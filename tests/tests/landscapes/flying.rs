//! `axel8 fly`, through to the picture.

use crate::maps::{Map, save};
use axel8_tests::{axel8, built_in_cartridge, outcome};
use image::RgbImage;
use png::ColorType;
use tempfile::TempDir;

/// What a command shows, looking straight down on the middle of the world. It ends with the option
/// or the place for the cartridge.
fn picture(folder: &TempDir, command: &str) -> RgbImage {
    let mut axel8 = axel8(folder.path());
    axel8.args(command.split(' ')).arg(built_in_cartridge());
    axel8.args(["--headless", "--frames", "12", "--screenshot", "shot.png"]);
    outcome(axel8.args(["--param", "camera=128,128,200,0,90,0 hud=off fog=off"])).success();
    image::open(folder.path().join("shot.png")).unwrap().into_rgb8()
}

#[test]
fn two_forms_and_a_written_world_show_the_same_picture() {
    let (folder, map) = (TempDir::new().unwrap(), Map::hills(129, 129));
    save(&folder, "hills.png", map.grey_png());
    save(&folder, "hills.hgt", map.map(|grey| 100 + 5 * grey).big_endian());
    save(&folder, "other.png", map.map(|grey| 255 - grey).grey_png());
    let expected = picture(&folder, "fly hills.png --cart");
    assert!(picture(&folder, "fly hills.hgt --cart") == expected);
    assert!(picture(&folder, "fly other.png --cart") != expected);

    outcome(axel8(folder.path()).args(["fly", "hills.png", "--write-world", "hills.world"]))
        .success();
    assert!(picture(&folder, "run --data hills.world") == expected);
}

#[test]
fn the_ground_is_seen_as_its_picture_is_and_not_mirrored() {
    let folder = TempDir::new().unwrap();
    save(&folder, "flat.pgm", Map::from_fn(8, 8, |_, _| 0.0).pgm(255));
    let quarters =
        Map::from_fn(512, 512, |x, y| f64::from(x >= 256.0) + 2.0 * f64::from(y >= 256.0));
    let paints = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];
    save(&folder, "colors.png", quarters.png(ColorType::Rgb, |quarter| paints[quarter as usize]));
    let picture = picture(&folder, "fly flat.pgm --colors colors.png --cart");
    for ((x, y), paint) in [(40, 30), (120, 30), (40, 90), (120, 90)].into_iter().zip(paints) {
        assert_eq!(picture[(x, y)].0.map(|part| part > 200), paint.map(|part| part > 200));
    }
}

#[test]
fn the_first_view_of_an_island_at_the_maps_edge_has_land_in_it() {
    let folder = TempDir::new().unwrap();
    let isle = Map::from_fn(128, 128, |x, y| (500.0 - 40.0 * x.hypot(y - 60.0)).max(0.0));
    save(&folder, "isle.hgt", isle.big_endian());
    let mut fly = axel8(folder.path());
    fly.args(["fly", "isle.hgt", "--cart"]).arg(built_in_cartridge());
    fly.args(["--headless", "--frames", "12", "--screenshot", "shot.png", "--param", "hud=off"]);
    outcome(&mut fly).success();
    let picture = image::open(folder.path().join("shot.png")).unwrap().into_rgb8();
    // Sea and sky have more blue than green.
    let land = picture.pixels().filter(|&&image::Rgb([_, green, blue])| blue < green / 4 * 3);
    assert!(land.count() > 100);
}
