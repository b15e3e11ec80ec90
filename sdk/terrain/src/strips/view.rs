//! The camera, in the units of the inner loops.

use super::ground::Pages;
use super::place::Place;
use super::ray::Ceilings;
use crate::depth::{DEPTHS, Layout, RECIPROCALS};
use crate::fog::Fog;
use crate::narrow::scale;
use crate::units::*;
use crate::world::SlabHeights;
use crate::{Camera, FOCAL_LENGTH, World};
use axel8_sdk::math::{Angle, Fixed};
use core::ops::Range;

/// The fractional bits of [`View::inverse_focal`].
pub const INVERSE_FOCAL: u32 = 26;
/// The fractional bits of a line's place along a row, in pixels.
pub const ALONG: u32 = 2;

/// The sine and cosine of an angle.
pub fn sin_cos(angle: Angle) -> [i32; 2] {
    [angle.sin(), angle.cos()].map(|value| (value.to_bits() + 2) >> (FIXED - SINE))
}

/// What holds for a whole picture.
pub struct View {
    pub world: World,
    pub pages: Pages,
    pub ceilings: Ceilings,
    pub slabs: Option<SlabHeights>,
    pub fog: Fog,
    /// The eye's place, less half a cell, so that a cell's height holds at its centre.
    pub place: Place,
    /// The same, counted from the world's corner and not from its page's.
    pub place_in_world: Place,
    /// The heights that all terrain lies between, with its edits.
    pub lowest: u8,
    pub highest: u8,
    /// The eye's height.
    pub eye: i32,
    /// The height of the floor under the eye.
    pub ground: i32,
    /// The way that the camera faces along the ground.
    pub forward: Place,
    /// The way along the ground in which lines follow each other.
    pub across: Place,
    /// The sine of the pitch.
    pub sin: i32,
    pub coarse_sin: i32,
    /// The cosine of the pitch.
    pub cos: i32,
    /// Rows that a slope of 1 from the line of sight spans: the focal length, less for a tilt.
    pub focal: i32,
    /// One over the number `focal`.
    pub inverse_focal: i32,
    /// The greatest slope from the line of sight, up or down, that is on the screen.
    pub widest: i32,
    /// Rows from the line of sight to the nadir or the zenith, whichever is in front.
    pole: i32,
    /// The sine and cosine of the layout's tilt.
    pub tilt: [i32; 2],
    /// From the middle of the middle row to the first line.
    first_line: i32,
}

/// What holds for one line.
pub struct Line {
    pub number: usize,
    /// The rows to draw.
    pub rows: Range<usize>,
    /// See `Lens::sideways`.
    pub sideways: Place,
    /// See `Lens::leeway`.
    pub leeway: i32,
    /// The row that is level with the line of sight.
    pub centre: i32,
    /// The whole row that parts what lies ahead of the eye from what lies behind it.
    pub pole: usize,
}

impl View {
    /// A view whose lines lie `inset` before the ends of their strips.
    pub fn new(world: &World, camera: &Camera, layout: &Layout, inset: i32, fog: Fog) -> Self {
        let [yaw_sin, yaw_cos] = sin_cos(camera.yaw);
        let [sin, cos] = sin_cos(camera.pitch);
        let tilt = sin_cos(layout.tilt);
        let focal = ((FOCAL_LENGTH.to_bits() >> (FIXED - ROW)) * tilt[1]) >> SINE;
        let corner = (layout.width as i32 * tilt[0].abs() + layout.height as i32 * tilt[1]) / 2;
        let in_world = Place { x: camera.x.to_bits(), y: camera.y.to_bits() }
            .map(|part| part >> (FIXED - PLACE))
            .minus(Place::HALF_CELL)
            .map(|part| part & (((world.size() as i32) << PLACE) - 1));
        let place = in_world.within_page().load();
        let [raised, sunk] = world.edits().map_or([0; 2], |edits| edits.extremes);
        let side = if layout.is_mirrored() { -1 } else { 1 };
        Self {
            world: *world,
            pages: Pages::new(world, in_world.minus(place).cells()),
            ceilings: Ceilings::new(world, in_world),
            slabs: world.slab_heights(),
            fog,
            place,
            place_in_world: in_world,
            lowest: world.lowest().saturating_sub(sunk),
            highest: world.peak().saturating_add(raised),
            eye: camera.height.clamp(Fixed::ZERO, Camera::CEILING).to_bits() >> (FIXED - HEIGHT),
            ground: world.ground_at(camera.x, camera.y).to_bits() >> (FIXED - HEIGHT),
            forward: Place { x: yaw_sin, y: -yaw_cos },
            across: Place { x: side * yaw_cos, y: side * yaw_sin },
            sin,
            coarse_sin: ((sin + 32) >> (SINE - COARSE_SINE)).clamp(-255, 255),
            cos,
            focal,
            inverse_focal: (1 << INVERSE_FOCAL) / focal,
            widest: corner / FOCAL_LENGTH.floor(),
            pole: -focal * cos / if sin == 0 { 1 } else { sin },
            tilt,
            first_line: -(layout.overhang << ALONG)
                - ((layout.width as i32) << (ALONG - 1))
                - inset,
        }
    }

    /// The direction at a slope from the line of sight: how far it goes along the ground, and up.
    #[inline(always)]
    pub fn direction(&self, slope: i32) -> [i32; 2] {
        [self.cos + scale(slope, self.sin, SINE), scale(slope, self.cos, SINE) - self.sin]
    }

    /// Rows from the line of sight to a line, along the horizon.
    #[inline(always)]
    fn aside(&self, layout: &Layout, line: usize) -> i32 {
        let along_middle_row = self.first_line + (((layout.strip * line) as i32) << ALONG);
        scale(along_middle_row, self.tilt[1], ALONG + SINE - ROW)
    }

    /// How far a line lies to the side, for each cell of depth.
    #[inline(always)]
    pub fn slope_of(&self, layout: &Layout, line: usize) -> i32 {
        const PER_FOCAL: u32 = 19;
        const ONE_OVER_FOCAL: i32 =
            ((1 << (PER_FOCAL + FIXED)) / FOCAL_LENGTH.to_bits() as i64) as i32;
        scale(self.aside(layout, line), ONE_OVER_FOCAL, ROW + PER_FOCAL - SINE)
    }

    /// The first line that passes beyond a point so far `aside` at a `depth`, or the count of lines.
    pub fn line_beyond(&self, layout: &Layout, aside: i32, depth: i32) -> usize {
        let focal = (FOCAL_LENGTH * (1 << ALONG)).round();
        let along_middle_row = aside * focal / scale(depth, self.tilt[1], SINE).max(1);
        let pixels = (along_middle_row - self.first_line) >> ALONG;
        if pixels < 0 {
            0
        } else {
            (layout.whole_strips(pixels.min(400) as usize) + 1).min(layout.lines)
        }
    }

    #[inline(always)]
    pub fn line(&self, layout: &Layout, number: usize) -> Line {
        let right = self.aside(layout, number);
        let slope = self.slope_of(layout, number);
        let centre = ((layout.height as i32) << (ROW - 1)) + scale(right, self.tilt[0], SINE);
        let rows = layout.rows(number);
        let pole = (centre + self.pole + (1 << (ROW - 1))) >> ROW;
        let to_sideways = 2 * SINE - SIDEWAYS;
        let per_slope = RECIPROCALS[(slope.unsigned_abs() as usize).min(DEPTHS - 1)];
        Line {
            number,
            sideways: self
                .across
                .map(|part| (part * slope + (1 << (to_sideways - 1))) >> to_sideways),
            leeway: (i32::from(per_slope) * 3) >> (RECIPROCAL - SINE - DISTANCE + 1),
            centre,
            pole: pole.max(rows.start as i32).min(rows.end as i32) as usize,
            rows,
        }
    }
}
