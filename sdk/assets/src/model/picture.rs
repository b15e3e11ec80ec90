//! Pictures in true colour, before they meet the palette.

use super::sheet::Layout;
use crate::hex::Hex;

/// The most pixels in a picture: as many as ROM has bytes.
pub const MAX_PIXELS: usize = axel8_sdk::spec::memory::ROM.size();

/// A decoded picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// Rows.
    pub height: usize,
    /// Red, green, blue and alpha of each pixel, row by row.
    pub pixels: Vec<[u8; 4]>,
    /// How an indexed file stored them.
    pub indexed: Option<Indexed>,
}

/// The form of a picture that has a palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexed {
    /// Red, green and blue of each entry, in the file's order.
    pub palette: Vec<[u8; 3]>,
    /// The entry of each pixel, row by row.
    pub entries: Vec<u8>,
}

/// How a picture's colours become the machine's, which has no partial transparency and few colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Coloring {
    /// A colour that stands for holes.
    pub key: Option<Hex>,
    /// The least alpha that is drawn. With none, a partly transparent pixel is refused.
    pub alpha: Option<u8>,
    /// How many colours it may add to the palette. With none, its colours must all fit.
    pub reduce: Option<u16>,
}

impl Picture {
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Clears the margins and the spacing, whose colours are no part of the art.
    pub(crate) fn keep_only(&mut self, layout: Layout) {
        let mut kept = vec![[0; 4]; self.pixels.len()];
        for row in layout.sprites(self.size()).flatten() {
            kept[row.clone()].copy_from_slice(&self.pixels[row]);
        }
        self.pixels = kept;
    }

    /// Makes each pixel solid or a hole.
    pub(crate) fn settle_holes(&mut self, coloring: Coloring) -> Result<(), String> {
        for (index, [color @ .., alpha]) in self.pixels.iter_mut().enumerate() {
            let is_solid = match (coloring.alpha, *alpha) {
                _ if coloring.key == Some(Hex(*color)) => false,
                (Some(least), alpha) => alpha >= least.max(1),
                (None, 0 | u8::MAX) => *alpha != 0,
                (None, _) => {
                    return Err(format!(
                        "pixel {}, {} is partly transparent, which the machine cannot show: add \
                         `alpha: 128` to draw the pixels that are at least half solid",
                        index % self.width,
                        index / self.width,
                    ));
                }
            };
            *alpha = if is_solid { u8::MAX } else { 0 };
        }
        Ok(())
    }
}

/// A pixel's colour, unless it is more than half transparent.
pub fn opaque([red, green, blue, alpha]: [u8; 4]) -> Option<Hex> {
    (alpha >= 128).then_some(Hex([red, green, blue]))
}
