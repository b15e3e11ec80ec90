//! Worlds of 512 and 1024 cells.

use crate::maps::{Map, parse, save};
use axel8_assets::terrain::{self, MapOptions, WorldSize};
use axel8_sdk::math::Fixed;
use axel8_terrain::World;
use png::ColorType;
use std::f64::consts::TAU;
use tempfile::TempDir;

fn convert(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>, options: &MapOptions) -> World {
    parse(terrain::convert(&save(folder, name, bytes), options).unwrap().world)
}

fn sized(cells: &str) -> MapOptions {
    MapOptions { size: Some(cells.parse().unwrap()), ..MapOptions::default() }
}

fn floor(world: &World, x: usize, y: usize) -> u8 {
    world.floor_at(Fixed::from_int(x as i32), Fixed::from_int(y as i32))
}

#[test]
fn the_size_keeps_the_maps_detail_unless_it_is_given() {
    let folder = TempDir::new().unwrap();
    // Colours spare these the cost of being lit.
    let colors = Some(save(&folder, "grey.pgm", Map::hills(2, 2).pgm(255)));
    for (samples, size, cells) in
        [(257, None, 256), (258, None, 512), (514, None, 1024), (2000, "256".parse().ok(), 256)]
    {
        let options = MapOptions { size, colors: colors.clone(), ..MapOptions::default() };
        assert_eq!(
            convert(&folder, "map.pgm", Map::hills(samples, 9).pgm(255), &options).size(),
            cells
        );
    }
    assert_eq!("300".parse::<WorldSize>(), Err("a world's size is 256, 512 or 1024"));
}

#[test]
fn in_cart_ron_a_map_makes_a_world_of_256_unless_it_says() {
    let folder = TempDir::new().unwrap();
    save(&folder, "map.pgm", Map::hills(600, 9).pgm(255));
    let worlds = r#""a": (file: "map.pgm"), "b": (file: "map.pgm", options: (size: 512))"#;
    let cart =
        save(&folder, "cart.ron", format!("(version: 1, title: \"\", terrain: {{ {worlds} }})"));
    let blobs = axel8_assets::convert(&cart).unwrap().blobs;
    assert_eq!(
        blobs.into_iter().map(|(_, bytes)| parse(bytes).size()).collect::<Vec<_>>(),
        [256, 512]
    );
}

#[test]
fn a_map_of_1024_and_its_colours_are_kept_cell_for_cell() {
    let folder = TempDir::new().unwrap();
    // It rises to the east, so its edges do not meet. Its ripples are four cells long.
    let heights =
        Map::from_fn(1024, 1024, |x, y| 1000.0 + 20.0 * x + 300.0 * (TAU * y / 4.0).sin());
    let pattern = Map::from_fn(1024, 1024, |x, y| (x + 2.0 * y) % 3.0);
    let paints = [[200, 30, 10], [20, 180, 40], [30, 40, 220]];
    let colors = Some(save(
        &folder,
        "colors.png",
        pattern.png(ColorType::Rgb, |paint| paints[paint as usize]),
    ));
    let world = convert(
        &folder,
        "map.r16",
        heights.little_endian(),
        &MapOptions { colors, ..MapOptions::default() },
    );

    let scale = f64::from(floor(&world, 900, 500) - floor(&world, 100, 500)) / (20.0 * 800.0);
    assert!(300.0 * scale > 1.0);
    for (index, (&sample, &paint)) in heights.samples.iter().zip(&pattern.samples).enumerate() {
        let (x, y) = (index % 1024, index / 1024);
        let shown = world.rgb(world.color_at(Fixed::from_int(x as i32), Fixed::from_int(y as i32)));
        let mut parts =
            [shown.red, shown.green, shown.blue].into_iter().zip(paints[paint as usize]);
        assert!(parts.all(|(shown, given)| shown.abs_diff(given) <= 3), "{x}, {y}");
        let rise = f64::from(floor(&world, x, y)) - f64::from(floor(&world, 100, 500));
        let is_inner = (24..1000).contains(&x) && (24..1000).contains(&y);
        // Both heights, and the scale, are rounded.
        assert!(!is_inner || (rise - f64::from(sample - 3000) * scale).abs() <= 1.5, "{x}, {y}");
    }
    assert!((0..1024).all(|y| floor(&world, 0, y).abs_diff(floor(&world, 1023, y)) <= 1));
}

#[test]
fn a_description_has_its_features_where_it_says_at_any_size() {
    let folder = TempDir::new().unwrap();
    let text = "(size: 1024, shape: [
        Raise(60),
        Peak(at: (900, 700), radius: 30, top: 3, height: 50),
        Tunnel(route: [(1000, 600, 20), (1060, 600, 20)], width: 12, headroom: 20),
    ])";
    for (options, side) in [(MapOptions::default(), 1024), (sized("512"), 512)] {
        let world = convert(&folder, "world.ron", text, &options);
        assert_eq!(world.size(), side);
        assert_eq!(
            [floor(&world, 900, 700), floor(&world, 900 - 256, 700), floor(&world, 20, 600)],
            [110, 60, 20]
        );
        for x in [1010, 20] {
            assert_eq!(world.slab_at(Fixed::from_int(x), Fixed::from_int(600)).unwrap().top, 60);
        }
    }
}
