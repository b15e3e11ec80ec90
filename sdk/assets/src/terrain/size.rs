//! The sizes that a world can have.

use serde::Deserialize;
use std::str::FromStr;

const SIDES: [u32; 3] = [256, 512, 1024];

/// Cells along each side of a world: 256, which is the default, 512 or 1024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u32")]
pub struct WorldSize(u32);

impl WorldSize {
    /// The smallest that has a cell for each of a row's `samples`, or else the largest. Terrain
    /// editors save one sample more than a power of two, which is no reason for a larger world.
    pub(super) fn keeping(samples: usize) -> Self {
        let [.., largest] = SIDES;
        Self(SIDES.into_iter().find(|&side| samples <= side as usize + 1).unwrap_or(largest))
    }

    /// The number of cells.
    pub fn side(self) -> i32 {
        self.0 as i32
    }
}

impl Default for WorldSize {
    fn default() -> Self {
        Self(SIDES[0])
    }
}

impl TryFrom<u32> for WorldSize {
    type Error = &'static str;
    fn try_from(side: u32) -> Result<Self, Self::Error> {
        SIDES.contains(&side).then_some(Self(side)).ok_or("a world's size is 256, 512 or 1024")
    }
}

impl FromStr for WorldSize {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(0_u32).try_into()
    }
}
