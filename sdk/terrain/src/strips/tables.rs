//! Tables in ROM that stand in for division and logarithms.

use crate::world::{ColorTable, FOG_BANDS};

/// One more than the greatest depth: 320 cells.
pub const DEPTHS: usize = 320 * 64;
/// The [`depth_code`] of the sky.
pub const SKY: u8 = 255;
/// Depth codes further apart than this, about a fifth, belong to different surfaces.
pub const SAME_SURFACE: u8 = 7;

/// 2^21 over the index, as far as 16 bits hold it.
pub static RECIPROCAL: [u16; DEPTHS] = {
    let mut table = [u16::MAX; DEPTHS];
    let mut index = 33;
    while index < DEPTHS {
        table[index] = (((1 << 21) + index / 2) / index) as u16;
        index += 1;
    }
    table
};

/// The code of each eighth of a cell. Each code is 2.5% deeper than the last.
static DEPTH_CODES: [u8; DEPTHS / 8] = {
    let mut table = [0; DEPTHS / 8];
    let (mut index, mut code, mut next) = (0, SAME_SURFACE, 16.0);
    while index < table.len() {
        // The offset keeps near codes wider than the slices are apart.
        while (index + 16) as f64 > next {
            (code, next) = (code + 1, next * 1.025);
        }
        table[index] = code;
        index += 1;
    }
    assert!(code < SKY - SAME_SURFACE);
    table
};

/// Fog tables that change nothing.
pub static NO_FOG: [ColorTable; FOG_BANDS] = {
    let mut table = [0; _];
    let mut color = 0;
    while color < table.len() {
        table[color] = color as u8;
        color += 1;
    }
    [table; _]
};

/// A depth in one byte, on a scale that is nearly logarithmic.
#[inline(always)]
pub fn depth_code(depth: i32) -> u8 {
    DEPTH_CODES[(depth >> 3).clamp(0, DEPTH_CODES.len() as i32 - 1) as usize]
}

/// Whether an outline lies between two neighbouring depth codes.
#[inline(always)]
pub fn is_outline(left: u8, right: u8) -> bool {
    let lowest = i32::from(right) - i32::from(SAME_SURFACE);
    (i32::from(left) - lowest) as u32 > 2 * u32::from(SAME_SURFACE)
}
