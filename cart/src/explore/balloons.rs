//! Hot-air balloons that hang over every world: sprites, hidden by the terrain in front of them.

use crate::assets::BALLOON;
use crate::model::{self, Eye};
use crate::space;
use crate::view::Shot;
use axel8_sdk::math::{Fixed, Vec3};
use axel8_sdk::{Screen, Zone, clock};
use axel8_terrain::{Depth, FOCAL_LENGTH};

/// Where each is tethered.
const MOORINGS: [(i32, i32); 5] = [(165, 165), (60, 120), (110, 20), (215, 75), (20, 230)];
/// Cells from the top of a balloon to the bottom of its basket.
const TALL: i32 = 8;
/// A balloon gives way to a camera that comes this near, which also bounds what it costs to draw.
const SHY: i32 = 30;
/// It shrinks to nothing between these distances, before the world's next tile takes over.
const FADING: (i32, i32) = (100, 128);

pub fn draw(screen: &mut Screen, shot: &Shot, depth: &Depth) {
    let _zone = Zone::enter(c"objects");
    let (eye, world) = (Eye::new(&shot.camera), shot.settings.world().load());
    let bob = space::turn(clock::frame() as i32 * 96).sin();
    let mut balloons = MOORINGS.map(|(x, y)| {
        let place = Vec3::from_ints(x, y, 0);
        let height = space::cells(world.floor_at(place.x, place.y)) + Fixed::from_int(24) + bob;
        let offset = eye.way_to(Vec3 { z: height, ..place });
        let distance = offset.length().max(Fixed::ONE);
        (eye.to_view(offset * (Fixed::from_int(SHY) / distance).max(Fixed::ONE)), distance)
    });
    balloons.sort_unstable_by_key(|(seen, _)| -seen.z);
    for (seen, distance) in balloons {
        let Some((x, y)) = model::project(seen).map(model::pixel) else { continue };
        let size = ((Fixed::from_int(FADING.1) - distance) / (FADING.1 - FADING.0)).min(Fixed::ONE);
        let height = (FOCAL_LENGTH * TALL * size / seen.z).floor();
        let width = height * BALLOON.width() / BALLOON.height();
        let layer = depth.layer_at(seen.z);
        for row in 0..height.min(64) {
            for column in 0..width.min(64) {
                let (px, py) = (x - width / 2 + column, y - height / 2 + row);
                if let Some(color) = BALLOON.pixel(column * 16 / width, row * 20 / height)
                    && layer.shows(px, py)
                {
                    screen.set_pixel(px, py, color);
                }
            }
        }
    }
}
