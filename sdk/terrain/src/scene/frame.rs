//! A model's axes, as the camera sees them.

use super::lens::{DIRECTION_BITS, Lens, dot, widened};
use crate::narrow::exact;
use axel8_sdk::math::Angle;

pub const RIGHT: usize = 0;
pub const FORWARD: usize = 1;
pub const UP: usize = 2;

/// The bits of a sine that halve the price of a turn. They are out by a pixel at 350 from the axis.
pub const ROUGH: u32 = 8;
/// A turn has so many steps, which at 100 pixels from its axis are a third of a pixel each.
const STEPS: usize = 2048;
/// The sine of each step, for a turn and a quarter, so that it holds the cosines too.
static SINES: [i16; STEPS + STEPS / 4] = {
    let mut table = [0; _];
    let mut step = 0;
    while step < table.len() {
        let sine = Angle((step * (0x1_0000 / STEPS)) as u16).sin().to_bits();
        table[step] = ((sine + 8) >> (16 - DIRECTION_BITS)) as i16;
        step += 1;
    }
    table
};

/// How far a direction leads to the camera's right, up and forward.
pub type Axis = [i32; 3];

/// [`RIGHT`], [`FORWARD`] and [`UP`].
#[derive(Clone, Copy, Debug)]
pub struct Frame(pub [Axis; 3]);

impl Frame {
    /// Level, and facing north.
    #[inline(always)]
    pub fn level(lens: &Lens) -> Self {
        let [right, up, forward] = lens.axes.each_ref().map(widened);
        let compass = |way: usize| [right[way], up[way], forward[way]];
        Self([compass(0), [-right[1], -up[1], -forward[1]], compass(2)])
    }

    /// Turned round one of its own axes, as by pitch, roll or yaw, with sines of so many bits.
    #[inline(always)]
    pub fn turned(self, axis: usize, angle: Angle, bits: u32) -> Self {
        let Self([mut right, mut forward, mut up]) = self;
        match axis {
            _ if angle == Angle::ZERO => {}
            RIGHT => swing(&mut up, &mut forward, angle, bits),
            FORWARD => swing(&mut up, &mut right, angle, bits),
            _ => swing(&mut forward, &mut right, angle, bits),
        }
        Self([right, forward, up])
    }

    /// The place that lies along its axes from another.
    #[inline(always)]
    pub fn shifted(&self, from: [i32; 3], by: [i16; 3]) -> [i32; 3] {
        let Self([right, forward, up]) = self;
        let by = widened(&by);
        let moved = |way: usize| {
            from[way] + (dot([right[way], forward[way], up[way]], by) >> DIRECTION_BITS)
        };
        [moved(0), moved(1), moved(2)]
    }

    /// How far a way leads along each of its axes.
    #[inline(always)]
    pub fn parts_of(&self, way: [i32; 3]) -> [i32; 3] {
        let along = |axis: usize| dot(self.0[axis], way) >> DIRECTION_BITS;
        [along(RIGHT), along(FORWARD), along(UP)]
    }
}

/// Turns `first` towards `second`, and `second` away from `first`.
#[inline(always)]
fn swing(first: &mut Axis, second: &mut Axis, angle: Angle, bits: u32) {
    let step = (usize::from(angle.0) + 0x8000 / STEPS) / (0x1_0000 / STEPS) % STEPS;
    let dropped = DIRECTION_BITS - bits;
    let sine = |step: usize| (i32::from(SINES[step]) + (1 << dropped >> 1)) >> dropped;
    let sin = sine(step);
    let cos = sine(step + STEPS / 4);
    for way in 0..3 {
        let turned = exact((first[way] * cos + second[way] * sin) >> bits);
        second[way] = exact((second[way] * cos - first[way] * sin) >> bits);
        first[way] = turned;
    }
}
