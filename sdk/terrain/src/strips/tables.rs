//! Tables in ROM that stand in for division and logarithms.

/// One more than the greatest depth: 320 cells.
pub const DEPTHS: usize = 320 * 64;
/// The [`depth_code`] of the sky.
pub const SKY: u8 = 255;
/// The code of the least depth. It leaves room below for the bias of objects.
const FIRST_CODE: u8 = 8;

/// What a depth turns into.
#[derive(Clone, Copy)]
pub struct ByDepth {
    /// 2^21 over the depth, as far as 16 bits hold it.
    pub reciprocal: u16,
    /// The depth in one byte. Each code is 2.5% deeper than the last.
    pub code: u8,
}

pub static BY_DEPTH: [ByDepth; DEPTHS] = {
    // Counting from two cells behind the eye keeps near codes wider than the slices are apart.
    const BEHIND: usize = 2 * 64;
    let mut table = [ByDepth { reciprocal: u16::MAX, code: FIRST_CODE }; DEPTHS];
    let (mut depth, mut code, mut next) = (33, FIRST_CODE, 33 + BEHIND);
    while depth < DEPTHS {
        if depth + BEHIND > next {
            (code, next) = (code + 1, next + next / 40);
        }
        table[depth] = ByDepth { reciprocal: (((1 << 21) + depth / 2) / depth) as u16, code };
        depth += 1;
    }
    assert!(code < SKY - 32, "the sky must be far from every surface");
    table
};

/// The code of any depth.
#[inline(always)]
pub fn depth_code(depth: i32) -> u8 {
    BY_DEPTH[depth.clamp(0, DEPTHS as i32 - 1) as usize].code
}
