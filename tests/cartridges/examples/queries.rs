//! Logs the most cycles that each of a world's queries takes at random places: as the world is stored,
//! and then with its store of edits full.
#![no_std]
#![no_main]

use axel8_sdk::math::{Fixed, Random, Vec2};
use axel8_sdk::{Console, clock, log, system};
use axel8_terrain::world::MAX_EDITS;
use axel8_terrain::{Edit, Point, World};
use core::hint::black_box;

axel8_sdk::entry!(main);

/// Cells from one end of each ray to the other.
const RAY: i32 = 100;

fn main(Console { mut screen, .. }: Console) {
    let world = World::parse(system::data()).expect("the data is a world");
    measure_queries("stored", world);
    let world = world.editable();
    measure("edited", "edit", 2 * MAX_EDITS, |[x, y], _| world.edit(Edit::crater(x, y, 6, 6)));
    measure_queries("edited", world);
    loop {
        screen.present();
    }
}

fn measure_queries(state: &str, world: World) {
    let world = black_box(&world);
    measure(state, "floor_at", 100, |[x, y], _| world.floor_at(x, y));
    measure(state, "ground_at", 100, |[x, y], _| world.ground_at(x, y));
    measure(state, "slope_at", 100, |[x, y], _| world.slope_at(x, y));
    measure(state, "is_solid", 100, |[x, y], _| world.is_solid(Point { x, y, height: Fixed::MAX }));
    measure(state, "ray", 100, |[x, y], way| {
        let height = Fixed::from_int(i32::from(world.peak()) * 3 / 4);
        world.ray(Point { x, y, height }, Point { x: x + way.x, y: y + way.y, height })
    });
}

fn measure<T>(state: &str, name: &str, count: usize, query: impl Fn([Fixed; 2], Vec2) -> T) {
    let mut random = Random::new(count as u32);
    let mut sum = 0;
    let mut most = 0;
    for _ in 0..count {
        let place = black_box([(); 2].map(|()| Fixed::from_bits(random.range(0..1024 << 16))));
        let way = black_box(Vec2::from_angle(random.angle()) * RAY);
        let began = clock::cycles_used();
        black_box(query(place, way));
        let cycles = clock::cycles_used() - began;
        sum += cycles;
        most = most.max(cycles);
    }
    log!("{state} {name} {} {most}", sum / count as u32);
}
