//! Rays, lines of sight and slopes, against geometry in floating point.

use crate::edits::{Bump, editable};
use crate::stage::*;
use axel8_machine::Input;
use axel8_sdk::math::{Fixed, Vec2};
use axel8_terrain::Point;
use axel8_tests::terrain::{Pose, Terrain};
use axel8_tests::{boot, test_cartridge};
use fastrand::Rng;

fn point([x, y, height]: [f64; 3]) -> Point {
    let [x, y, height] = [x, y, height].map(Fixed::from_f64);
    Point { x, y, height }
}

#[test]
fn rays_stop_where_an_exact_caster_does() {
    let mut random = Rng::with_seed(30);
    for (terrain, edits) in [
        (&LANDSCAPES[0].1, 0),
        (&LANDSCAPES[3].1, 0),
        (&LANDSCAPES[0].1, 60),
        (&tunnel().repeated(512), 0),
    ] {
        let world = editable(terrain);
        (0..edits).for_each(|_| world.edit(Bump::random([128, 128], 128, &mut random).edit()));
        let shape = Terrain { distance: f64::MAX, ..Terrain::of(&world) };
        let mut tally = Tally::default();
        let mut hits = 0;
        for _ in 0..2_000 {
            let pitch = random.f64() * 100.0 - 20.0;
            let mut pose = Pose { pitch, ..above(&shape, &mut random) };
            // Half start just over the floor, which may be under a slab.
            if random.bool() {
                pose.height = f64::from(shape.floor(pose.x as i32, pose.y as i32)) + 2.5;
            }
            let pixel = random.usize(..160 * 120);
            let length = 1.0 + 200.0 * random.f64();
            let way = pose.ray(pixel);
            let at = |depth: f64| {
                point([
                    pose.x + way[0] * depth,
                    pose.y + way[1] * depth,
                    pose.height + way[2] * depth,
                ])
            };
            let exact = shape
                .hit(&pose, pixel)
                .filter(|&(_, depth)| depth <= length)
                .map(|(_, depth)| at(depth));
            let found = world.ray(at(0.0), at(length));
            assert_eq!(world.sees(at(0.0), at(length)), found.is_none());
            let is_near = |(a, b): (Point, Point)| {
                [a.x - b.x, a.y - b.y, a.height - b.height]
                    .iter()
                    .all(|gap| gap.abs() < Fixed::HALF)
            };
            tally.add((usize::from(found == exact || found.zip(exact).is_some_and(is_near)), 1));
            hits += usize::from(exact.is_some());
        }
        println!("{:.2}% of rays agree, and {hits} hit", tally.percent());
        // Only a ray that grazes an edge, within the rounding of a `Fixed` heading, may differ.
        assert!(tally.percent() >= 99.5 && (400..1_600).contains(&hits));
    }
}

#[test]
fn rays_of_any_length_and_direction_are_safe() {
    let world = editable(&Terrain::from_fn(|_, _| 50));
    let start = point([10.5, 20.5, 60.0]);
    assert_eq!(world.ray(start, start), None);
    assert_eq!(world.ray(start, point([10.5, 20.5, -500.0])), Some(point([10.5, 20.5, 50.0])));
    let buried = point([3.0, 4.0, 10.0]);
    assert_eq!(world.ray(buried, buried), Some(buried));
    let far = [Fixed::MIN, Fixed::ZERO, Fixed::MAX];
    for (x, height) in far.into_iter().flat_map(|x| far.map(|height| (x, height))) {
        let end = Point { x, y: Fixed::MAX, height };
        assert!(!world.sees(Point { height: Fixed::from_int(9), ..start }, end));
        world.ray(end, start);
    }
}

#[test]
fn a_slope_is_in_cells_for_each_cell() {
    let world = editable(&Terrain::from_fn(|x, y| (100 + 2 * (x % 32) - y % 32) as u8));
    let slope = world.slope_at(Fixed::from_f64(10.3), Fixed::from_f64(47.9));
    assert_eq!(slope, Vec2::new(Fixed::ONE, -Fixed::HALF));
}

#[test]
fn queries_cost_what_the_manual_says() {
    let mut machine = boot(&test_cartridge("queries"), "", Some(WORLDS[1].1));
    let log: Vec<u8> =
        (0..20).flat_map(|_| machine.run_frame(&Input::default()).log.clone()).collect();
    let log = String::from_utf8(log).unwrap();
    println!("{log}");
    let stated = [100, 450, 1_800, 100, 18_000, 10_000, 1_000, 1_400, 5_600, 1_000, 36_000];
    assert_eq!(log.lines().count(), stated.len());
    for (line, stated) in log.lines().zip(stated) {
        assert!(line.rsplit(' ').next().unwrap().parse::<u32>().unwrap() <= stated, "{line}");
    }
}
