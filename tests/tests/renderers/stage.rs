//! The landscapes, cameras and measures that these tests share.

use axel8_machine::{Machine, Picture};
use axel8_sdk::spec::memory::PALETTE;
use axel8_terrain::World;
use axel8_tests::terrain::{Pose, Survey, Terrain, View, agreement};
use axel8_tests::{boot, root, run_pictures, test_cartridge};
use fastrand::Rng;
use std::sync::LazyLock;

/// Pictures in which detail finds its level, after a cut.
pub const SETTLING: usize = 7;
/// Cycles by which the manual lets a picture pass its deadline.
pub const OVERRUN: u64 = 20_000;

/// The built-in worlds.
pub static WORLDS: LazyLock<[(&str, &[u8]); 3]> = LazyLock::new(|| {
    ["islands", "alpine", "canyon"].map(|name| {
        let path = root().join(format!("cart/worlds/{name}.ron"));
        (name, &*axel8_assets::terrain::from_description(&path).unwrap().leak())
    })
});

/// Fractal hills, and the shapes of the built-in worlds.
pub static LANDSCAPES: LazyLock<[(&str, Terrain); 4]> = LazyLock::new(|| {
    let [islands, alpine, canyon] =
        WORLDS.map(|(name, bytes)| (name, Terrain::of(&World::parse(bytes).unwrap())));
    [("hills", Terrain::hills(3)), islands, alpine, canyon]
});

/// A ridge from west to east, with a vaulted tunnel under it from north to south at `x` = 128.
pub fn tunnel() -> Terrain {
    let mut terrain = Terrain::from_fn(|_, y| if (90..170).contains(&y) { 90 } else { 10 });
    for (y, x) in (90..170).flat_map(|y| (119..138usize).map(move |x| (y, x))) {
        terrain.heights[y * 256 + x] = 10;
        terrain.slabs[y * 256 + x] = Some((44 - x.abs_diff(128).pow(2) as u8 / 5, 90));
    }
    terrain
}

/// Noise, with a slab of random thickness over half of the cells.
pub fn sponge() -> Terrain {
    let mut terrain = Terrain::noise(5);
    let mut random = Rng::with_seed(5);
    terrain.heights.iter_mut().for_each(|height| *height /= 8);
    terrain.slabs.fill_with(|| random.bool().then(|| (random.u8(32..200), random.u8(200..))));
    terrain
}

pub fn without_slabs(terrain: &Terrain) -> Terrain {
    Terrain { slabs: vec![None; terrain.slabs.len()], ..terrain.clone() }
}

/// Anywhere from 5 to 105 cells above the terrain, mostly low, facing any way.
pub fn above(terrain: &Terrain, random: &mut Rng) -> Pose {
    let side = terrain.size as f64;
    let [x, y, yaw] = [side, side, 360.0].map(|range| random.f64() * range);
    let cell = terrain.index(x as i32, y as i32);
    let top = terrain.slabs[cell].map_or(0, |(_, top)| top).max(terrain.heights[cell]);
    let height = f64::from(top) + 10.0 + 200.0 * random.f64() * random.f64();
    Pose { x, y, height, yaw, ..Pose::default() }
}

/// A camera in a box with this middle and size, at any yaw and roll.
pub fn within(middle: [f64; 3], size: [f64; 3], pitches: [i32; 2], random: &mut Rng) -> Pose {
    let [x, y, height] = [0, 1, 2].map(|axis| middle[axis] + size[axis] * (random.f64() - 0.5));
    let [yaw, pitch, roll] =
        [0..360, pitches[0]..pitches[1], 0..360].map(|range| random.i32(range).into());
    Pose { x, y, height, yaw, pitch, roll }
}

/// The viewer's boot parameter, for a renderer and its settings.
pub fn parameter(settings: &str, pose: &Pose) -> String {
    format!("{settings} camera={}", pose.to_bits())
}

/// Cameras over a terrain, and what an exact ray caster sees from each.
pub struct Trial {
    pub survey: Survey,
    pub views: Vec<(Pose, View)>,
}

impl Trial {
    pub fn new(terrain: &Terrain, poses: impl Iterator<Item = Pose>) -> Self {
        let views = poses.map(|pose| (pose, terrain.cast(&pose))).collect();
        Self { survey: Survey::new(&test_cartridge("viewer"), terrain), views }
    }

    /// The percentage of terrain pixels within two cells of the ray caster's, and the most cycles.
    pub fn accuracy(&self, settings: &str) -> (f64, u64) {
        self.accuracy_within(2, settings)
    }

    pub fn accuracy_within(&self, cells: u8, settings: &str) -> (f64, u64) {
        let mut tally = Tally::default();
        let mut most = 0;
        for (pose, exact) in &self.views {
            let (view, cycles) = self.survey.view_after(SETTLING, &parameter(settings, pose));
            tally.add(agreement(&view, exact, cells));
            most = most.max(cycles);
        }
        (tally.percent(), most)
    }
}

/// A count of good pixels, and of all.
#[derive(Clone, Copy, Default)]
pub struct Tally(pub usize, pub usize);

impl Tally {
    pub fn add(&mut self, (good, all): (usize, usize)) {
        self.0 += good;
        self.1 += all;
    }

    pub fn percent(self) -> f64 {
        100.0 * self.0 as f64 / self.1 as f64
    }
}

/// The viewer, with its start-up behind it.
pub fn viewer(world: &[u8], parameter: &str) -> Machine {
    let mut machine = boot(&test_cartridge("viewer"), parameter, Some(world));
    run_pictures(&mut machine, 1);
    machine
}

/// What the viewer's first picture costs.
pub fn cycles(world: &[u8], parameter: &str) -> u64 {
    run_pictures(&mut viewer(world, parameter), 1)[0].cycles
}

/// The detail of the viewer's last picture.
pub fn detail(machine: &Machine) -> u8 {
    machine.peek(PALETTE.start).unwrap()
}

pub fn mean_and_most(pictures: &[Picture]) -> (u64, u64) {
    let cycles = pictures.iter().map(|picture| picture.cycles);
    (cycles.clone().sum::<u64>() / pictures.len() as u64, cycles.max().unwrap())
}

/// The pixels of the viewer's first picture.
pub fn pixels(world: &[u8], parameter: &str) -> Vec<u8> {
    let mut machine = viewer(world, parameter);
    run_pictures(&mut machine, 1);
    machine.display().pixels.to_vec()
}
