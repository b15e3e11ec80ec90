//! Places in a world that wraps. A `Vec3` is cells east, south and up, so that lengths are true.

use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::{Point, UNITS_PER_CELL, World};

/// Cells along each side of the world.
pub const SIDE: i32 = 1024;

pub fn point(place: Vec3) -> Point {
    Point { x: place.x, y: place.y, height: place.z * UNITS_PER_CELL }
}

/// The shortest way from one place to another, which may cross the world's edge.
pub fn way(from: Vec3, to: Vec3) -> Vec3 {
    let spare_bits = 16 - SIDE.ilog2();
    let wrapped = |part: Fixed| Fixed::from_bits(part.to_bits() << spare_bits >> spare_bits);
    Vec3::new(wrapped(to.x - from.x), wrapped(to.y - from.y), to.z - from.z)
}

/// A length in whole cells, to within a tenth or so, for a twentieth of what the exact one costs.
pub fn rough_length(way: Vec3) -> i32 {
    let [x, y, z] = [way.x, way.y, way.z].map(|part| part.floor().abs());
    let longest = x.max(y).max(z);
    longest + (x + y + z - longest) * 3 / 8
}

/// The yaw that faces along a way.
pub fn bearing(way: Vec3) -> Angle {
    Angle::atan2(way.x, -way.y)
}

/// The level direction that a yaw faces.
pub fn heading(yaw: Angle) -> Vec3 {
    Vec3::new(yaw.sin(), -yaw.cos(), Fixed::ZERO)
}

/// The way straight up by so many cells.
pub fn up(cells: i32) -> Vec3 {
    Vec3::from_ints(0, 0, cells)
}

/// Cells up to the ground under a place.
pub fn ground(world: &World, place: Vec3) -> Fixed {
    world.ground_at(place.x, place.y) >> UNITS_PER_CELL.ilog2()
}
