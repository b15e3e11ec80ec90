//! Tables in ROM that stand in for division and logarithms.

/// One more than the greatest depth: 320 cells.
pub const DEPTHS: usize = 320 * 64;
/// The [`depth_code`] of the sky.
pub const SKY: u8 = 255;
/// Depth codes further apart than this, about a fifth, belong to different surfaces.
pub const SAME_SURFACE: u8 = 7;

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
    let mut table = [ByDepth { reciprocal: u16::MAX, code: SAME_SURFACE }; DEPTHS];
    let (mut depth, mut code, mut next) = (33, SAME_SURFACE, 33 + BEHIND);
    while depth < DEPTHS {
        if depth + BEHIND > next {
            (code, next) = (code + 1, next + next / 40);
        }
        table[depth] = ByDepth { reciprocal: (((1 << 21) + depth / 2) / depth) as u16, code };
        depth += 1;
    }
    assert!(code < SKY - SAME_SURFACE);
    table
};

/// The code of any depth.
#[inline(always)]
pub fn depth_code(depth: i32) -> u8 {
    BY_DEPTH[depth.clamp(0, DEPTHS as i32 - 1) as usize].code
}

/// The depth codes that belong to the same surface as one of them.
#[derive(Clone, Copy)]
pub struct Near(i32);

impl Near {
    #[inline(always)]
    pub fn new(code: u8) -> Self {
        Self(super::narrow::exact(i32::from(code) - i32::from(SAME_SURFACE)))
    }

    #[inline(always)]
    pub fn holds(self, code: u8) -> bool {
        (i32::from(code) - self.0) as u32 <= 2 * u32::from(SAME_SURFACE)
    }
}

/// Whether an outline lies between two neighbouring depth codes.
#[inline(always)]
pub fn is_outline(left: u8, right: u8) -> bool {
    !Near::new(right).holds(left)
}
