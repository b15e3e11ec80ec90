//! The store of depths that all views share. Each view of a picture takes the next part of it.

use super::layout::MAX_ROWS;
use core::cell::Cell;

/// Enough for the whole screen in the narrowest strips, in up to four views at any rolls.
const CAPACITY: usize = 5_200;

/// One byte for each row of a line.
pub type Column = [Cell<u8>; MAX_ROWS];

pub struct DepthMap {
    /// The depth code of each row of each line. The last column may be short, so it has room to overhang.
    codes: [Cell<u8>; CAPACITY + MAX_ROWS],
    /// Where an outline crosses the strip before a line: how many pixels lie on its left. Each
    /// takes half a byte, which holds them for strips of up to 16 pixels.
    splits: [Cell<u8>; CAPACITY / 2],
    used: Cell<usize>,
    /// How often it has been emptied.
    generation: Cell<u32>,
}

/// One view's part of the map.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub start: usize,
    generation: u32,
}

impl Claim {
    pub const NONE: Self = Self { start: 0, generation: 0 };
}

impl DepthMap {
    pub const fn new() -> Self {
        Self {
            codes: [const { Cell::new(0) }; _],
            splits: [const { Cell::new(0) }; _],
            used: Cell::new(0),
            generation: Cell::new(0),
        }
    }

    /// Sets aside `length` bytes. The first view of a picture, or one that does not fit, starts afresh.
    pub fn claim(&self, length: usize, is_first: bool) -> Claim {
        if is_first || self.used.get() + length > CAPACITY {
            self.used.set(0);
            self.generation.update(|count| count.wrapping_add(1));
        }
        let start = self.used.replace(self.used.get() + length);
        Claim { start, generation: self.generation.get() }
    }

    /// Whether a claim has not been given up for a later one.
    pub fn holds(&self, claim: Claim) -> bool {
        claim.generation == self.generation.get()
    }

    #[inline(always)]
    pub fn code(&self, at: usize) -> u8 {
        self.codes[at].get()
    }

    #[inline(always)]
    pub fn split(&self, at: usize) -> u8 {
        self.splits[at / 2].get() >> (at % 2 * 4) & 15
    }

    #[inline(always)]
    pub fn set_split(&self, at: usize, pixels: u8) {
        self.splits[at / 2].update(|both| match at % 2 {
            0 => both & 0xF0 | pixels,
            _ => both & 0x0F | pixels << 4,
        });
    }

    /// The codes of the line that is kept at `start`.
    #[inline(always)]
    pub fn column(&self, start: usize) -> &Column {
        self.codes[start..].first_chunk().expect("a claim lies inside the map")
    }
}
