//! Places and directions. The game measures all three axes in cells: east, south and up.

use axel8_sdk::math::{Angle, Fixed, Vec2, Vec3};
use axel8_terrain::{Camera, Point, UNITS_PER_CELL, World};

/// A place, as the renderers take it.
pub fn point(place: Vec3) -> Point {
    Point { x: place.x, y: place.y, height: place.z * UNITS_PER_CELL }
}

/// The reverse of [`point`].
pub fn place(Point { x, y, height }: Point) -> Vec3 {
    Vec3::new(x, y, height / UNITS_PER_CELL)
}

/// Where a camera is.
pub fn place_of(camera: &Camera) -> Vec3 {
    place(camera.position())
}

/// A camera at a place.
pub fn camera_at(place: Vec3, yaw: Angle, pitch: Angle, roll: Angle) -> Camera {
    let Point { x, y, height } = point(place);
    Camera { x, y, height, yaw, pitch, roll }
}

/// The directions to the right, up and forward of something that is turned like a camera.
pub fn axes(yaw: Angle, pitch: Angle, roll: Angle) -> [Vec3; 3] {
    Camera { yaw, pitch, roll, ..Camera::default() }.axes().map(|[x, y, z]| Vec3::new(x, y, z))
}

/// The direction of a yaw and a pitch, one cell long.
pub fn heading(yaw: Angle, pitch: Angle) -> Vec3 {
    let level = pitch.cos();
    Vec3::new(yaw.sin() * level, -yaw.cos() * level, -pitch.sin())
}

/// The yaw and the pitch of a direction.
pub fn bearing(direction: Vec3) -> (Angle, Angle) {
    let level = Vec2::new(direction.x, direction.y).length();
    (Angle::atan2(direction.x, -direction.y), Angle::atan2(-direction.z, level))
}

/// The square after which a world repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Cells along each side: a power of two.
    pub side: i32,
}

impl Tile {
    /// A world's.
    pub fn of(world: &World) -> Self {
        Self { side: world.size() as i32 }
    }

    /// The same place, on the map's own tile.
    pub fn wrap(self, place: Vec3) -> Vec3 {
        let mask = Fixed::from_int(self.side).to_bits() - 1;
        let wrap = |cells: Fixed| Fixed::from_bits(cells.to_bits() & mask);
        Vec3::new(wrap(place.x), wrap(place.y), place.z)
    }

    /// The shortest way from one place to another, which may cross the map's edge.
    pub fn way(self, from: Vec3, to: Vec3) -> Vec3 {
        let half = Vec3::from_ints(self.side / 2, self.side / 2, 0);
        self.wrap(to - from + half) - half
    }
}

/// About how many cells long an offset is, for a tenth of what its exact length costs.
pub fn rough_length(Vec3 { x, y, z }: Vec3) -> i32 {
    let [x, y, z] = [x, y, z].map(|part| part.floor().abs());
    (3 * x.max(y).max(z) + x + y + z) / 4
}

/// The level direction to the right of another, which is shorter the steeper that one is.
pub fn right_of(direction: Vec3) -> Vec3 {
    Vec3::new(-direction.y, direction.x, Fixed::ZERO)
}

/// A height from a world's maps, in cells.
pub fn cells(height: u8) -> Fixed {
    Fixed::from_int(height.into()) / UNITS_PER_CELL
}

/// The open air that a place is in, or nearest to.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// The floor, or the top of a slab.
    pub ground: Fixed,
    /// The underside of a slab, or the highest that a camera goes.
    pub roof: Fixed,
}

impl Gap {
    /// The gap at a place.
    pub fn at(world: &World, place: Vec3) -> Self {
        let floor = world.ground_at(place.x, place.y) / UNITS_PER_CELL;
        let sky = Camera::CEILING / UNITS_PER_CELL;
        match world.slab_at(place.x, place.y).map(|slab| (cells(slab.bottom), cells(slab.top))) {
            Some((bottom, top)) if place.z * 2 < bottom + top => {
                Self { ground: floor, roof: bottom }
            }
            Some((_, top)) => Self { ground: top, roof: sky },
            None => Self { ground: floor, roof: sky },
        }
    }

    /// The nearest height to `height` that leaves `margin` above and below. The ground comes first.
    pub fn hold(self, height: Fixed, margin: Fixed) -> Fixed {
        height.min(self.roof - margin).max(self.ground + margin)
    }
}

/// An angle from 65,536ths of a turn, of either sign.
pub const fn turn(units: i32) -> Angle {
    Angle(units as u16)
}

/// Degrees in 65,536ths of a turn. Use it in constants, where the floats cost nothing.
pub const fn degrees(degrees: f64) -> i32 {
    (degrees * 65_536.0 / 360.0) as i32
}

/// Moves an angle one `lag`th of the short way to `target`.
pub fn ease(angle: &mut Angle, target: Angle, lag: i32) {
    *angle += turn((target - *angle).signed() / lag);
}
