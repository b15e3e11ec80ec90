//! The sky, as a strip needs it: two colours for each row above or below the line of sight.

use super::view::{INVERSE_FOCAL, View};
use crate::depth::MAX_ROWS;
use crate::sky::dithered;
use crate::units::{FIXED, ROW, SINE};
use axel8_sdk::math::Fixed;

/// Rows from the line of sight to the furthest that the middle of a line can be, and on to its end.
const REACH: usize = MAX_ROWS;
/// A dither of 2 x 2 pixels, in sixteenths.
const DITHER: [[i8; 2]; 2] = [[2, 10], [14, 6]];
/// The fractional bits of the sine of a row's elevation.
const ELEVATION: u32 = INVERSE_FOCAL - ROW;

/// The even pixels' colours and the odd ones'.
pub struct Sky([[u8; 2 * REACH]; 2]);

impl Sky {
    #[inline(always)]
    pub fn new(view: &View) -> Self {
        let mut sky = Self([[view.world.sky()[0]; _]; _]);
        sky.grade(view);
        sky
    }

    #[inline(never)]
    fn grade(&mut self, view: &View) {
        let reach = (((view.widest * view.focal) >> (SINE + ROW)) as usize + 8).min(REACH);
        let step = (view.inverse_focal * view.cos) >> SINE;
        let mut sine = step * reach as i32 - (view.sin << (ELEVATION - SINE));
        for row in (REACH - reach..REACH + reach).rev() {
            sine -= step;
            if sine <= 0 {
                break;
            }
            let elevation = Fixed::from_bits(sine >> (ELEVATION - FIXED));
            [self.0[0][row], self.0[1][row]] = dithered(&view.world, elevation, DITHER[row % 2]);
        }
    }

    /// The colours of the even or the odd pixels in each row, where `centre` is the line of sight's.
    #[inline(always)]
    pub fn column(&self, parity: usize, centre: i32) -> &[u8; MAX_ROWS] {
        let first = (REACH as i32 - (centre >> ROW)).clamp(0, (2 * REACH - MAX_ROWS) as i32);
        self.0[parity % 2][first as usize..].first_chunk().expect("the first row is clamped")
    }
}
