//! How dark each kind of edit makes the ground, as small pictures in ROM.

use crate::world::Kind;
use axel8_sdk::math::{Angle, Fixed};

/// The values along a stamp's side, which spans the edit.
pub const SIDE: usize = 16;
/// The darkness of ground that has been through the world's shadow table once.
pub const SHADOW: i32 = 16;
const DIRECTIONS: usize = 8;

/// A stamp for each [`Kind`], row by row from the north-west.
pub type Stamps = [[u8; SIDE * SIDE]; 3];

/// The stamps for the nearest of eight ways to the sun.
pub fn lit_from([east, south, _]: [Fixed; 3]) -> &'static Stamps {
    static STAMPS: [Stamps; DIRECTIONS] = {
        let mut all = [[[0; _]; _]; _];
        let mut direction = 0;
        while direction < DIRECTIONS {
            let sun = Angle::from_degrees((360 / DIRECTIONS * direction) as i32);
            all[direction] =
                [stamp(Kind::Crater, sun), stamp(Kind::Mound, sun), stamp(Kind::Scorch, sun)];
            direction += 1;
        }
        all
    };
    const SECTOR: usize = (1 << u16::BITS) / DIRECTIONS;
    &STAMPS[(usize::from(Angle::atan2(south, east).0) + SECTOR / 2) / SECTOR % DIRECTIONS]
}

/// For an edit whose height, in height units, equals its radius in cells.
const fn stamp(kind: Kind, sun: Angle) -> [u8; SIDE * SIDE] {
    const fn from_centre(index: usize) -> f32 {
        (2 * index + 1) as f32 / SIDE as f32 - 1.0
    }
    let mut values = [0; _];
    let mut index = 0;
    while index < values.len() {
        let east = from_centre(index % SIDE);
        let south = from_centre(index / SIDE);
        let q = east * east + south * south;
        let sunward =
            (east * sun.cos().to_bits() as f32 + south * sun.sin().to_bits() as f32) / 65536.0;
        // Ground that rises towards the sun faces away from it. These are the slopes of `Edit::rise`.
        let (slope, burn) = match kind {
            Kind::Crater => ((3.0 - 4.0 * q) * sunward, 1.25 * (1.0 - q * q) - 0.3 * q),
            Kind::Mound => ((2.0 * q - 2.0) * sunward * 1.3, 0.0),
            Kind::Scorch => (0.0, 1.9 * (1.0 - q)),
        };
        if q < 1.0 {
            let shadows = (burn + 1.3 * slope.max(-0.4)).clamp(0.0, 2.0);
            values[index] = (shadows * SHADOW as f32) as u8;
        }
        index += 1;
    }
    values
}
