//! Tables in ROM that stand in for division and logarithms.

use crate::units::{DISTANCE, RECIPROCAL};

/// Entries in [`RECIPROCALS`]: depths of up to 256 cells.
pub const DEPTHS: usize = 256 << DISTANCE;
/// A greater depth is looked up shifted down by this much.
pub const FAR_SHIFT: u32 = 2;
/// A depth is shifted down by this much to find its code.
pub const CODE_SHIFT: u32 = 3;
/// The [`depth_code`] of the sky.
pub const SKY: u8 = 255;
/// No code lies within this of either end of a byte, so that a tolerance cannot wrap or reach the sky.
pub const CODE_MARGIN: u8 = 24;

/// One over each number, as far as 16 bits hold it.
pub static RECIPROCALS: [u16; DEPTHS] = {
    let mut table = [u16::MAX; DEPTHS];
    let mut number = (1 << (RECIPROCAL - u16::BITS)) + 1;
    while number < DEPTHS {
        table[number] = (((1 << RECIPROCAL) + number / 2) / number) as u16;
        number += 1;
    }
    table
};

/// Each depth in one byte. Each code is 3% deeper than the last.
pub static CODES: [u8; DEPTHS << FAR_SHIFT >> CODE_SHIFT] = {
    // Counting from two cells behind the eye keeps near codes wider than the slices are apart.
    const BEHIND: usize = 2 << DISTANCE;
    let mut table = [0; _];
    let mut code = CODE_MARGIN;
    let mut next = BEHIND + (1 << (DISTANCE - 1));
    let mut index = 0;
    while index < table.len() {
        while (index << CODE_SHIFT) + BEHIND > next {
            code += 1;
            next += next / 32;
        }
        table[index] = code;
        index += 1;
    }
    assert!(code < SKY - CODE_MARGIN, "the sky must be far from every surface");
    table
};

/// The code of any depth.
#[inline(always)]
pub fn depth_code(depth: i32) -> u8 {
    CODES[(depth.max(0) as usize >> CODE_SHIFT).min(CODES.len() - 1)]
}
