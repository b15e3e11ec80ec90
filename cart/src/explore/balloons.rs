//! Hot-air balloons that hang over every world: sprites, hidden by the terrain in front of them.

use crate::assets::BALLOON;
use crate::model::{self, Eye};
use crate::space;
use crate::view::Shot;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_sdk::{Screen, Zone, clock};
use axel8_terrain::{Depth, FOCAL_LENGTH};

/// The most that drawing them costs.
pub const CYCLES: u32 = 45_000;

/// Where each is tethered.
const MOORINGS: [(i32, i32); 4] = [(165, 165), (60, 120), (110, 20), (225, 60)];
/// Cells over the ground.
const TETHER: Fixed = Fixed::from_int(22);
/// Cells from the top of a balloon to the bottom of its basket.
const TALL: i32 = 7;
/// A balloon gives way to a camera that comes this near, which bounds what it costs to draw.
const SHY: Fixed = Fixed::from_int(44);
/// It shrinks to nothing over the last cells before this distance, where the next tile takes over.
const FURTHEST: Fixed = Fixed::from_int(128);

pub fn draw(screen: &mut Screen, shot: &Shot, depth: &Depth) {
    let _zone = Zone::enter(c"objects");
    let (eye, world) = (Eye::new(&shot.camera), shot.settings.world().load());
    let bob = space::turn(clock::frame().wrapping_mul(96) as i32).sin();
    let mut balloons = MOORINGS.map(|(x, y)| {
        let place = Vec3::from_ints(x, y, 0);
        let z = space::cells(world.floor_at(place.x, place.y)) + TETHER + bob;
        let offset = eye.way_to(Vec3 { z, ..place });
        let distance = offset.length();
        let offset = if distance < SHY { offset.normalized() * SHY } else { offset };
        (eye.turn(offset), ((FURTHEST - distance) / 32).clamp(Fixed::ZERO, Fixed::ONE))
    });
    balloons.sort_unstable_by_key(|(seen, _)| -seen.depth);
    for (seen, size) in balloons {
        let Some((x, y)) = seen.project().map(model::pixel) else { continue };
        let height = (FOCAL_LENGTH * TALL * size / seen.cells_deep()).round();
        let width = height * BALLOON.width() / BALLOON.height();
        let around = |middle: i32, size: i32| middle - size / 2..middle - size / 2 + size;
        depth.layer_at(seen.cells_deep()).sprite(
            screen,
            around(x, width),
            around(y, height),
            &BALLOON,
        );
    }
}
