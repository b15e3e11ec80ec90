//! The renderers of the two articles, on the machine, against their methods in plain floating point.

mod classic;
mod heightfield;
mod published;

use axel8_machine::Display;
use axel8_sdk::math::Fixed;
use axel8_tests::terrain::{Cell, Survey, Terrain, View, agreement};
use axel8_tests::{boot, run_pictures, test_cartridge};
use std::f64::consts::TAU;

const WIDTH: usize = axel8_sdk::SCREEN_WIDTH;
const HEIGHT: usize = axel8_sdk::SCREEN_HEIGHT;
/// Half the screen's width over the tangent of 30 degrees.
const FOCAL_LENGTH: f64 = 80.0 * 1.732_050_807_568_877;

/// A camera, in cells, height units and degrees.
#[derive(Clone, Copy, Debug, Default)]
struct Eye {
    x: f64,
    y: f64,
    height: f64,
    yaw: f64,
    pitch: f64,
}

impl Eye {
    /// Cameras from 4 to 200 units above the ground, most of them low.
    fn random(terrain: &Terrain, seed: u64, count: usize) -> Vec<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let eye = |_| {
            let [x, y, above, yaw, pitch] = [(); 5].map(|()| random.f64());
            let (x, y) = (x * 256.0, y * 256.0);
            let height = f64::from(terrain.floor(x as i32, y as i32)) + 4.0 * 50f64.powf(above);
            Self { x, y, height, yaw: yaw * 360.0, pitch: pitch * 40.0 - 10.0 }
        };
        (0..count).map(eye).collect()
    }

    /// The boot parameter of the test cartridge.
    fn parameter(&self, renderer: &str, fog: bool, options: [i32; 3]) -> String {
        let place = [self.x, self.y, self.height].map(|part| Fixed::from_f64(part).to_bits());
        let angles =
            [self.yaw, self.pitch].map(|degrees| (degrees / 360.0 * 65536.0).round() as i32);
        let numbers = [&place[..], &angles, &[fog.into()], &options].concat();
        numbers.iter().fold(renderer.into(), |text, number| format!("{text} {number}"))
    }

    fn horizon(&self) -> f64 {
        (HEIGHT as f64 / 2.0 - FOCAL_LENGTH * self.pitch.to_radians().tan()).round()
    }

    /// The cell that lies so many cells in front of the eye and to its right.
    fn cell(&self, ahead: f64, right: f64) -> Cell {
        let (sin, cos) = (self.yaw / 360.0 * TAU).sin_cos();
        cell_at(self.x + sin * ahead + cos * right, self.y - cos * ahead + sin * right)
    }
}

fn cell_at(x: f64, y: f64) -> Cell {
    [x, y].map(|part| part.floor() as i64 as u8)
}

fn height_of(terrain: &Terrain, [x, y]: Cell) -> f64 {
    terrain.floor(x.into(), y.into()).into()
}

/// Cells to the right that a column's ray goes for each cell forward.
fn spread(column: usize) -> f64 {
    (column as f64 + 0.5 - WIDTH as f64 / 2.0) / FOCAL_LENGTH
}

fn survey(terrain: &Terrain) -> Survey {
    Survey::new(&test_cartridge("upright"), terrain)
}

/// The picture that the machine draws, and its cycles.
fn picture(world: &[u8], parameter: &str) -> (Display, u64) {
    let mut machine = boot(&test_cartridge("upright"), parameter, Some(world));
    let cycles = run_pictures(&mut machine, 2)[1].cycles;
    (machine.display().clone(), cycles)
}

/// The percentage of terrain pixels within one cell of the reference's, over pairs of views.
fn percent_within_a_cell(label: &str, pairs: impl Iterator<Item = (View, View)>) -> f64 {
    let counts = pairs.map(|(view, reference)| agreement(&view, &reference, 1));
    let (near, all) = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
    let percent = 100.0 * near as f64 / all as f64;
    println!("{label}: {percent:.1}% of {all} pixels");
    percent
}

/// The mean and the most cycles over random cameras above hills.
fn cycles(renderer: &str, options: [i32; 3]) -> (u64, u64) {
    let terrain = Terrain::hills(5);
    let world = terrain.painted(|x, y| x ^ y);
    let cost = |eye: &Eye| picture(&world, &eye.parameter(renderer, true, options)).1;
    let costs: Vec<u64> = Eye::random(&terrain, 6, 40).iter().map(cost).collect();
    let (mean, most) = (costs.iter().sum::<u64>() / 40, costs.into_iter().fold(0, u64::max));
    println!("{renderer} {options:?}: {mean} cycles on average, {most} at most");
    (mean, most)
}

#[test]
fn no_camera_or_map_faults_or_leaves_a_pixel_undrawn() {
    let cliff = Terrain::from_fn(|_, y| if y < 100 { 255 } else { 0 });
    let terrains =
        [Terrain::from_fn(|_, _| 0), Terrain::from_fn(|_, _| 255), Terrain::noise(1), cliff];
    let eyes = [
        Eye { x: 50.0, y: 100.1, height: 2.0, ..Eye::default() },
        Eye { x: 255.99, y: 0.0, height: 400.0, yaw: 45.0, pitch: 90.0 },
        Eye { x: -32768.0, y: 32767.0, height: 30000.0, yaw: 200.0, pitch: 180.0 },
        Eye { x: 0.0, y: 255.5, height: -500.0, yaw: 270.0, pitch: -90.0 },
        Eye { x: 127.9, y: 128.0, height: 256.0, yaw: 135.0, pitch: 30.0 },
    ];
    let modes = [
        ("classic", [0, 100, 0]),
        ("classic", [0, 0, -128]),
        ("classic", [0, 255, 127]),
        ("published", [0; 3]),
        ("published", [i32::MAX, 0, 0]),
        ("heightfield", [0; 3]),
        ("heightfield", [1, 1, 0]),
    ];
    for terrain in terrains {
        let survey = survey(&terrain);
        let plain = terrain.painted(|_, _| 0);
        for eye in eyes {
            for (renderer, options) in modes {
                // A survey panics at an undrawn pixel.
                survey.view(&eye.parameter(renderer, false, options));
            }
            // These have palettes of their own, and so no use for the cartridge's colours.
            for (renderer, options) in [("classic", [1, 100, 0]), ("heightfield", [2, 0, 0])] {
                let (display, _) = picture(&plain, &eye.parameter(renderer, true, options));
                assert!(display.pixels.iter().all(|&color| color >= 24), "{renderer} {eye:?}");
            }
        }
    }
}
