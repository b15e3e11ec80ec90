//! A table in ROM that stands in for division and logarithms.

use crate::units::{DISTANCE, RECIPROCAL};

/// Entries in the table: depths of up to 256 cells.
pub const DEPTHS: usize = 256 << DISTANCE;
/// A greater depth is looked up shifted down by this much.
pub const FAR_SHIFT: u32 = 2;
/// The [`depth_code`] of the sky.
pub const SKY: u8 = 255;
/// No code lies within this of either end of a byte, so that a tolerance cannot wrap or reach the sky.
pub const CODE_MARGIN: u8 = 24;

/// What a depth turns into.
#[derive(Clone, Copy)]
pub struct ByDepth {
    /// One over the depth, as far as 16 bits hold it.
    pub reciprocal: u16,
    /// The depth in one byte. Each code is 3% deeper than the last.
    pub code: u8,
    /// The code of the depth before it was shifted by [`FAR_SHIFT`].
    pub far_code: u8,
}

pub static BY_DEPTH: [ByDepth; DEPTHS] = {
    // Counting from two cells behind the eye keeps near codes wider than the slices are apart.
    const BEHIND: usize = 2 << DISTANCE;
    const LEAST: usize = (1 << (RECIPROCAL - u16::BITS)) + 1;
    let nearest = ByDepth { reciprocal: u16::MAX, code: CODE_MARGIN, far_code: CODE_MARGIN };
    let mut table = [nearest; DEPTHS];
    let mut code = CODE_MARGIN;
    let mut next = LEAST + BEHIND;
    let mut depth = LEAST;
    while depth < DEPTHS << FAR_SHIFT {
        if depth + BEHIND > next {
            code += 1;
            next += next / 32;
        }
        if depth < DEPTHS {
            table[depth].reciprocal = (((1 << RECIPROCAL) + depth / 2) / depth) as u16;
            table[depth].code = code;
        }
        table[depth >> FAR_SHIFT].far_code = code;
        depth += 1;
    }
    assert!(code < SKY - CODE_MARGIN, "the sky must be far from every surface");
    table
};

/// The code of any depth.
#[inline(always)]
pub fn depth_code(depth: i32) -> u8 {
    match BY_DEPTH.get(depth.max(0) as usize) {
        Some(entry) => entry.code,
        None => BY_DEPTH[(depth as usize >> FAR_SHIFT).min(DEPTHS - 1)].far_code,
    }
}
