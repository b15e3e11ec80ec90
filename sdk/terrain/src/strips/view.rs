//! The camera, in the units of the inner loops.

use super::narrow::{Place, scale};
use super::tables::BY_DEPTH;
use super::{Layout, STRIP};
use crate::{Camera, FOCAL_LENGTH, World};
use axel8_sdk::math::{Angle, Fixed};
use core::ops::Range;

/// The sine and cosine of an angle.
fn sin_cos(angle: Angle) -> [i32; 2] {
    [angle.sin(), angle.cos()].map(|value| (value.to_bits() + 2) >> 2)
}

/// What holds for a whole picture.
pub struct View {
    pub world: World,
    pub fog: bool,
    /// The eye's place, less half a cell, so that a cell's height holds at its centre.
    pub place: Place,
    /// The eye's height.
    pub eye: i32,
    /// The height of the floor under the eye.
    pub ground: i32,
    /// The way that the camera faces along the ground.
    pub forward: Place,
    /// The sine of the pitch.
    pub sin: i32,
    /// The same in 1/256, which is cheaper to multiply by.
    pub coarse_sin: i32,
    /// The cosine of the pitch.
    pub cos: i32,
    /// Rows that a slope of 1 from the line of sight spans: the focal length, less for a tilt.
    pub focal: i32,
    /// 2^26 over `focal`.
    pub inverse_focal: i32,
    /// The greatest slope from the line of sight, up or down, that is on the screen.
    pub widest: i32,
    /// Rows from the line of sight to the nadir or the zenith, whichever is in front.
    pole: i32,
    tilt: [i32; 2],
    first_line: i32,
}

/// What holds for one line.
pub struct Line {
    /// Whether its strip starts at an odd pixel.
    pub is_odd: bool,
    /// The rows to draw.
    pub rows: Range<usize>,
    /// How far the line lies to the side of the camera's heading, in 1/512 of the depth.
    pub sideways: Place,
    /// See `Lens::leeway`.
    pub leeway: i32,
    /// The row that is level with the line of sight.
    pub centre: i32,
    /// The whole row that parts what lies ahead of the eye from what lies behind it.
    pub pole: usize,
}

impl View {
    pub fn new(world: &World, camera: &Camera, layout: &Layout, fog: bool) -> Self {
        let ([yaw_sin, yaw_cos], [sin, cos]) = (sin_cos(camera.yaw), sin_cos(camera.pitch));
        let tilt = sin_cos(layout.tilt);
        let focal = ((FOCAL_LENGTH.to_bits() >> 10) * tilt[1]) >> 14;
        let corner = (layout.width as i32 * tilt[0].abs() + layout.height as i32 * tilt[1]) / 2;
        Self {
            world: *world,
            fog,
            place: Place { x: camera.x.to_bits(), y: camera.y.to_bits() }
                .map(|part| (((part >> 8) - 128) as i16).into()),
            eye: camera.height.clamp(Fixed::ZERO, Camera::CEILING).to_bits() >> 8,
            ground: world.ground_at(camera.x, camera.y).to_bits() >> 8,
            forward: Place { x: yaw_sin, y: -yaw_cos },
            sin,
            coarse_sin: ((sin + 32) >> 6).min(255),
            cos,
            focal,
            inverse_focal: (1 << 26) / focal,
            widest: corner / FOCAL_LENGTH.floor(),
            pole: -focal * cos / if sin == 0 { 1 } else { sin },
            tilt,
            first_line: layout.first_line(),
        }
    }

    /// The direction at a slope from the line of sight: how far it goes along the ground, and up.
    #[inline(always)]
    pub fn direction(&self, slope: i32) -> [i32; 2] {
        [self.cos + scale(slope, self.sin, 14), scale(slope, self.cos, 14) - self.sin]
    }

    #[inline(always)]
    pub fn line(&self, layout: &Layout, number: usize) -> Line {
        // Half pixels from the middle, first along the middle row and then along the horizon.
        let along = self.first_line + (2 * STRIP * number) as i32;
        let right = (along * self.tilt[1]) >> 8;
        let slope = (right * const { ((1 << 35) / FOCAL_LENGTH.to_bits() as i64) as i32 }) >> 12;
        let centre = layout.height as i32 * 32 + ((right * self.tilt[0]) >> 15);
        let rows = layout.rows(number);
        let pole = ((centre + self.pole + 32) >> 6).clamp(rows.start as i32, rows.end as i32);
        let sideways = Place { x: -self.forward.y, y: self.forward.x }
            .map(|right| (right * slope + (1 << 18)) >> 19);
        let leeway = i32::from(BY_DEPTH[slope.unsigned_abs() as usize].reciprocal) * 3 / 4;
        Line {
            is_odd: (number + layout.phase) % 2 == 1,
            leeway,
            rows,
            sideways,
            centre,
            pole: pole as usize,
        }
    }
}
