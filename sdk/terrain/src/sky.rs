//! The graded sky, which renderers draw first and then cover with terrain.

use crate::world::SKY_SHADES;
use crate::{FOCAL_LENGTH, World};
use axel8_sdk::math::Fixed;
use axel8_sdk::{SCREEN_HEIGHT, Screen};
use core::ops::Range;

/// An ordered dither, in sixteenths.
const DITHER: [[i8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Fills `rows` with sky, for a level camera whose horizon is at row `horizon`. Rows under the
/// horizon get the haze. A row costs about 300 cycles.
pub fn draw_level(screen: &mut Screen, world: &World, horizon: i32, rows: Range<usize>) {
    const SINE_PER_ROW: i32 = Fixed::ONE.to_bits() / FOCAL_LENGTH.round();
    for row in rows.start..rows.end.min(SCREEN_HEIGHT) {
        let sine = (horizon - row as i32).clamp(-1000, 1000) * SINE_PER_ROW;
        let word = u32::from_le_bytes(dithered(world, Fixed::from_bits(sine), DITHER[row % 4]));
        // Hiding the row stops the compiler from merging the unrolled stores into `memset`.
        *core::hint::black_box(&mut screen.words_mut()[row]) = [word; _];
    }
}

/// The sky where the elevation has this sine, for each of a dither's thresholds.
#[inline(always)]
pub(crate) fn dithered<const N: usize>(world: &World, sine: Fixed, thresholds: [i8; N]) -> [u8; N] {
    let sixteenths = ((sine.to_bits() * SKY_SHADES as i32) >> 12) - 16;
    thresholds.map(|threshold| {
        let shade = (sixteenths + 2 * i32::from(threshold)) >> 4;
        world.sky()[shade.clamp(0, SKY_SHADES as i32 - 1) as usize]
    })
}
