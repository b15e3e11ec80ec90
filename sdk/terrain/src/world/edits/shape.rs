//! The shape of one edit.

use crate::World;
use crate::depth::RECIPROCALS;
use crate::narrow::{exact, scale};
use crate::units::{DISTANCE, FIXED, HEIGHT, PLACE, RECIPROCAL};
use axel8_sdk::math::Fixed;
use core::ops::RangeInclusive;

/// The fractional bits of an edit's centre, in cells. The largest world then just fits 16 bits.
pub(crate) const CENTRE: u32 = 6;
/// The fractional bits of a share of the radius, or of the height.
const SHARE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Crater,
    Mound,
    Scorch,
}

/// A round change to the ground, for [`World::edit`](crate::World::edit).
///
/// Below, `q` is the square of the distance from the centre over the square of the radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    pub(crate) x: u16,
    pub(crate) y: u16,
    pub(crate) kind: Kind,
    pub(crate) radius: u8,
    pub(crate) height: u8,
    /// How many edits have been made since.
    pub(super) age: u8,
}

impl Edit {
    /// The radii, in cells, that an edit can have. Any other is taken as the nearest of these.
    pub const RADII: RangeInclusive<i32> = 2..=32;
    pub(super) const NONE: Self =
        Self { x: 0, y: 0, kind: Kind::Crater, radius: 0, height: 0, age: 0 };

    /// A burnt bowl `depth` height units deep, in a rim an eighth as high. It adds
    /// `depth * (1 - q) * (2 * q - 1)` to the floor.
    pub fn crater(x: Fixed, y: Fixed, radius: i32, depth: i32) -> Self {
        Self::new(Kind::Crater, [x, y], radius, depth)
    }

    /// A smooth heap. It adds `height * (1 - q) * (1 - q)` to the floor.
    pub fn mound(x: Fixed, y: Fixed, radius: i32, height: i32) -> Self {
        Self::new(Kind::Mound, [x, y], radius, height)
    }

    /// A burnt patch, which leaves the floor's height as it is.
    pub fn scorch(x: Fixed, y: Fixed, radius: i32) -> Self {
        Self::new(Kind::Scorch, [x, y], radius, 0)
    }

    fn new(kind: Kind, centre: [Fixed; 2], radius: i32, height: i32) -> Self {
        let [x, y] = centre.map(|cells| (cells.to_bits() >> (FIXED - CENTRE)) as u16);
        let radius = radius.clamp(*Self::RADII.start(), *Self::RADII.end()) as u8;
        Self { x, y, kind, radius, height: height.clamp(0, u8::MAX.into()) as u8, age: 0 }
    }

    /// The stored height of the floor under its centre.
    #[inline(always)]
    pub(crate) fn floor_in(&self, world: &World) -> u8 {
        world.stored_floor((self.x >> CENTRE).into(), (self.y >> CENTRE).into())
    }

    /// The most height units that it adds anywhere, and the most that it takes away.
    pub(crate) fn extremes(&self) -> [i32; 2] {
        match self.kind {
            Kind::Crater => [self.height.div_ceil(8).into(), self.height.into()],
            _ => [self.height.into(), 0],
        }
    }

    /// What it adds to the floor's height at a place so far east and south of its centre, if that is within it.
    #[inline(always)]
    pub(crate) fn rise(&self, east: i32, south: i32) -> Option<i32> {
        const WHOLE: i32 = 1 << SHARE;
        let per_radius = RECIPROCALS[usize::from(self.radius) << DISTANCE].into();
        let share = |offset| scale(offset, per_radius, PLACE + RECIPROCAL - DISTANCE - SHARE);
        let [east, south] = [share(east), share(south)];
        let q = exact((east * east + south * south) >> SHARE);
        if q >= WHOLE {
            return None;
        }
        let form = if self.kind == Kind::Crater { 2 * q - WHOLE } else { WHOLE - q };
        Some(scale(scale(WHOLE - q, form, SHARE), self.height.into(), SHARE - HEIGHT))
    }
}
