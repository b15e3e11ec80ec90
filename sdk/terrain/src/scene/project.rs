//! Putting the corners of a piece on the screen cheaply, when it is small and wholly in view.

use super::frame::{Axis, Frame};
use super::lens::{DIRECTION_BITS, Lens, PER_PIXEL, Spot, dot};
use super::polygon::Corners;
use crate::narrow::{exact, scale};
use core::ops::Range;

/// The largest radius on the screen of a small piece, in 256ths of a pixel. Its corners are then
/// out by about half a pixel at most.
const SMALL_RADIUS: i32 = 26 << 8;
/// The same for the model's span, which may be much more than a part's radius. It keeps products
/// within 32 bits.
const SMALL_SPAN: i32 = 128 << 8;
/// Up to this radius and span on the screen, perspective moves a corner by 0.6 pixels at most.
const TINY: i32 = 13 << 8;

/// What a piece covers.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// The depth of its nearest corner.
    pub nearest: i32,
    /// Whether it reaches out of the view.
    pub is_cut: bool,
}

#[inline(always)]
pub fn coordinates([x, y, z]: [u8; 3]) -> [i32; 3] {
    [x.cast_signed().into(), y.cast_signed().into(), z.cast_signed().into()]
}

/// A piece's corners, and how large and far it is.
pub struct Shape<'a> {
    pub corners: &'a [[u8; 3]],
    pub span: i32,
    /// The span on the screen, in 256ths of a pixel.
    pub span_pixels: i32,
    pub radius: i32,
    /// That of its pivot.
    pub depth: i32,
}

impl Shape<'_> {
    /// Whether it is small enough, and far enough inside the view, to [`project`](Self::project).
    #[inline(always)]
    pub fn is_small(&self, lens: &Lens, spot: Spot) -> bool {
        let radius = spot.pixels(self.radius);
        // Perspective stretches a ball near the screen's edge by up to a half.
        let margin = radius + radius / 2 + 256;
        let [x, y] = spot.on(lens);
        radius <= SMALL_RADIUS
            && self.span_pixels <= SMALL_SPAN
            && x - margin >= lens.across.start << 8
            && x + margin <= lens.across.end << 8
            && y - margin >= lens.down.start << 8
            && y + margin <= lens.down.end << 8
    }

    /// Projects with no division. A corner that is `a` aside of the line of sight to the pivot, and
    /// `z` deeper than the pivot's depth `d`, appears at `a / (d + z)`. That is nearly
    /// `a / d x (1 - z / d)`, and in a tiny piece nearly `a / d`.
    #[inline(always)]
    pub fn project(&self, lens: &Lens, frame: &Frame, spot: Spot, corners: &mut Corners) -> Bounds {
        let aside = |way: usize, pixels: i32| {
            let tangent = scale(pixels, PER_PIXEL, 16);
            let along = |axis: usize| frame.0[axis][way] - scale(tangent, frame.0[axis][2], 8);
            [along(0), along(1), along(2)]
        };
        let axes = [aside(0, spot.right), aside(1, spot.up)];
        let [x, y] = spot.on(lens);
        // Half a pixel more makes dropping the fraction round.
        let middle = [x + 128, y + 128];
        if spot.pixels(self.radius).max(self.span_pixels) <= TINY {
            self.project_flat(axes, middle, corners)
        } else {
            self.project_deep(axes, frame, middle, corners)
        }
    }

    #[inline(always)]
    fn project_flat(
        &self,
        [right, up]: [Axis; 2],
        [x, y]: [i32; 2],
        corners: &mut Corners,
    ) -> Bounds {
        // What a unit along each axis adds, in 2,048ths of a pixel, which fits a byte.
        let step = |part: i32| exact((part * self.span_pixels + (1 << 15)) >> 16);
        let right = [step(right[0]), step(right[1]), step(right[2])];
        let up = [step(up[0]), step(up[1]), step(up[2])];
        let (columns, rows) = self.each_corner(corners, |corner| {
            [
                exact(((x << 3) + exact(dot(right, corner))) >> 11),
                exact(((y << 3) - exact(dot(up, corner))) >> 11),
            ]
        });
        Bounds { columns, rows, nearest: self.depth - self.radius, is_cut: false }
    }

    #[inline(always)]
    fn project_deep(
        &self,
        [right, up]: [Axis; 2],
        frame: &Frame,
        [x, y]: [i32; 2],
        corners: &mut Corners,
    ) -> Bounds {
        // Directions in 128ths, whose products with coordinates are those of two bytes.
        let coarse = |part: i32| exact((part + 16) >> (DIRECTION_BITS - 7));
        let right = [coarse(right[0]), coarse(right[1]), coarse(right[2])];
        let up = [coarse(up[0]), coarse(up[1]), coarse(up[2])];
        let deeper = [coarse(frame.0[0][2]), coarse(frame.0[1][2]), coarse(frame.0[2][2])];
        let span_pixels = self.span_pixels;
        let shrinking = (((span_pixels * span_pixels) >> 12) * PER_PIXEL) >> 12;
        let mut least_depth = 127;
        let (columns, rows) = self.each_corner(corners, |corner| {
            let depth = dot(deeper, corner) >> 8;
            least_depth = least_depth.min(depth);
            let scale = span_pixels - ((depth * shrinking) >> 6);
            // A span is 2^14 of those products and a pixel is 2^8 of `scale`, so a pixel is 2^22.
            [
                ((x << 14) + dot(right, corner) * scale) >> 22,
                ((y << 14) - dot(up, corner) * scale) >> 22,
            ]
        });
        Bounds {
            columns,
            rows,
            nearest: self.depth + ((least_depth * self.span) >> 6),
            is_cut: false,
        }
    }

    /// Stores each corner's pixel, and gives the columns and rows that they span.
    #[inline(always)]
    fn each_corner(
        &self,
        corners: &mut Corners,
        mut pixel: impl FnMut([i32; 3]) -> [i32; 2],
    ) -> (Range<i32>, Range<i32>) {
        let mut least = [255, 255];
        let mut most = [0, 0];
        for (&corner, (column, row)) in self.corners.iter().zip(corners.slots()) {
            let [x, y] = pixel(coordinates(corner));
            *column = x as u8;
            *row = y as u8;
            least = [least[0].min(x), least[1].min(y)];
            most = [most[0].max(x), most[1].max(y)];
        }
        (least[0]..most[0], least[1]..most[1])
    }
}
