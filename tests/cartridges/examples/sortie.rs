//! A flight over the world in its data, past forty enemies, with ordinary mistakes in it.
//!
//! The boot parameter names the mistakes that are cured, so that a test can tell what each costs.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed, Random};
use axel8_sdk::{Console, Screen, Zone, system};
use axel8_terrain::{Camera, Depth, Options, Point, World, axel};
use core::hint::black_box;

axel8_sdk::entry!(main);
axel8_sdk::manifest!(r#"(version: 1, title: "Sortie")"#);

const ENEMIES: usize = 40;
const SPARKS: usize = 300;
const DROPS: usize = 400;
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (1, 1), (-1, 1)];

static GLOW: [u8; 256] = {
    let mut table = [0; _];
    let mut heat = 0;
    while heat < table.len() {
        table[heat] = (heat * heat / 256) as u8;
        heat += 1;
    }
    table
};

/// How much of each square of the world has been seen.
#[derive(Clone, Copy)]
struct Chart([u8; 2048]);

fn main(Console { mut screen, .. }: Console) {
    let parameter = system::Parameter::read();
    let [projection, float, division, storage, arithmetic, copy, table, spike] =
        ["projection", "float", "division", "storage", "arithmetic", "copy", "table", "spike"]
            .map(|mistake| parameter.as_str().contains(mistake));
    let world = World::parse(system::data()).expect("the data is a world");
    world.set_palette(&mut screen);
    let mut random = Random::new(1);
    let enemies: [Point; ENEMIES] = core::array::from_fn(|_| {
        let [x, y] = [(); 2].map(|()| Fixed::from_int(random.range(0..100)));
        Point { x, y, height: world.ground_at(x, y) }
    });
    let mut wide_sparks: [i32; SPARKS] = core::array::from_fn(|_| random.range(-9000..9000));
    let mut narrow_sparks = wide_sparks.map(|spark| spark as i16);
    let drops: [u8; DROPS] = core::array::from_fn(|_| random.range(0..256) as u8);
    let glow_in_ram = black_box(GLOW);
    let mut chart = Chart([0; _]);
    let mut camera = Camera { height: Fixed::from_int(120), ..Camera::default() };
    let mut depth = Depth::new();
    let options = Options { deadline: 700_000, ..Options::default() };

    for picture in 0u32.. {
        camera.x += Fixed::HALF;
        camera.yaw += Angle::from_degrees(1);
        let zone = Zone::enter(c"update");
        let wind = picture as i32 % 50 + 60;
        black_box(if float { engine_heat_in_integers(&drops) } else { engine_heat(&drops) });
        black_box(if division { radar_by_reciprocal(&drops, wind) } else { radar(&drops, wind) });
        black_box(if arithmetic { rain_in_16_bits(&drops, wind) } else { rain(&drops, wind) });
        black_box(if table { shimmer_from(&glow_in_ram, &drops) } else { shimmer(&drops) });
        if storage {
            drift_narrow(&mut narrow_sparks)
        } else {
            drift(&mut wide_sparks)
        }
        if copy {
            explore(&mut chart, picture)
        } else {
            explore_a_copy(&mut chart, picture)
        }
        if !spike && picture % 64 == 0 {
            black_box(survey(&world));
        }
        drop(zone);

        let zone = Zone::enter(c"~land");
        axel::draw(&mut screen, &world, &camera, options, &mut depth); // Fills the time.
        drop(zone);
        match projection {
            true => draw_enemies_with_one_projector(&mut screen, &camera, &enemies),
            false => draw_enemies(&mut screen, &camera, &enemies),
        }
        screen.present();
    }
}

fn corner(enemy: Point, (east, south): (i32, i32)) -> Point {
    Point { x: enemy.x + Fixed::from_int(east), y: enemy.y + Fixed::from_int(south), ..enemy }
}

#[inline(never)]
fn draw_enemies(screen: &mut Screen, camera: &Camera, enemies: &[Point]) {
    for &enemy in enemies {
        for offset in CORNERS {
            // Here the compiler could see that the camera stays as it is. In a game it often cannot.
            let projector = black_box(camera).projector(); // Mistake: projection.
            if let Some(seen) = projector.project(corner(enemy, offset)) {
                screen.fill_circle(seen.x.floor(), seen.y.floor(), 0, 255);
            }
        }
    }
}

#[inline(never)]
fn draw_enemies_with_one_projector(screen: &mut Screen, camera: &Camera, enemies: &[Point]) {
    let projector = camera.projector();
    for &enemy in enemies {
        for offset in CORNERS {
            if let Some(seen) = projector.project(corner(enemy, offset)) {
                screen.fill_circle(seen.x.floor(), seen.y.floor(), 0, 255);
            }
        }
    }
}

#[inline(never)]
fn engine_heat(drops: &[u8]) -> i32 {
    let heat = |&drop: &u8| (f32::from(drop) * 0.37) as i32; // Mistake: float.
    drops[..ENEMIES].iter().map(heat).sum()
}

#[inline(never)]
fn engine_heat_in_integers(drops: &[u8]) -> i32 {
    drops[..ENEMIES].iter().map(|&drop| (i32::from(drop) * 95) >> 8).sum()
}

#[inline(never)]
fn radar(drops: &[u8], range: i32) -> i32 {
    let mut sum = 0;
    for &drop in drops {
        sum ^= i32::from(drop) * 40 / range; // Mistake: division.
    }
    sum
}

#[inline(never)]
fn radar_by_reciprocal(drops: &[u8], range: i32) -> i32 {
    let scale = (40 << 8) / range;
    drops.iter().fold(0, |sum, &drop| sum ^ (i32::from(drop) * scale) >> 8)
}

#[inline(never)]
fn rain(drops: &[u8], wind: i32) -> i32 {
    let slant = Fixed::from_ratio(wind, 40);
    let mut sum = 0;
    for &drop in drops {
        sum ^= (Fixed::from_int(drop.into()) * slant).floor(); // Mistake: arithmetic.
    }
    sum
}

#[inline(never)]
fn rain_in_16_bits(drops: &[u8], wind: i32) -> i32 {
    let slant = (wind * 64 / 40) as i16;
    drops.iter().fold(0, |sum, &drop| sum ^ (i32::from(drop) * i32::from(slant)) >> 6)
}

#[inline(never)]
fn drift(sparks: &mut [i32]) {
    for _ in 0..black_box(4) {
        for spark in sparks.iter_mut() {
            *spark = 1 - *spark; // Mistake: storage.
        }
    }
}

#[inline(never)]
fn drift_narrow(sparks: &mut [i16]) {
    for _ in 0..black_box(4) {
        for spark in sparks.iter_mut() {
            *spark = 1 - *spark;
        }
    }
}

#[inline(never)]
fn shimmer(drops: &[u8]) -> u8 {
    let mut sum = 0;
    for _ in 0..black_box(4) {
        for &drop in drops {
            sum = GLOW[usize::from(drop ^ sum)]; // Mistake: table.
        }
    }
    sum
}

#[inline(never)]
fn shimmer_from(glow: &[u8; 256], drops: &[u8]) -> u8 {
    let mut sum = 0;
    for _ in 0..black_box(4) {
        for &drop in drops {
            sum = glow[usize::from(drop ^ sum)];
        }
    }
    sum
}

#[inline(never)]
fn explore_a_copy(chart: &mut Chart, picture: u32) {
    let mut explored = *chart; // Mistake: copy.
    explore(&mut explored, picture);
    *chart = explored;
}

#[inline(never)]
fn explore(chart: &mut Chart, picture: u32) {
    let square = &mut black_box(chart).0[picture as usize % 2048];
    *square = square.saturating_add(1);
}

#[inline(never)]
fn survey(world: &World) -> Fixed {
    let mut highest = Fixed::ZERO;
    for cell in 0..1024 {
        let [x, y] = [cell % 32, cell / 32].map(Fixed::from_int);
        highest = highest.max(world.ground_at(x, y)); // Mistake: spike.
    }
    highest
}
