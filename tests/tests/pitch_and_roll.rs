//! The `axel` and `free` renderers, on the emulated machine, against an exact ray caster.
//!
//! Run with `--nocapture` for the figures in the manual.

use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::{Camera, Point, World};
use axel8_tests::terrain::{Pose, Survey, Terrain, agreement};
use axel8_tests::{boot, root, run_pictures, test_cartridge};
use fastrand::Rng;
use std::sync::LazyLock;

/// A renderer, the deadline that it is given, and the cycles that it must keep within.
#[derive(Clone, Copy)]
struct Renderer(&'static str, u64, u64);

const AXEL: Renderer = Renderer("axel", 880_000, 900_000);
const FREE: Renderer = Renderer("free", 1_850_000, 1_900_000);

impl Renderer {
    fn parameter(self, fog: bool, pose: &Pose, gain: &Pose) -> String {
        format!("{} {} {} {} {}", self.0, u8::from(fog), self.1, pose.to_bits(), gain.to_bits())
    }

    /// The percentage of terrain pixels within two cells of the ray caster's, over all the poses.
    fn accuracy(self, name: &str, terrain: &Terrain, poses: impl Iterator<Item = Pose>) -> f64 {
        let survey = Survey::new(&test_cartridge("viewer"), terrain);
        let (mut agreeing, mut pixels, mut cycles) = (0, 0, Vec::new());
        for pose in poses {
            let (view, cost) = survey.view(&self.parameter(false, &pose, &Pose::default()));
            let counts = agreement(&view, &terrain.cast(&pose), 2);
            (agreeing, pixels) = (agreeing + counts.0, pixels + counts.1);
            cycles.push(cost);
        }
        let share = 100.0 * agreeing as f64 / pixels as f64;
        println!("{} {name}: {share:.1}%, {}", self.0, self.check_cycles(name, &cycles));
        share
    }

    fn check_cycles(self, name: &str, cycles: &[u64]) -> String {
        let most = *cycles.iter().max().unwrap();
        assert!(most <= self.2, "{} took {most} cycles: {name}", self.0);
        format!("mean {}, most {most} cycles", cycles.iter().sum::<u64>() / cycles.len() as u64)
    }
}

static WORLDS: LazyLock<[(&str, &[u8]); 3]> = LazyLock::new(|| {
    ["islands", "alpine", "canyon"].map(|name| {
        let path = root().join(format!("cart/worlds/{name}.ron"));
        (name, &*axel8_assets::terrain::from_description(&path).unwrap().leak())
    })
});

fn landscapes() -> Vec<(&'static str, Terrain)> {
    let built_in = WORLDS.map(|(name, bytes)| (name, Terrain::of(&World::parse(bytes).unwrap())));
    [("hills", Terrain::hills(3))].into_iter().chain(built_in).collect()
}

/// Anywhere from 5 to 105 cells above the terrain, mostly low, facing any way.
fn above(terrain: &Terrain, random: &mut Rng) -> Pose {
    let [x, y, yaw] = [256.0, 256.0, 360.0].map(|range| random.f64() * range);
    let top = terrain.slabs[y as usize * 256 + x as usize].map_or(0, |(_, top)| top);
    let ground = f64::from(terrain.floor(x as i32, y as i32).max(top));
    let height = ground + 10.0 + 200.0 * random.f64() * random.f64();
    Pose { x, y, height, yaw, ..Pose::default() }
}

#[test]
fn axel_is_true_at_every_pitch() {
    let mut landscapes = landscapes();
    landscapes.iter_mut().for_each(|(_, terrain)| terrain.slabs.fill(None));
    for (pitch, target) in [(0.0, 85.0), (20.0, 85.0), (45.0, 95.0), (70.0, 95.0), (90.0, 95.0)] {
        let mut sum = 0.0;
        for (name, terrain) in &landscapes {
            let mut random = Rng::with_seed(pitch as u64);
            let poses = (0..8).map(|_| Pose { pitch, ..above(terrain, &mut random) });
            let share = AXEL.accuracy(&format!("{name} at pitch {pitch}"), terrain, poses);
            // The target is for all the cameras. The canyon's cliffs alone fall just short at 45.
            assert!(share >= target - 1.0, "{name} at pitch {pitch}");
            sum += share;
        }
        assert!(sum / landscapes.len() as f64 >= target, "pitch {pitch}");
    }
}

#[test]
fn free_is_true_at_every_roll_and_pitch() {
    let (mut random, landscapes) = (Rng::with_seed(1), landscapes());
    for (name, terrain) in [&landscapes[0], &landscapes[3]] {
        for roll in [0.0, 15.0, 45.0, 90.0, 130.0, 180.0, 224.0, 280.0] {
            let pitches = [-10.0, 5.0, 20.0, 60.0, 100.0, 170.0].into_iter();
            let poses = pitches.map(|pitch| Pose { pitch, roll, ..above(terrain, &mut random) });
            assert!(FREE.accuracy(&format!("{name} at roll {roll}"), terrain, poses) >= 85.0);
        }
    }
}

/// A ridge from west to east, with a vaulted tunnel under it from north to south at `x` = 128.
fn tunnel() -> Terrain {
    let mut terrain = Terrain::from_fn(|_, y| if (90..170).contains(&y) { 90 } else { 10 });
    for (y, x) in (90..170).flat_map(|y| (119..138usize).map(move |x| (y, x))) {
        terrain.heights[y * 256 + x] = 10;
        terrain.slabs[y * 256 + x] = Some((44 - x.abs_diff(128).pow(2) as u8 / 5, 90));
    }
    terrain
}

#[test]
fn free_is_true_in_tunnels_and_around_arches() {
    let mut random = Rng::with_seed(2);
    let canyon = &landscapes()[3].1;
    // Each has a box of cameras, as its middle and its size, and the pitches that they look at.
    let places = [
        ("in a tunnel", &tunnel(), [128.0, 130.0, 24.0], [8.0, 70.0, 12.0], -180..180),
        ("in the canyon's tunnel", canyon, [129.0, 49.0, 23.0], [40.0, 6.0, 8.0], -40..40),
        ("under an arch", canyon, [203.0, 132.0, 28.0], [8.0, 30.0, 16.0], -90..30),
        ("over an arch", canyon, [203.0, 132.0, 130.0], [20.0, 20.0, 40.0], 60..120),
    ];
    for (name, terrain, middle, size, pitches) in places {
        let poses = (0..16).map(|_| {
            let [x, y, height] =
                [0, 1, 2].map(|axis| middle[axis] + size[axis] * (random.f64() - 0.5));
            let [yaw, pitch, roll] =
                [0..360, pitches.clone(), 0..360].map(|range| random.i32(range).into());
            Pose { x, y, height, yaw, pitch, roll }
        });
        assert!(FREE.accuracy(name, terrain, poses) >= 85.0, "{name}");
    }
}

/// Noise, with a slab of random thickness over half of the cells.
fn sponge() -> Terrain {
    let (mut terrain, mut random) = (Terrain::noise(5), Rng::with_seed(5));
    terrain.heights.iter_mut().for_each(|height| *height /= 8);
    terrain.slabs.fill_with(|| random.bool().then(|| (random.u8(32..200), random.u8(200..))));
    terrain
}

#[test]
fn no_camera_faults_overruns_or_leaves_pixels_undrawn() {
    let cliff = Terrain::from_fn(|x, _| if x < 128 { 0 } else { 255 });
    let (low, high) = (Terrain::from_fn(|_, _| 0), Terrain::from_fn(|_, _| 255));
    let mut random = Rng::with_seed(3);
    for terrain in [low, high, cliff, Terrain::noise(4), sponge()] {
        let survey = Survey::new(&test_cartridge("viewer"), &terrain);
        for renderer in [AXEL, FREE].repeat(10) {
            let mut any = |choices: &[f64]| *random.choice(choices).unwrap();
            let places = [0.0, 255.99, 127.9, -30_000.5, 32_767.0];
            let angles = [0.0, 0.01, 20.0, 45.0, 89.9, 90.0, 135.0, 180.0, -45.0, -90.0];
            let heights = [-50.0, 0.0, 1.0, 30.0, 128.0, 255.0, 256.0, 270.0, 400.0, 30_000.0];
            let [x, y, height, yaw, pitch, roll] =
                [&places[..], &places, &heights, &angles, &angles, &angles].map(&mut any);
            let pose = Pose { x, y, height, yaw, pitch, roll };
            let (_, cycles) = survey.view(&renderer.parameter(true, &pose, &Pose::default()));
            renderer.check_cycles(&format!("{pose:?}"), &[cycles]);
        }
    }
}

#[test]
fn every_picture_of_a_wild_flight_is_on_time() {
    let mut random = Rng::with_seed(6);
    let harsh = [("noise", Terrain::noise(6)), ("sponge", sponge())];
    let harsh = harsh.map(|(name, terrain)| (name, &*terrain.painted(|x, y| x ^ y).leak()));
    for (name, world) in WORLDS.iter().chain(&harsh) {
        let terrain = Terrain::of(&World::parse(world).unwrap());
        for renderer in [AXEL, FREE] {
            let start = Pose { pitch: -40.0, ..above(&terrain, &mut random) };
            let gain = Pose { x: 1.1, y: -0.7, height: 0.2, yaw: 4.0, pitch: 2.5, roll: 5.0 };
            let parameter = renderer.parameter(true, &start, &gain);
            let mut machine = boot(&test_cartridge("viewer"), &parameter, Some(world));
            let cycles: Vec<_> =
                run_pictures(&mut machine, 60).iter().map(|picture| picture.cycles).collect();
            println!("{} over {name}: {}", renderer.0, renderer.check_cycles(name, &cycles));
        }
    }
}

#[test]
fn terrain_hides_the_objects_behind_it() {
    let (mut random, hills, tunnel) = (Rng::with_seed(7), Terrain::hills(7), tunnel());
    let inside = Pose { x: 127.0, y: 160.0, height: 25.0, yaw: 8.0, ..Pose::default() };
    let mut cases = Vec::new();
    for (renderer, pitch, roll) in [(AXEL, 15.0, 0.0), (AXEL, 50.0, 0.0), (FREE, 25.0, 30.0)] {
        cases.push((renderer, &hills, Pose { pitch, roll, ..above(&hills, &mut random) }));
    }
    cases.extend([100.0, 200.0, 290.0].map(|roll| (FREE, &tunnel, Pose { roll, ..inside })));
    for (case, (renderer, terrain, pose)) in cases.into_iter().enumerate() {
        let depths: Vec<_> = (0..160 * 120)
            .map(|pixel| terrain.hit(&pose, pixel).map_or(1e9, |hit| hit.1))
            .collect();
        let mut sorted: Vec<_> = depths.iter().copied().filter(|&depth| depth < 1e9).collect();
        sorted.sort_by(f64::total_cmp);
        let backdrop = sorted[sorted.len() / 2].round();
        let parameter = renderer.parameter(false, &pose, &Pose::default());
        let survey = Survey::new(&test_cartridge("viewer"), terrain);
        let (view, _) = survey.view(&format!("{parameter} {backdrop} {}", case % 2));
        // Depths are kept coarsely, so terrain just in front of the backdrop may go either way.
        let clear = |&(_, &depth): &(_, &f64)| !(0.85 * backdrop..1.02 * backdrop).contains(&depth);
        let judged: Vec<_> = view.iter().zip(&depths).filter(clear).collect();
        let wrong =
            judged.iter().filter(|(cell, depth)| cell.is_some() != (**depth < backdrop)).count();
        println!("objects: {wrong} of {} pixels wrong", judged.len());
        assert!(wrong * 50 < judged.len() && judged.len() > 5_000, "{wrong} wrong in case {case}");
    }
}

#[test]
fn points_project_onto_the_pixels_whose_rays_they_lie_on() {
    let mut random = Rng::with_seed(8);
    for _ in 0..500 {
        let [yaw, pitch, roll] = [(); 3].map(|()| random.i32(0..360));
        let [yaw_angle, pitch_angle, roll_angle] = [yaw, pitch, roll].map(Angle::from_degrees);
        let pose =
            Pose { yaw: yaw.into(), pitch: pitch.into(), roll: roll.into(), ..Pose::default() };
        let camera =
            Camera { yaw: yaw_angle, pitch: pitch_angle, roll: roll_angle, ..Camera::default() };
        let (pixel, depth) = (random.usize(..160 * 120), 2.0 + 200.0 * random.f64());
        let [x, y, height] = pose.ray(pixel).map(|part| Fixed::from_f64(part * depth));
        let seen = camera.projector().project(Point { x, y, height }).unwrap();
        assert_eq!((seen.y.floor() * 160 + seen.x.floor()) as usize, pixel);
        assert!((seen.depth - Fixed::from_f64(depth)).abs() < Fixed::from_f64(0.05));
    }
}

#[test]
fn damaged_worlds_are_refused_or_drawn() {
    let (mut random, whole) = (Rng::with_seed(9), WORLDS[2].1);
    for length in (0..12).chain([whole.len() - 1, whole.len() - 65_536, 70_000]) {
        assert!(World::parse(&whole[..length]).is_err(), "{length} bytes");
    }
    assert!(World::parse([whole, &[0]].concat().leak()).is_err());
    for header in 0..8 {
        let mut bytes = whole.to_vec();
        bytes[header] ^= 1;
        assert!(World::parse(bytes.leak()).is_err());
    }
    for renderer in [AXEL, FREE].repeat(3) {
        let mut bytes = whole.to_vec();
        random.fill(&mut bytes[8..]);
        let gain = Pose { x: 9.0, y: 0.0, height: 40.0, yaw: 50.0, pitch: 37.0, roll: 71.0 };
        let parameter = renderer.parameter(true, &Pose::default(), &gain);
        run_pictures(&mut boot(&test_cartridge("viewer"), &parameter, Some(&bytes)), 10);
    }
}
