//! How true the pictures are. The limits follow from what version 0.1 scored with these same cameras.

use crate::stage::*;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::{Camera, World, plain};
use axel8_tests::terrain::{Pose, Survey, Terrain, View, agreement};
use axel8_tests::test_cartridge;
use fastrand::Rng;

const PITCHES: [f64; 5] = [0.0, 20.0, 45.0, 70.0, 90.0];
/// The scores of `axel` with 880,000 cycles and no fog, for each landscape at each pitch.
const RELEASED: [[f64; 5]; 4] = [
    [91.9, 94.5, 98.6, 99.8, 100.0],
    [93.3, 96.2, 98.7, 99.9, 100.0],
    [91.8, 95.8, 96.5, 99.4, 99.9],
    [90.7, 94.3, 94.2, 98.5, 98.8],
];
/// Smaller budgets, with the points that each may lose, though it has fog to pay for too.
const BUDGETS: [(u64, f64); 2] = [(600_000, 5.0), (450_000, 12.0)];
/// The points that `free` may lose with 900,000 cycles, against its old scores with twice as many.
const FREE_LOSS: f64 = 5.0;

fn check_axel(landscape: usize) {
    let (name, terrain) = &LANDSCAPES[landscape];
    let terrain = &without_slabs(terrain);
    let mut gain = 0.0;
    for (pitch, released) in PITCHES.into_iter().zip(RELEASED[landscape]) {
        let mut random = Rng::with_seed(pitch as u64);
        let trial =
            Trial::new(terrain, (0..8).map(|_| Pose { pitch, ..above(terrain, &mut random) }));
        let score = |fog: u8, deadline: u64| {
            let (score, most) = trial.accuracy(&format!("axel fog={fog} deadline={deadline}"));
            println!("axel over {name} at pitch {pitch} with {deadline}: {score:.1}%");
            assert!(most <= deadline + OVERRUN);
            score
        };
        gain += score(0, 880_000) - released;
        for (deadline, loss) in BUDGETS {
            assert!(score(1, deadline) >= released - loss);
        }
    }
    assert!(gain >= 0.0, "over all pitches, it is {gain} points worse than it was");
}

#[test]
fn axel_is_true_at_every_pitch_and_budget() {
    check_axel(0);
}

#[test]
#[ignore = "it casts 120 more pictures exactly"]
fn axel_is_as_true_over_the_built_in_worlds() {
    (1..LANDSCAPES.len()).for_each(check_axel);
}

fn score_free(name: &str, terrain: &Terrain, poses: impl Iterator<Item = Pose>) -> f64 {
    let (score, most) = Trial::new(terrain, poses).accuracy("free fog=1 deadline=900000");
    println!("free {name}: {score:.1}%");
    assert!(most <= 900_000 + OVERRUN);
    score
}

#[test]
#[ignore = "it casts 96 pictures exactly"]
fn free_is_true_at_every_roll_and_pitch() {
    let mut random = Rng::with_seed(1);
    for ((name, terrain), released) in [(&LANDSCAPES[0], 94.5), (&LANDSCAPES[3], 90.5)] {
        for roll in [0.0, 15.0, 45.0, 90.0, 130.0, 180.0, 224.0, 280.0] {
            let pitches = [-10.0, 5.0, 20.0, 60.0, 100.0, 170.0].into_iter();
            let poses = pitches.map(|pitch| Pose { pitch, roll, ..above(terrain, &mut random) });
            let score = score_free(&format!("over {name} at roll {roll}"), terrain, poses);
            assert!(score >= released - FREE_LOSS, "{score} over {name} at {roll}");
        }
    }
}

#[test]
fn free_is_true_in_tunnels_and_around_arches() {
    let mut random = Rng::with_seed(2);
    let canyon = &LANDSCAPES[3].1;
    let places = [
        ("in a tunnel", &tunnel(), [128.0, 130.0, 24.0], [8.0, 70.0, 12.0], [-180, 180], 97.4),
        ("in the canyon's tunnel", canyon, [129.0, 49.0, 23.0], [40.0, 6.0, 8.0], [-40, 40], 99.2),
        ("under an arch", canyon, [203.0, 132.0, 28.0], [8.0, 30.0, 16.0], [-90, 30], 91.8),
        ("over an arch", canyon, [203.0, 132.0, 130.0], [20.0, 20.0, 40.0], [60, 120], 95.9),
    ];
    for (name, terrain, middle, size, pitches, released) in places {
        let poses = (0..16).map(|_| within(middle, size, pitches, &mut random));
        assert!(score_free(name, terrain, poses) >= released - FREE_LOSS, "{name}");
    }
}

#[test]
fn the_left_and_right_thirds_are_equally_true_when_time_is_short() {
    // Each camera has a twin that sees the same land in a mirror, so no third has an easier task.
    let hills = &LANDSCAPES[0].1;
    let mirrored = Terrain::from_fn(|x, y| hills.floor(255 - x, y));
    let mut random = Rng::with_seed(11);
    let poses: Vec<_> = (0..6).map(|_| Pose { pitch: 15.0, ..above(hills, &mut random) }).collect();
    let twins = poses.iter().map(|pose| Pose { x: 256.0 - pose.x, yaw: -pose.yaw, ..*pose });
    let trials = [Trial::new(hills, poses.iter().copied()), Trial::new(&mirrored, twins)];
    for deadline in [600_000, 450_000] {
        let mut thirds = [Tally::default(); 2];
        for (trial, (pose, exact)) in
            trials.iter().flat_map(|trial| trial.views.iter().map(move |view| (trial, view)))
        {
            let settings = format!("axel fog=1 deadline={deadline}");
            let (view, _) = trial.survey.view_after(SETTLING, &parameter(&settings, pose));
            for (tally, columns) in thirds.iter_mut().zip([0..53, 107..160]) {
                let part = |view: &View| -> View {
                    view.chunks(160).flat_map(|row| &row[columns.clone()]).copied().collect()
                };
                tally.add(agreement(&part(&view), &part(exact), 2));
            }
        }
        let [left, right] = thirds.map(Tally::percent);
        println!("with {deadline}: {left:.1}% on the left, {right:.1}% on the right");
        assert!((left - right).abs() < 2.0);
    }
}

#[test]
fn the_tuned_renderer_draws_what_the_plain_one_does() {
    let terrain = &LANDSCAPES[0].1;
    let worlds = [terrain.painted(|x, _| x), terrain.painted(|_, y| y), terrain.painted(|_, _| 0)];
    let worlds = worlds.map(|bytes| World::parse(bytes.leak()).unwrap());
    let survey = Survey::new(&test_cartridge("viewer"), terrain);
    let mut random = Rng::with_seed(12);
    let mut tally = Tally::default();
    for pitch in [-5, 0, 10, 20, 35, 55] {
        let pose = Pose { pitch: pitch.into(), yaw: 70.0, ..above(terrain, &mut random) };
        let [x, y, height] = [pose.x, pose.y, pose.height].map(Fixed::from_f64);
        let [yaw, pitch] = [70, pitch].map(Angle::from_degrees);
        let camera = Camera { x, y, height, yaw, pitch, roll: Angle::ZERO };
        let [xs, ys, skies] = worlds.map(|world| {
            let mut pixels = [[0; _]; _];
            plain::draw(&mut pixels, &world, &camera);
            pixels.concat()
        });
        let cell = |pixel: usize| (skies[pixel] == 0).then_some([xs[pixel], ys[pixel]]);
        let (tuned, _) = survey.view(&parameter("axel detail=255", &pose));
        tally.add(agreement(&tuned, &(0..xs.len()).map(cell).collect(), 2));
    }
    println!("tuned against plain: {:.1}%", tally.percent());
    // Two versions of one method should be at least as near each other as either is to the truth.
    assert!(tally.percent() >= RELEASED[0][0]);
}

#[test]
fn a_viewport_shows_the_middle_of_the_view_and_touches_nothing_else() {
    let terrain = &LANDSCAPES[0].1;
    let worlds = [terrain.painted(|x, _| x | 1), terrain.painted(|_, y| y | 1)];
    let mut random = Rng::with_seed(13);
    let mut tally = Tally::default();
    for roll in [0.0, 0.0, 30.0, 90.0, 135.0, 180.0, 250.0, 320.0] {
        let pose = Pose { pitch: 60.0, roll, ..above(terrain, &mut random) };
        let [width, height] = [random.usize(1..80) * 2, random.usize(1..60) * 2];
        let [left, top] = [random.usize(..=160 - width), random.usize(..=120 - height)];
        let settings = parameter(&format!("free viewport={left},{top},{width},{height}"), &pose);
        let [xs, ys] = worlds.each_ref().map(|world| pixels(world, &settings));
        let exact = terrain.cast(&pose);
        for pixel in 0..xs.len() {
            let [x, y] = [(pixel % 160).wrapping_sub(left), (pixel / 160).wrapping_sub(top)];
            assert_eq!(xs[pixel] != 0, x < width && y < height, "pixel {pixel}: {settings}");
            if xs[pixel] != 0 {
                let same = (y + 60 - height / 2) * 160 + x + 80 - width / 2;
                tally.add(agreement(&vec![Some([xs[pixel], ys[pixel]])], &vec![exact[same]], 2));
            }
        }
    }
    assert!(tally.percent() >= RELEASED[0][2] - FREE_LOSS, "{}", tally.percent());
}
