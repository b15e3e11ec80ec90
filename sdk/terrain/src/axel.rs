//! AXEL with true perspective: a camera that tilts from above the horizon to straight down.
//!
//! 1. Cut the ground ahead into upright slices, further apart with distance, as AXEL does.
//! 2. Follow every fifth screen column through the slices, near to far. Under a tilted camera a
//!    column leans, so where it meets a slice depends on the height there: guess the last one.
//! 3. Project the height found. If it lands above all before it, the rows between are a span.
//! 4. If it lands well below, follow the ray over the crest, reading one byte a slice.
//! 5. Give each row of a span its place on the map, and its depth.
//! 6. Paint the strip between two such columns by stepping across the map from place to place.
//! 7. Where their depths differ, an outline crosses the strip: draw it as a straight edge.
//!
//! The steps are in `strips`, which [`free`](crate::free) shares.

use crate::strips;
use crate::{Camera, Depth, Options, World};
use axel8_sdk::Screen;
use axel8_sdk::math::Angle;

/// Fills the viewport of `depth`. It ignores slabs and roll, and pitches to 90 degrees either way.
pub fn draw(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    let limit = Angle::QUARTER.signed();
    let pitch = Angle(camera.pitch.signed().clamp(-limit, limit) as u16);
    let camera = Camera { pitch, roll: Angle::ZERO, ..*camera };
    strips::draw(screen, &World { has_slabs: false, ..*world }, &camera, options, depth);
}
