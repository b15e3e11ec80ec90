//! Worlds described in RON, the built-in ones among them.

use crate::maps::{cells, color, height, parse, save};
use axel8_assets::terrain::{TerrainError, from_description};
use axel8_sdk::Rgb;
use axel8_sdk::math::Fixed;
use axel8_terrain::World;
use axel8_terrain::world::{FIRST_COLOR, Slab};
use axel8_tests::root;
use sha2::{Digest, Sha256};
use std::fs;
use std::sync::LazyLock;
use tempfile::TempDir;

static BUILT_IN: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let path = |name| root().join(format!("cart/worlds/{name}.ron"));
    ["islands", "alpine", "canyon"].map(|name| from_description(&path(name)).unwrap())
});

fn build(text: &str) -> Result<Vec<u8>, TerrainError> {
    from_description(&save(&TempDir::new().unwrap(), "world.ron", text))
}

/// White land in white light from the east, 45 degrees up.
fn plaster(shape: &str) -> World {
    let look = r##"(
        paint: [(colors: [(0, "#C0C0C0")])],
        light: (bearing: 90, elevation: 45, sun: "#fff", strength: 1, ambient: "#808080", bounce: "#404040"),
        sky: (colors: [(0, "#FFFFFF"), (90, "#0000FF")], haze: "#8080FF", density: 0.5),
    )"##;
    parse(build(&format!("(shape: [{shape}], look: {look})")).unwrap())
}

fn slab(world: &World, x: i32, y: i32) -> Option<Slab> {
    world.slab_at(Fixed::from_bits(x << 16), Fixed::from_bits(y << 16))
}

fn distance(first: Rgb, second: Rgb) -> u8 {
    let green = first.green.abs_diff(second.green);
    first.red.abs_diff(second.red).max(green).max(first.blue.abs_diff(second.blue))
}

/// Courses and replays depend on every height, so this must hold on every host.
#[test]
fn the_built_in_worlds_keep_their_shapes() {
    let digests = BUILT_IN.clone().map(parse).map(|world| {
        let slabs = cells().filter_map(|(x, y)| slab(&world, x, y));
        let slabs: Vec<_> = slabs.flat_map(|slab| [slab.bottom, slab.top]).collect();
        let digest = Sha256::new().chain_update(world.heights()).chain_update(slabs).finalize();
        u32::from_be_bytes(digest[..4].try_into().unwrap())
    });
    assert_eq!(digests, [3_461_913_376, 1_989_794_642, 3_625_170_144]);
}

#[test]
fn fog_and_sky_are_smooth_and_leave_the_cartridge_its_colours() {
    for world in &BUILT_IN.clone().map(parse) {
        let used = world.colors().iter().chain(world.sky()).chain(world.fog().as_flattened());
        assert!(used.copied().all(|color| usize::from(color) >= FIRST_COLOR));
        let sky = world.sky().map(|shade| world.rgb(shade));
        assert!(sky.windows(2).all(|pair| distance(pair[0], pair[1]) <= 16));
        let mut jumps = Vec::new();
        for &color in world.colors().iter().step_by(31) {
            let fogged = world.fog().map(|table| world.rgb(table[usize::from(color)]));
            assert_eq!([fogged[0], fogged[31]], [world.rgb(color), sky[0]]);
            jumps.extend(fogged.windows(2).map(|pair| distance(pair[0], pair[1])));
        }
        jumps.sort();
        assert!(jumps[jumps.len() * 99 / 100] <= 32, "{}", jumps[jumps.len() * 99 / 100]);
    }
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_is_as_long_as_it_should_be() {
    // 60 height units are 30 cells, and so is their shadow.
    let world = plaster("Peak(at: (128, 128), radius: 5, top: 4, height: 60)");
    let brightness = |x| color(&world, x, 128).green;
    let (sunlit, shaded) = (brightness(30), brightness(105));
    assert!(shaded < sunlit - 60);
    assert!(brightness(98) < shaded + 10 && brightness(89) > sunlit - 10);
    assert!(brightness(145) > sunlit - 10);
    assert!(brightness(122) < shaded, "the foot of the tower sees less sky");
    // Lambert's law, at a gamma of 2.
    let expected = 192.0 * (45_f64.to_radians().sin() + 0.25).sqrt();
    assert!((f64::from(sunlit) - expected).abs() < 4.0);
}

#[test]
fn tunnels_and_arches_have_the_room_asked_for() {
    let tunnel = "Tunnel(route: [(-40, 50, 10), (40, 50, 10)], width: 16, headroom: 30)";
    let world = plaster(&format!("Raise(90), {tunnel}"));
    for x in -40..=40 {
        let roof = slab(&world, x, 50).unwrap();
        assert!(height(&world, x, 50) == 10 && (40..=43).contains(&roof.bottom) && roof.top == 90);
        for y in 43..=57 {
            assert!(slab(&world, x, y).unwrap().bottom - height(&world, x, y) >= 15);
        }
        assert_eq!((height(&world, x, 63), slab(&world, x, 63)), (90, None));
    }
    let world = plaster("Arch(from: (100, 80, 0), to: (130, 80, 0), headroom: 40, thickness: 4)");
    assert_eq!(slab(&world, 115, 80).unwrap().bottom, 40);
    assert!((101..130).all(|x| height(&world, x, 80) == 0 && slab(&world, x, 80).is_some()));
    assert!(height(&world, 99, 80) > 20 && height(&world, 131, 80) > 20);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (step, cause) in [
        ("Hill(size: 8, height: 9)", "Hills"),
        ("Hills(size: 8, hieght: 9)", "hieght"),
        ("Hills(size: 0, height: 9)", "from 1 to 1024"),
        ("Raise(NaN)", "out of range"),
        ("Curve([(9, 1), (2, 3)])", "rising order"),
        ("Valley(route: [(1, 2, 3)], width: 4, bank: 5)", "2 to 64"),
    ] {
        let message = build(&format!("(shape: [\n  {step},\n])")).unwrap_err().to_string();
        assert!(message.contains("world.ron:2:") && message.contains(cause), "{message}");
    }
    let message = build("(version: 2, shape: [Raise(1)])").unwrap_err().to_string();
    assert!(message.contains("version 2"), "{message}");
    assert!(build("\u{FEFF}\r\n").unwrap_err().to_string().ends_with("world.ron: it is empty"));
    let message = build(&"(".repeat((1 << 20) + 1)).unwrap_err().to_string();
    assert!(message.contains("the limit is 1048576 bytes"), "{message}");
}

#[test]
fn extreme_numbers_give_an_error_or_a_world() {
    let text = fs::read_to_string(root().join("cart/worlds/canyon.ron")).unwrap();
    let words: Vec<_> = text.split_inclusive([' ', '(', ',', ')']).collect();
    let number = |word: &str| word.strip_suffix([',', ')'])?.parse::<f32>().ok();
    let mut random = fastrand::Rng::with_seed(7);
    let mut built = 0;
    for _ in 0..16 {
        let damage = |&word: &&str| match number(word) {
            Some(_) if random.u8(..60) == 0 => {
                let extreme = random.choice(["0", "1", "1", "64", "255", "-512"]).unwrap();
                format!("{extreme}{}", &word[word.len() - 1..])
            }
            _ => word.to_owned(),
        };
        built +=
            usize::from(build(&words.iter().map(damage).collect::<String>()).map(parse).is_ok());
    }
    assert!((1..16).contains(&built), "{built} were built");
}

#[test]
fn the_manuals_example_builds_however_it_is_saved() {
    let manual = fs::read_to_string(root().join("docs/terrain.md")).unwrap();
    let example = manual.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let world = build(example).unwrap();
    assert!(build(&format!("\u{FEFF}{}", example.replace('\n', "\r\n"))).unwrap() == world);
    assert!(build(&format!("// Hills\n{example}").replace('\n', "\r")).unwrap() == world);
    assert!(parse(world).has_slabs());
}
