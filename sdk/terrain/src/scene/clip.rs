//! Cutting shapes to the viewport and the near plane, before they are divided by their depth.

use super::lens::{FOCAL, Lens, NEAR, ratio};
use super::model::MAX_FACE_CORNERS;

/// The left, right, top, bottom and near sides of the view. Side `n` is bit `n` of a set of them.
pub const SIDES: usize = 5;
/// Each side can add a corner to a face.
pub const MAX_CUT_CORNERS: usize = MAX_FACE_CORNERS + SIDES;
/// Places are scaled to under so many bits, which keeps depths two bytes wide and still precise.
const BITS: u32 = 14;

/// A depth, and pixels from the viewport's top left corner times that depth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub x: i32,
    pub y: i32,
    pub depth: i32,
}

/// The corners of a face that is being cut.
pub type Outline = [Place; MAX_CUT_CORNERS];

/// What can be seen, at a scale that suits one thing.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    corner: [i32; 2],
    size: [i32; 2],
    /// From the viewport's corner to its centre.
    center: [i32; 2],
    near: i32,
    /// A length is shifted left by the first of these, and right by the second.
    shifts: [u32; 2],
}

impl Frustum {
    /// For places that are no further than `furthest` from the eye along any axis.
    #[inline(always)]
    pub fn new(lens: &Lens, furthest: i32) -> Self {
        let bits = (furthest.max(NEAR) as u32).ilog2() + 1;
        let extents = [&lens.across, &lens.down];
        let mut frustum = Self {
            corner: extents.map(|extent| extent.start),
            size: extents.map(|extent| extent.end - extent.start),
            center: extents.map(|extent| extent.center - extent.start),
            near: 0,
            shifts: [BITS.saturating_sub(bits), bits.saturating_sub(BITS)],
        };
        frustum.near = frustum.scaled(NEAR).max(1);
        frustum
    }

    #[inline(always)]
    pub fn scaled(&self, length: i32) -> i32 {
        length << self.shifts[0] >> self.shifts[1]
    }

    #[inline(always)]
    pub fn unscaled(&self, length: i32) -> i32 {
        length << self.shifts[1] >> self.shifts[0]
    }

    /// The place that is so far right, up and forward, in [scaled](Self::scaled) units.
    #[inline(always)]
    pub fn place(&self, [right, up, depth]: [i32; 3]) -> Place {
        let x = self.center[0] * depth + ((right * FOCAL) >> 4);
        let y = self.center[1] * depth - ((up * FOCAL) >> 4);
        Place { x, y, depth }
    }

    /// How far a place is inside one side. It is negative beyond it.
    #[inline(always)]
    pub fn inside(&self, side: usize, place: Place) -> i32 {
        match side {
            0 => place.x,
            1 => self.size[0] * place.depth - place.x,
            2 => place.y,
            3 => self.size[1] * place.depth - place.y,
            _ => place.depth - self.near,
        }
    }

    /// The sides that a place lies beyond.
    #[inline(always)]
    pub fn beyond(&self, place: Place) -> u8 {
        let bit = |side: usize| u8::from(self.inside(side, place) < 0) << side;
        bit(0) | bit(1) | bit(2) | bit(3) | bit(4)
    }

    /// Whether a place lies beyond none.
    #[inline(always)]
    pub fn holds(&self, place: Place) -> bool {
        let is_within =
            |at: i32, size: i32| at.cast_unsigned() <= (size * place.depth).cast_unsigned();
        place.depth >= self.near
            && is_within(place.x, self.size[0])
            && is_within(place.y, self.size[1])
    }

    /// The place inside that appears nearest to one.
    #[inline(always)]
    pub fn clamped(&self, place: Place) -> Place {
        let depth = place.depth.max(1);
        let within = |at: i32, size: i32| at.min(size * depth).max(0);
        Place { x: within(place.x, self.size[0]), y: within(place.y, self.size[1]), depth }
    }

    /// The nearest pixel corner to a place that is inside.
    #[inline(always)]
    pub fn pixel(&self, place: Place) -> [u8; 2] {
        let reciprocal = ratio(256, place.depth).cast_unsigned();
        let along = |at: i32, corner: i32| {
            (corner + ((at.cast_unsigned() * reciprocal + (1 << 23)) >> 24) as i32) as u8
        };
        [along(place.x, self.corner[0]), along(place.y, self.corner[1])]
    }

    /// Where the line from a place inside a side to one beyond it crosses.
    #[inline(never)]
    pub fn crossing(&self, side: usize, inner: Place, outer: Place) -> Place {
        let before = self.inside(side, inner).cast_unsigned();
        let whole = before + self.inside(side, outer).unsigned_abs();
        let shift = 16_u32.saturating_sub(whole.leading_zeros());
        let share = i64::from(((before >> shift) << 15) / (whole >> shift));
        let mix =
            |from: i32, to: i32| from + ((i64::from(to - from) * share + (1 << 14)) >> 15) as i32;
        Place {
            x: mix(inner.x, outer.x),
            y: mix(inner.y, outer.y),
            depth: mix(inner.depth, outer.depth),
        }
    }

    /// Writes the part of a convex shape that is inside one side to `kept`, and gives its length.
    #[inline(always)]
    pub fn cut(&self, side: usize, shape: &[Place], kept: &mut Outline) -> usize {
        let Some(mut last) = shape.last() else { return 0 };
        let mut was_inside = self.inside(side, *last) >= 0;
        let mut count = 0;
        let mut keep = |place| {
            if let Some(slot) = kept.get_mut(count) {
                *slot = place;
                count += 1;
            }
        };
        for next in shape {
            let is_inside = self.inside(side, *next) >= 0;
            // Both faces at an edge cut it from its inner end, so they agree on the place.
            match (was_inside, is_inside) {
                (true, false) => keep(self.crossing(side, *last, *next)),
                (false, true) => keep(self.crossing(side, *next, *last)),
                _ => {}
            }
            if is_inside {
                keep(*next);
            }
            last = next;
            was_inside = is_inside;
        }
        count
    }
}
