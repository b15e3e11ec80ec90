//! The sky, as a strip needs it: colours for each row above or below the line of sight.

use super::target::Target;
use super::view::{INVERSE_FOCAL, View};
use crate::depth::MAX_ROWS;
use crate::sky::dithered;
use crate::units::{FIXED, ROW, SINE};
use axel8_sdk::math::Fixed;

/// Rows from the line of sight to the furthest that the middle of a line can be, and on to its end.
const REACH: usize = MAX_ROWS;
/// Rows kept. Near 45 degrees of roll, the line of sight passes under the ends of the outermost lines.
const LENGTH: usize = 2 * REACH + 24;
/// A dither of 2 x 2 pixels, in sixteenths.
const DITHER: [[i8; 2]; 2] = [[2, 10], [14, 6]];
/// The fractional bits of the sine of a row's elevation.
const ELEVATION: u32 = INVERSE_FOCAL - ROW;

/// The most pixels of a row that share a colour under a roll, and the most such parts in a strip.
pub const PART: usize = 4;
const PARTS: usize = 4;

/// The even pixels' colours and the odd ones'.
pub struct Sky([[u8; LENGTH]; 2]);

/// A colour for each row.
pub type Shades<'a> = &'a [u8; MAX_ROWS];

/// The sky in one strip.
#[derive(Clone, Copy)]
pub enum StripOfSky<'a> {
    /// For the even pixels and the odd ones.
    Level([Shades<'a>; 2]),
    /// For each part of the strip. Under a roll, the sky is graded along the rows too.
    Slanted([Shades<'a>; PARTS]),
}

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

    /// The strip that ends at a line. `centre` is the line of sight's row there.
    #[inline(always)]
    pub fn strip(&self, view: &View, target: &Target, centre: i32) -> StripOfSky<'_> {
        let [sin, cos] = view.tilt;
        let width = target.layout.strip;
        let rise = (((sin * cos) >> SINE) * width as i32) >> (SINE - ROW);
        if rise.abs() >= 1 << ROW {
            return self.slanted(centre, rise, width.div_ceil(PART) as i32);
        }
        let start = target.start(0) as usize;
        StripOfSky::Level(
            [0, 1].map(|pixel| self.column(start.wrapping_add(pixel), centre - rise / 2)),
        )
    }

    /// A strip across which the line of sight's row rises by `rise`.
    #[inline(never)]
    fn slanted(&self, centre: i32, rise: i32, parts: i32) -> StripOfSky<'_> {
        let step = rise / parts;
        let first = centre - rise + step / 2;
        StripOfSky::Slanted(core::array::from_fn(|part| {
            self.column(part, first + step * part as i32)
        }))
    }

    /// The colours of the even or the odd pixels in each row.
    #[inline(always)]
    fn column(&self, parity: usize, centre: i32) -> Shades<'_> {
        let first = (REACH as i32 - (centre >> ROW)).clamp(0, (LENGTH - MAX_ROWS) as i32);
        self.0[parity % 2][first as usize..].first_chunk().expect("the first row is clamped")
    }
}
