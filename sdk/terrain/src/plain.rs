//! The method of [`axel`](crate::axel), written to be read: floating point, and no tuning at all.
//!
//! It is far too slow for a game. It has no fog and no outlines, and it pitches only to about 60
//! degrees, past which some of the ground in view lies behind the eye. The tests hold `axel` to it.
//! All lengths here are in cells, heights too.

use crate::{Camera, FOCAL_LENGTH, UNITS_PER_CELL, World};
use axel8_sdk::math::Fixed;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};

/// Pixels from one line to the next.
const STRIP: usize = 5;

/// Cells east and south.
type Place = [f32; 2];
/// The place that each row of a line shows, from the bottom of the screen up. Nothing is the sky.
type Line = [Option<Place>; SCREEN_HEIGHT];

/// Draws the whole screen.
pub fn draw(pixels: &mut Framebuffer, world: &World, camera: &Camera) {
    let mut left = trace(world, camera, -0.5);
    for start in (0..SCREEN_WIDTH).step_by(STRIP) {
        let right = trace(world, camera, (start + STRIP) as f32 - 0.5);
        for (row, pixels) in pixels.iter_mut().rev().enumerate() {
            for (offset, pixel) in pixels[start..][..STRIP].iter_mut().enumerate() {
                let share = (offset + 1) as f32 / STRIP as f32;
                *pixel = match between(left[row], right[row], share) {
                    Some([x, y]) => world.color_at(fixed(x), fixed(y)),
                    None => world.sky()[0],
                };
            }
        }
        left = right;
    }
}

/// Follows one column of the screen out through the slices.
fn trace(world: &World, camera: &Camera, column: f32) -> Line {
    let [sin, cos] = [camera.pitch.sin(), camera.pitch.cos()].map(float);
    let forward = [float(camera.yaw.sin()), -float(camera.yaw.cos())];
    let focal = float(FOCAL_LENGTH);
    let sideways = (column - SCREEN_WIDTH as f32 / 2.0) / focal;
    let above_eye = |height: Fixed| float(height - camera.height) / UNITS_PER_CELL as f32;

    let mut line = [None; SCREEN_HEIGHT];
    let mut filled = 0;
    let mut last: Option<(Place, f32)> = None;
    let mut height = above_eye(world.ground_at(camera.x, camera.y));
    let mut distance = 0.5;
    while distance < world.view_distance() as f32 {
        // A line lies to the side in proportion to depth, and under a tilted camera depth depends on
        // the height. That is not known yet, so the last slice's height serves as a guess.
        let aside = sideways * (distance * cos - height * sin);
        let place = [
            float(camera.x) + forward[0] * distance - forward[1] * aside,
            float(camera.y) + forward[1] * distance + forward[0] * aside,
        ];
        height = above_eye(world.ground_at(fixed(place[0]), fixed(place[1])));

        // Project it. Rows that it newly covers show the ground between the last slice and this one.
        let depth = (distance * cos - height * sin).max(0.1);
        let top = SCREEN_HEIGHT as f32 / 2.0 + focal * (distance * sin + height * cos) / depth;
        let (last_place, last_top) = last.unwrap_or((place, 0.0));
        while filled < SCREEN_HEIGHT && filled as f32 + 0.5 < top {
            let share = (filled as f32 + 0.5 - last_top) / (top - last_top);
            line[filled] = Some(mix(last_place, place, share));
            filled += 1;
        }
        last = Some((place, top));
        // Far slices are small on the screen, so they can be further apart.
        distance += 0.5 + distance / 32.0;
    }
    line
}

/// What a pixel shows that lies a `share` of the way from one line to the next.
fn between(left: Option<Place>, right: Option<Place>, share: f32) -> Option<Place> {
    /// Places further apart than this are on different hills.
    const SAME_HILL: f32 = 16.0;
    match left.zip(right) {
        Some((a, b)) if (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < SAME_HILL => {
            Some(mix(a, b, share))
        }
        _ if share < 0.5 => left,
        _ => right,
    }
}

fn mix(from: Place, to: Place, share: f32) -> Place {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn float(value: Fixed) -> f32 {
    value.to_bits() as f32 / Fixed::ONE.to_bits() as f32
}

fn fixed(value: f32) -> Fixed {
    Fixed::from_f64(value.into())
}
