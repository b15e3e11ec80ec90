//! Putting a piece's corners on the screen: cheaply if it is small and wholly in view, and otherwise
//! exactly, with its faces cut to the view.

use super::clip::{Frustum, Place, SIDES};
use super::frame::{Axis, Frame};
use super::lens::{DIRECTION_BITS, Lens, PER_PIXEL, Spot, dot};
use super::model::{MAX_CORNERS, MAX_FACE_CORNERS, UNITS_PER_SPAN};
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
/// Each side of the view can add a corner to a face.
pub const MAX_CUT_CORNERS: usize = MAX_FACE_CORNERS + SIDES;

/// What a piece covers.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// The depth of its nearest corner.
    pub nearest: i32,
}

#[inline(always)]
fn coordinates([x, y, z]: [u8; 3]) -> [i32; 3] {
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

    #[inline(never)]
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
                exact(((x << 3) + dot(right, corner)) >> 11),
                exact(((y << 3) - dot(up, corner)) >> 11),
            ]
        });
        Bounds { columns, rows, nearest: self.depth - self.radius }
    }

    #[inline(never)]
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
        Bounds { columns, rows, nearest: self.depth + ((least_depth * self.span) >> 6) }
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
        for ((&corner, x_slot), y_slot) in
            self.corners.iter().zip(&mut corners.xs).zip(&mut corners.ys)
        {
            let [x, y] = pixel(coordinates(corner));
            *x_slot = x as u8;
            *y_slot = y as u8;
            least = [least[0].min(x), least[1].min(y)];
            most = [most[0].max(x), most[1].max(y)];
        }
        (least[0]..most[0], least[1]..most[1])
    }
}

/// A piece that is large, or reaches out of the view.
pub struct Large<'a> {
    frustum: Frustum,
    source: &'a [[u8; 3]],
    pivot: Place,
    /// What 256 units along each of the piece's axes add to `x`, to `y` and to `depth`.
    steps: [[i32; 3]; 3],
}

impl<'a> Large<'a> {
    #[inline(never)]
    pub fn new(
        lens: &Lens,
        frame: &Frame,
        pivot: &[i32; 3],
        span: i32,
        source: &'a [[u8; 3]],
    ) -> Self {
        let furthest = pivot.iter().fold(0, |furthest, part| part.abs().max(furthest));
        let frustum = Frustum::new(lens, furthest + 3 * span);
        let length = frustum.scaled(span) * (256 / UNITS_PER_SPAN);
        let axes =
            frame.0.map(|axis| frustum.place(axis.map(|part| (part * length) >> DIRECTION_BITS)));
        Self {
            frustum,
            source,
            pivot: frustum.place(pivot.map(|part| frustum.scaled(part))),
            steps: [axes.map(|axis| axis.x), axes.map(|axis| axis.y), axes.map(|axis| axis.depth)],
        }
    }

    #[inline(always)]
    fn place(&self, corner: [u8; 3]) -> Place {
        let offset = |steps: [i32; 3]| dot(steps, coordinates(corner)) >> 8;
        Place {
            x: self.pivot.x + offset(self.steps[0]),
            y: self.pivot.y + offset(self.steps[1]),
            depth: self.pivot.depth + offset(self.steps[2]),
        }
    }

    /// Projects the corners that are in view, and marks the others. Gives nothing if all of them are
    /// beyond one side.
    #[inline(never)]
    pub fn project(&self, lens: &Lens, corners: &mut Corners) -> Option<Bounds> {
        let mut least = [255, 255];
        let mut most = [0, 0];
        let mut nearest = i32::MAX;
        let mut all_beyond = u8::MAX;
        let mut any_beyond = 0;
        for (number, &corner) in self.source.iter().enumerate().take(MAX_CORNERS) {
            let place = self.place(corner);
            let beyond = self.frustum.beyond(place);
            corners.beyond[number] = beyond;
            all_beyond &= beyond;
            any_beyond |= beyond;
            nearest = nearest.min(place.depth);
            let [x, y] = self.frustum.pixel(place);
            corners.xs[number] = x;
            corners.ys[number] = y;
            least = [least[0].min(x), least[1].min(y)];
            most = [most[0].max(x), most[1].max(y)];
        }
        // What crosses the near plane may lead anywhere on the screen.
        if any_beyond >> (SIDES - 1) != 0 {
            least = [0, 0];
            most = [255, 255];
        }
        (all_beyond == 0).then(|| Bounds {
            columns: lens.across.cut(least[0].into()..most[0].into()),
            rows: lens.down.cut(least[1].into()..most[1].into()),
            nearest: self.frustum.unscaled(nearest),
        })
    }

    /// The ring of the part of a face that is in view. If it had to be cut, its corners are new ones
    /// after the piece's own, and the ring lies in `spare`.
    #[inline(never)]
    pub fn visible<'r>(
        &self,
        ring: &'r [u8],
        corners: &mut Corners,
        spare: &'r mut [u8; 2 * MAX_CUT_CORNERS],
    ) -> &'r [u8] {
        let face = &ring[..ring.len() / 2];
        let sides = face.iter().map(|&corner| corners.beyond[usize::from(corner)]);
        let (all, any) = sides.fold((u8::MAX, 0), |(all, any), sides| (all & sides, any | sides));
        if any == 0 {
            return ring;
        } else if all != 0 {
            return &[];
        }
        let mut shapes = [[Place::default(); MAX_CUT_CORNERS]; 2];
        let [mut shape, mut kept] = shapes.each_mut();
        let mut count = face.len().min(MAX_FACE_CORNERS);
        for (place, &corner) in shape.iter_mut().zip(face) {
            *place = self.place(self.source[usize::from(corner)]);
        }
        for side in (0..SIDES).filter(|side| any >> side & 1 != 0) {
            count = self.frustum.cut(side, &shape[..count], kept);
            core::mem::swap(&mut shape, &mut kept);
        }
        for (turn, &place) in shape[..count].iter().enumerate() {
            let number = MAX_CORNERS + turn;
            [corners.xs[number], corners.ys[number]] = self.frustum.pixel(place);
            spare[turn] = number as u8;
            spare[turn + count] = number as u8;
        }
        &spare[..2 * count]
    }
}
