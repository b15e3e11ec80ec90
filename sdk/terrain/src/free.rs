//! Yaw, pitch and roll through full circles, over terrain with arches and tunnels.
//!
//! It is [`axel`](crate::axel), with three additions.
//!
//! 1. A pitch past 90 degrees is a smaller one, facing the other way and upside down.
//! 2. Roll is split into quarter turns and a rest of at most 45 degrees. The quarter turns choose
//!    which edge of the screen is the bottom. The rest shears the strips, by whole pixels a row, so
//!    that they follow the world's up and still cover each pixel once.
//! 3. A line keeps a short list of open gaps in place of one running maximum. At each slice, a
//!    slab's top and underside are projected as the floor is, and drawn into what is still open.

use crate::strips;
use crate::{Camera, Depth, Options, World};
use axel8_sdk::Screen;
use axel8_sdk::math::Angle;

/// Fills the viewport of `depth`.
pub fn draw(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    strips::draw(screen, world, &facing_forward(camera), options, depth);
}

/// The same view, with a pitch of at most 90 degrees either way.
fn facing_forward(camera: &Camera) -> Camera {
    if camera.pitch.signed().abs() <= Angle::QUARTER.signed() {
        return *camera;
    }
    let [yaw, roll] = [camera.yaw, camera.roll].map(|angle| angle + Angle::HALF);
    Camera { yaw, pitch: Angle::HALF - camera.pitch, roll, ..*camera }
}
