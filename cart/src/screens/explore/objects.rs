//! The world's landmarks, and hot-air balloons that hang over every world.

use crate::assets::BALLOON;
use crate::space::{self, Tile};
use crate::things::{Stage, landmarks};
use crate::view::Shot;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_sdk::{Screen, Zone, clock};
use axel8_terrain::Depth;

/// The most that drawing them costs.
pub const CYCLES: u32 = 90_000;
/// The landmarks' part of that.
const LANDMARK_CYCLES: u32 = 35_000;

/// Where each balloon is tethered. They repeat at this spacing, whatever the world's size.
const MOORINGS: [(i32, i32); 4] = [(165, 165), (60, 120), (110, 20), (225, 60)];
const SPACING: Tile = Tile { side: 256 };
/// Cells over the ground.
const TETHER: Fixed = Fixed::from_int(22);
const WIDTH: Fixed = Fixed::from_f64(5.6);
/// A balloon gives way to a camera that comes this near, which bounds what it costs to draw.
const SHY: Fixed = Fixed::from_int(44);
/// It shrinks to nothing over the last cells before this distance, where the next copy takes over.
const FURTHEST: Fixed = Fixed::from_int(128);

#[inline(never)]
pub fn draw(screen: &mut Screen, shot: &Shot, depth: &Depth) {
    let _zone = Zone::enter(c"objects");
    let world = shot.world;
    let mut stage = Stage::new(&world, depth, LANDMARK_CYCLES);
    landmarks::add(&mut stage, shot.settings.world());

    let eye = space::place_of(&shot.camera);
    let bob = space::turn(clock::frame().wrapping_mul(96) as i32).sin();
    for (x, y) in MOORINGS {
        let mooring = eye + SPACING.way(eye, Vec3::from_ints(x, y, 0));
        let z = space::cells(world.floor_at(mooring.x, mooring.y)) + TETHER + bob;
        let offset = Vec3 { z, ..mooring } - eye;
        let distance = offset.length();
        if distance < FURTHEST {
            let offset = if distance < SHY { offset.normalized() * SHY } else { offset };
            let size = ((FURTHEST - distance) / 32).min(Fixed::ONE);
            stage.scene.sprite(&BALLOON, space::point(eye + offset), WIDTH * size);
        }
    }
    stage.scene.draw(screen);
}
