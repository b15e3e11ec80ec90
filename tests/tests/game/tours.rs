//! The autopilot: where it goes, and what its pictures cost.

use crate::Player;
use axel8_cart::renderer::Renderer;
use axel8_cart::tour::{GRAND, SCENIC, Tour};
use axel8_cart::worlds::WorldName;
use axel8_terrain::Camera;
use std::collections::HashSet;

/// Frames in one round of the tour.
const ROUND: u64 = 1440;
const WORLDS: &[WorldName] = WorldName::BUILT_IN;

/// Flies a round of each world, each with a seed of its own, and gives the mean cost of a picture.
fn mean_cycles(keys: &str, rate: u8) -> u64 {
    let mut costs = Vec::new();
    for (index, &world) in WORLDS.iter().enumerate() {
        let seed = keys.bytes().map(usize::from).sum::<usize>() + index;
        let world = WorldName::NAMES[world as usize];
        let mut player = Player::new(&format!("{keys} world={world} tour={seed}"));
        assert_eq!(player.wait(ROUND).rate(), rate);
        costs.extend(player.pictures[1..].iter().map(|picture| picture.cycles));
    }
    let mean = costs.iter().sum::<u64>() / costs.len() as u64;
    println!("{keys}: mean {mean}, most {}", costs.iter().max().unwrap());
    mean
}

macro_rules! never_late {
    ($($name:ident: $keys:literal at $rate:literal;)*) => {$(
        #[test]
        #[ignore = "exhaustive; .ci/run runs it"]
        fn $name() {
            mean_cycles($keys, $rate);
        }
    )*};
}

never_late! {
    axel_is_never_late: "renderer=axel objects=on map=on" at 1;
    free_is_never_late: "renderer=free objects=on map=on" at 1;
    classic_is_never_late: "renderer=classic colors=altitude map=on" at 1;
    published_is_never_late: "renderer=axel-published map=on" at 1;
    the_cone_is_never_late: "view=cone map=on" at 1;
    the_truncated_cone_is_never_late: "view=truncated map=on" at 1;
    stereo_is_never_late: "view=stereo map=on" at 2;
    smooth_is_never_late: "smooth=on map=on" at 2;
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn classic_averages_550_000_cycles() {
    assert!(mean_cycles("renderer=classic hud=off", 1) <= 550_000);
}

#[test]
#[ignore = "exhaustive; .ci/run runs it"]
fn published_averages_600_000_cycles() {
    assert!(mean_cycles("renderer=axel-published hud=off", 1) <= 600_000);
}

/// The camera in each frame of a round.
fn cameras(mut tour: Tour, world: WorldName, renderer: Renderer) -> Vec<Camera> {
    let world = world.load();
    let step = |_| {
        tour.step(&world);
        tour.camera(renderer)
    };
    (0..ROUND).map(step).collect()
}

#[test]
fn tours_go_low_and_high_but_never_underground() {
    for (&name, seed) in WORLDS.iter().flat_map(|name| (0..8).map(move |seed| (name, seed))) {
        let world = name.load();
        let [grand, scenic] = [&GRAND[..], &SCENIC]
            .map(|legs| cameras(Tour::new(legs, seed, &world), name, Renderer::Axel));
        for path in [&grand, &scenic] {
            assert!(
                !path.iter().any(|camera| world.is_solid(camera.position())),
                "{name:?} {seed}"
            );
            let jump = path.windows(2).map(|pair| (pair[1].height - pair[0].height).abs()).max();
            assert!(jump.unwrap().floor() < 3, "{name:?} {seed} jumps by {jump:?}");
        }
        let over_floor =
            |camera: &Camera| camera.height.floor() - i32::from(world.floor_at(camera.x, camera.y));
        let (lowest, highest) =
            (grand.iter().map(over_floor).min(), grand.iter().map(over_floor).max());
        assert!(
            lowest < Some(30) && highest > Some(140),
            "{name:?} {seed}: {lowest:?} to {highest:?}"
        );
    }
}

#[test]
fn tours_go_through_every_angle_of_the_renderer() {
    let name = WorldName::Islands;
    let round = |renderer| cameras(Tour::new(&GRAND, 1, &name.load()), name, renderer);
    let pitches: HashSet<_> =
        round(Renderer::Axel).iter().map(|camera| camera.pitch.signed() * 36 / 65_536).collect();
    assert!((-1..=9).all(|tens_of_degrees| pitches.contains(&tens_of_degrees)), "{pitches:?}");

    let free = round(Renderer::Free);
    let sixteenths = |angle: fn(&Camera) -> u16| {
        free.iter().map(|camera| angle(camera) >> 12).collect::<HashSet<_>>().len()
    };
    assert_eq!([sixteenths(|camera| camera.pitch.0), sixteenths(|camera| camera.roll.0)], [16; 2]);
}

#[test]
fn each_seed_flies_its_own_way() {
    let pictures = (0..6).map(|seed| Player::new(&format!("tour={seed} hud=off")).start_up());
    assert_eq!(pictures.collect::<HashSet<_>>().len(), 6);
}
