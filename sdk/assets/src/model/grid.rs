//! Rectangles of pixels or of tiles.

use axel8_sdk::spec::memory::ROM;

/// The most cells along a side.
pub const MAX_SIDE: usize = u16::MAX as usize;

/// A rectangle of cells, row by row, some of them empty.
pub struct Grid<Cell> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<Option<Cell>>,
}

pub fn fits(width: usize, height: usize) -> bool {
    width.max(height) <= MAX_SIDE && width * height <= ROM.size()
}

/// Whether a sprite or a map can have this size.
pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    if !fits(width, height) {
        Err(format!(
            "it reaches {width} x {height}: the limits are {MAX_SIDE} a side, and 4 MB in all"
        ))
    } else if width == 0 || height == 0 {
        Err("it is empty".into())
    } else {
        Ok(())
    }
}
