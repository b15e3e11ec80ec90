//! Pictures in true colour, before they meet the palette.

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

/// A pixel's colour, unless it is more than half transparent.
pub fn opaque([red, green, blue, alpha]: [u8; 4]) -> Option<Hex> {
    (alpha >= 128).then_some(Hex([red, green, blue]))
}
