//! What the boot parameter and `--data` do, and what they refuse.

use crate::{Player, look_alike};
use axel8_cart::boot::Boot;
use axel8_cart::renderer::Renderer;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::Camera;
use axel8_tests::{axel8, built_in_cartridge, outcome, root};
use std::collections::HashSet;

const STILL: &str = "camera=150,226,70,-8,12,0 hud=off";

fn first_picture(keys: &str) -> Vec<u8> {
    Player::new(&format!("{STILL} {keys}")).start_up()
}

#[test]
fn a_camera_is_taken_as_written_and_stays_still() {
    let Ok(Boot::Explore(start)) = Boot::parse("camera=-1.5,+300.25,7e1,-90,22.5,540", false)
    else {
        panic!("it is not free flight");
    };
    let [x, y, height] = [-1.5, 300.25, 70.0].map(Fixed::from_f64);
    let [yaw, pitch, roll] = [0xC000, 0x1000, 0x8000].map(Angle);
    assert_eq!(start.camera, Some(Camera { x, y, height, yaw, pitch, roll }));

    for renderer in Renderer::NAMES {
        let mut player = Player::new(&format!("{STILL} fog=off renderer={renderer}"));
        let first = player.start_up();
        let settled = player.settled();
        assert!(look_alike(&first, &settled), "{renderer} moved");
        assert!(player.wait(6).picture() == settled, "{renderer} shimmers");
    }
}

#[test]
fn every_key_changes_the_picture() {
    let keys = [
        "",
        "world=alpine",
        "world=canyon",
        "world=canyon renderer=free",
        "world=fjords",
        "budget=300000",
        "distance=100",
        "fog=off",
        "hud=on",
        "map=on",
        "objects=on",
        "renderer=classic",
        "renderer=classic fog=off",
        "colors=altitude",
        "scale=150",
        "horizon=-20",
        "renderer=axel-published",
        "factor=1.5",
        "renderer=heightfield",
        "view=truncated",
        "view=stereo",
        "smooth=on",
    ];
    let mut seen = HashSet::new();
    for keys in keys {
        assert!(seen.insert(first_picture(keys)), "{keys} repeats an earlier picture");
    }
}

#[test]
fn the_terrain_keeps_to_its_budget_and_uses_it() {
    // The manual allows a last strip to pass the deadline by this much.
    const OVERRUN: u64 = 20_000;
    for (budget, rate) in [(450_000, 1), (700_000, 1), (1_100_000, 2)] {
        let mut player = Player::new(&format!("tour=3 hud=off budget={budget}"));
        assert_eq!(player.wait(90).rate(), rate);
        let most = player.pictures[1..].iter().map(|picture| picture.cycles).max().unwrap();
        assert!((budget * 3 / 4..=budget + OVERRUN).contains(&most), "{budget}: {most}");
    }
}

#[test]
fn case_and_spacing_do_not_matter() {
    let plain = Boot::parse("renderer=classic tour=7", false);
    assert!(plain.is_ok());
    assert_eq!(Boot::parse("  Tour=7\t\r\nRENDERER=Classic\r\n", false), plain);
    assert_eq!(Boot::parse(" \n", false), Ok(Boot::Title));
}

#[test]
fn data_is_flown_over_at_once() {
    let alpine = axel8_assets::terrain::from_description(&root().join("cart/worlds/alpine.ron"));
    let alpine = alpine.unwrap();
    let flown = Player::with_data(&format!("{STILL} renderer=classic"), Some(&alpine)).start_up();
    assert!(flown == first_picture("world=alpine renderer=classic"));
    let [bare, named] =
        ["", "world=data"].map(|keys| Player::with_data(keys, Some(&alpine)).start_up());
    // Reading a key takes cycles, which may cost `axel` a level of detail.
    assert!(look_alike(&bare, &named));
}

#[test]
fn mistakes_are_named_with_what_is_accepted() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("notes.txt"), "not a world").unwrap();
    let mistakes: [(_, _, &[_]); 16] = [
        ("--param", "speed=9", &["`speed`", "renderer", "tour"]),
        ("--param", "renderer=raytraced", &["renderer=raytraced", "axel-published"]),
        ("--param", "hud", &["hud", "off, on"]),
        ("--param", "factor=8.5", &["factor=8.5", "0 to 8"]),
        ("--param", "factor=NaN", &["factor=NaN"]),
        ("--param", "tour=-1", &["tour=-1", "whole number"]),
        ("--param", "camera=1,2,3", &["camera=1,2,3", "x,y,height,yaw,pitch,roll"]),
        ("--param", "camera=0,0,401,0,0,0", &["0 to 400"]),
        ("--param", "course=0", &["course=0", "1 to 8"]),
        ("--param", "rivals=hard", &["rivals=hard", "easy, fair, ace"]),
        ("--param", "players=3", &["players=3", "1 to 2"]),
        ("--param", "budget=lots", &["budget=lots", "0 to 2000000"]),
        ("--param", "distance=900", &["distance=900", "32 to 800"]),
        ("--param", "course=1 world=canyon", &["course", "no other key"]),
        ("--param", "world=data", &["--data"]),
        ("--data", "notes.txt", &["--data", "not a world"]),
    ];
    for (flag, value, words) in mistakes {
        let mut command = axel8(home.path());
        command.arg("run").arg(built_in_cartridge());
        let ended = outcome(command.args(["--headless", "--frames", "9", flag, value]));
        assert_eq!(ended.status, Some(2), "{value}: {ended:?}");
        assert!(words.iter().all(|word| ended.stdout.contains(word)), "{value}: {ended:?}");
    }
}

#[test]
fn damaged_parameters_never_panic() {
    let sound = "renderer=free camera=1.5,-2,300,4,5,6 factor=1.25 scale=120 horizon=-9 tour=77";
    let alphabet: Vec<char> = "=,.-+ e09é\u{0}".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> = sound.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            let letter = alphabet[random.usize(..alphabet.len())];
            text.splice(at..at + random.usize(..2), vec![letter; random.usize(..12)]);
        }
        match Boot::parse(&String::from_iter(text), false) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(error.to_string().contains("expected")),
        }
    }
    assert!((100..19_900).contains(&accepted), "{accepted}");
}
