//! The picture on show.

use crate::state::Ram;
use axel8_sdk::spec::memory::{FRAMEBUFFER, PALETTE};
use serde::{Deserialize, Serialize};

/// The display's copy of the last finished picture. It is black until there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Display {
    /// Red, green and blue of each colour.
    #[serde(with = "serde_bytes")]
    pub palette: [u8; PALETTE.size()],
    /// Indices into the palette, row by row from the top left.
    #[serde(with = "serde_bytes")]
    pub pixels: [u8; FRAMEBUFFER.size()],
}

impl Default for Display {
    fn default() -> Self {
        Self { palette: [0; PALETTE.size()], pixels: [0; FRAMEBUFFER.size()] }
    }
}

impl Display {
    pub(crate) fn take(&mut self, ram: &Ram) {
        self.palette.copy_from_slice(&ram[PALETTE.start as usize..PALETTE.end as usize]);
        self.pixels.copy_from_slice(&ram[FRAMEBUFFER.start as usize..]);
    }

    /// Each pixel's red, green, blue and alpha, row by row from the top left.
    pub fn rgba(&self) -> impl Iterator<Item = [u8; 4]> {
        let (colors, _) = self.palette.as_chunks::<3>();
        self.pixels.iter().map(|&index| {
            let [red, green, blue] = colors[usize::from(index)];
            [red, green, blue, u8::MAX]
        })
    }
}
