//! Keeping to a budget, and what views cost.

use crate::stage::*;
use axel8_terrain::World;
use axel8_tests::terrain::{Pose, Survey, Terrain};
use axel8_tests::{run_pictures, test_cartridge};
use fastrand::Rng;

const FRAME: u64 = 1_000_000;
const TUMBLING: Pose = Pose { x: 1.1, y: -0.7, height: 0.2, yaw: 4.0, pitch: 2.5, roll: 5.0 };
const CRUISING: Pose = Pose { x: 0.3, y: -0.2, height: 0.0, yaw: 0.3, pitch: 0.0, roll: 0.0 };
/// Above all the built-in worlds' peaks.
const ALOFT: Pose = Pose { x: 40.0, y: 200.0, height: 150.0, yaw: 0.0, pitch: 18.0, roll: 0.0 };

fn flight(settings: &str, start: &Pose, gain: &Pose) -> String {
    format!("{} gain={}", parameter(settings, start), gain.to_bits())
}

#[test]
fn no_camera_faults_or_leaves_pixels_undrawn() {
    let cliff = Terrain::from_fn(|x, _| if x < 128 { 0 } else { 255 });
    let flats = [0, 255].map(|height| Terrain::from_fn(|_, _| height));
    let edits = "crater=250,250,32,255,3,5,5 mound=0,0,2,255,3,64,1 mound=128,0,32,255,1,0,0";
    let mut random = Rng::with_seed(3);
    for terrain in flats.into_iter().chain([cliff, Terrain::noise(4), sponge()]) {
        let survey = Survey::new(&test_cartridge("viewer"), &terrain);
        for renderer in ["axel", "free"].repeat(10) {
            let mut any = |choices: &[f64]| *random.choice(choices).unwrap();
            let places = [0.0, 255.99, 127.9, -30_000.5, 32_767.0];
            let angles = [0.0, 0.01, 20.0, 45.0, 89.9, 90.0, 135.0, 180.0, -45.0, -90.0];
            let heights = [-50.0, 0.0, 1.0, 30.0, 128.0, 255.0, 256.0, 270.0, 400.0, 30_000.0];
            let [x, y, height, yaw, pitch, roll] =
                [&places[..], &places, &heights, &angles, &angles, &angles].map(&mut any);
            let pose = Pose { x, y, height, yaw, pitch, roll };
            let distance = any(&[0.0, 208.0, 9_999.0]);
            let edits = if random.bool() { edits } else { "" };
            let settings = format!("{renderer} fog=1 distance={distance} {edits}");
            // A survey panics at an undrawn pixel.
            let (_, cycles) = survey.view(&parameter(&settings, &pose));
            assert!(cycles <= FRAME, "{cycles}: {settings} {pose:?}");
        }
    }
}

#[test]
fn every_picture_of_a_tumbling_flight_is_on_time() {
    let mut random = Rng::with_seed(6);
    let harsh = [("noise", Terrain::noise(6)), ("sponge", sponge())];
    let harsh = harsh.map(|(name, terrain)| (name, &*terrain.painted(|x, y| x ^ y).leak()));
    for (name, world) in WORLDS.iter().chain(&harsh) {
        let terrain = Terrain::of(&World::parse(world).unwrap());
        for (renderer, deadline) in [("axel", 600_000), ("free", 900_000)] {
            let start = Pose { pitch: -40.0, ..above(&terrain, &mut random) };
            let settings =
                flight(&format!("{renderer} fog=1 deadline={deadline}"), &start, &TUMBLING);
            let (mean, most) = mean_and_most(&run_pictures(&mut viewer(world, &settings), 60));
            println!("{renderer} over {name} with {deadline}: mean {mean}, most {most}");
            assert!(most <= deadline + OVERRUN);
        }
    }
}

#[test]
fn a_still_camera_gives_a_still_picture() {
    for ((_, world), deadline) in WORLDS.iter().zip([450_000, 600_000, 880_000]) {
        let mut machine =
            viewer(world, &parameter(&format!("free fog=1 deadline={deadline}"), &ALOFT));
        run_pictures(&mut machine, SETTLING);
        let first = machine.display().pixels.to_vec();
        for _ in 0..60 {
            run_pictures(&mut machine, 1);
            assert!(machine.display().pixels[..] == first[..]);
        }
    }
}

#[test]
fn in_calm_flight_detail_drifts_and_does_not_jump() {
    for deadline in [450_000, 600_000, 880_000] {
        let mut machine = viewer(
            WORLDS[1].1,
            &flight(&format!("axel fog=1 deadline={deadline}"), &ALOFT, &CRUISING),
        );
        run_pictures(&mut machine, SETTLING);
        let mut levels = Vec::new();
        for _ in 0..200 {
            run_pictures(&mut machine, 1);
            levels.push(detail(&machine));
        }
        let widest =
            levels.array_windows().map(|[before, after]| before.abs_diff(*after)).max().unwrap();
        println!("with {deadline}, detail moves by at most {widest}");
        // No width of strip has fewer levels than this, so none is ever passed over.
        assert!(widest < 32);
    }
}

#[test]
fn by_default_the_terrain_leaves_room_for_the_game_and_takes_the_rest() {
    for (work, (_, world)) in ["300000,0", "0,300000", "150000,150000"].into_iter().zip(*WORLDS) {
        let settings = flight(&format!("axel fog=1 work={work}"), &ALOFT, &CRUISING);
        let pictures = run_pictures(&mut viewer(world, &settings), 600);
        let late = pictures.iter().filter(|picture| picture.cycles > FRAME).count();
        let (mean, _) = mean_and_most(&pictures);
        println!("with work of {work}: {late} late, mean {mean}");
        assert!(late <= 3 && mean > FRAME * 85 / 100);
    }
}

#[test]
fn a_viewport_of_two_thirds_costs_at_most_four_fifths() {
    let mut random = Rng::with_seed(14);
    let mut sums = [0; 2];
    for ((_, world), (_, terrain)) in WORLDS.iter().zip(&LANDSCAPES[1..]) {
        for pitch in [0.0, 10.0, 20.0, 45.0, 90.0].repeat(4) {
            let pose = Pose { pitch, ..above(terrain, &mut random) };
            for (sum, rows) in sums.iter_mut().zip([80, 120]) {
                let settings = format!("axel fog=1 detail=160 viewport=0,0,160,{rows}");
                *sum += cycles(world, &parameter(&settings, &pose));
            }
        }
    }
    println!("160 x 80 costs {}% of the screen", 100 * sums[0] / sums[1]);
    assert!(sums[0] * 5 <= sums[1] * 4);
}

#[test]
fn two_views_share_a_budget() {
    let splits =
        ["viewport=0,0,160,60 second=0,60,160,60", "viewport=0,0,80,120 second=80,0,80,120"];
    for (split, (_, world)) in splits.into_iter().zip(&WORLDS[1..]) {
        let settings = format!("free fog=1 deadline={} {split}", 850_000 - OVERRUN);
        let gain = Pose { roll: 0.2, ..CRUISING };
        let pictures = run_pictures(&mut viewer(world, &flight(&settings, &ALOFT, &gain)), 200);
        let (mean, most) = mean_and_most(&pictures);
        println!("two views: mean {mean}, most {most}");
        assert!(most <= 850_000);
    }
}

#[test]
fn the_sky_has_no_seams_between_the_widest_strips_under_a_roll() {
    // The most that the red changes between pixels of sky that are so far apart.
    let steepest = |roll: f64, apart: usize| {
        let pose = Pose { height: 390.0, pitch: 0.0, roll, ..Pose::default() };
        let mut machine = viewer(WORLDS[0].1, &parameter("free detail=0 distance=32", &pose));
        run_pictures(&mut machine, 1);
        let reds: Vec<u8> = machine.display().rgba().map(|[red, ..]| red).collect();
        let pixels = (0..reds.len() - apart).filter(|pixel| pixel % 160 < 159);
        pixels.map(|pixel| reds[pixel].abs_diff(reds[pixel + apart])).max().unwrap()
    };
    // At the least detail, four pixels share a colour. The next column has the dither's other half.
    let over_four_rows = steepest(0.0, 4 * 160 + 1);
    for roll in [10.0, 25.0, 44.0, -30.0, 150.0] {
        assert!(steepest(roll, 1) <= over_four_rows, "at {roll}");
    }
}
