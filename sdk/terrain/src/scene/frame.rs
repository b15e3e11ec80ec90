//! A model's origin and axes, as the camera and the light see them.

use super::lens::{DIRECTION_BITS, Lens, dot};
use crate::Point;
use axel8_sdk::math::Angle;

pub const RIGHT: usize = 0;
pub const FORWARD: usize = 1;
pub const UP: usize = 2;

/// How far a direction leads to the camera's right, up and forward, and towards the light.
pub type Axis = [i32; 4];

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: [i32; 3],
    /// [`RIGHT`], [`FORWARD`] and [`UP`].
    pub axes: [Axis; 3],
}

impl Frame {
    /// Level at a place, and facing north.
    #[inline(always)]
    pub fn at(lens: &Lens, place: Point) -> Self {
        let [right, up, forward] = &lens.axes;
        let compass = |way: usize| [right[way], up[way], forward[way], lens.light[way]];
        Self {
            origin: lens.see(place),
            axes: [compass(0), compass(1).map(|part| -part), compass(2)],
        }
    }

    /// Turns round one of its own axes, as pitch, roll or yaw does.
    #[inline(always)]
    pub fn turn(&mut self, axis: usize, angle: Angle) {
        if angle == Angle::ZERO {
            return;
        }
        let [right, forward, up] = &mut self.axes;
        match axis {
            RIGHT => swing(up, forward, angle),
            FORWARD => swing(up, right, angle),
            _ => swing(forward, right, angle),
        }
    }

    /// Moves along its own axes.
    #[inline(always)]
    pub fn shift(&mut self, by: [i16; 3]) {
        let [right, forward, up] = &self.axes;
        for (way, origin) in self.origin.iter_mut().enumerate() {
            *origin +=
                dot([right[way], forward[way], up[way]], by.map(i32::from)) >> DIRECTION_BITS;
        }
    }

    /// How far the eye is from the origin along one of the axes.
    #[inline(always)]
    pub fn eye(&self, axis: usize) -> i32 {
        let [right, up, forward, _] = self.axes[axis];
        -(dot([right, up, forward], self.origin) >> DIRECTION_BITS)
    }
}

/// Turns `first` towards `second`, and `second` away from `first`.
#[inline(never)]
fn swing(first: &mut Axis, second: &mut Axis, angle: Angle) {
    let sin = angle.sin().to_bits() >> (16 - DIRECTION_BITS);
    let cos = angle.cos().to_bits() >> (16 - DIRECTION_BITS);
    for (first, second) in first.iter_mut().zip(second) {
        let turned = (*first * cos + *second * sin) >> DIRECTION_BITS;
        *second = (*second * cos - *first * sin) >> DIRECTION_BITS;
        *first = turned;
    }
}
