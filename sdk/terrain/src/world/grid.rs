//! Maps of any size, stored as pages of 256 x 256 cells so that an index stays two bytes wide.
//!
//! A coarse grid has one value for each 2 x 2 or 4 x 4 cells. Its pages are woven together, 4 or 16
//! to a [`Map`], so that a page is still read with a cell's own index, less its lowest bits.

use super::{Map, SIZE, cell_index};

/// Shifts a coordinate in cells to one in pages.
pub(crate) const PAGE_SHIFT: u32 = SIZE.ilog2();

/// One byte for each cell of a world, or for each small square of cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub maps: &'static [Map],
    /// A value serves `1 << coarseness` cells each way.
    pub coarseness: u8,
}

impl Grid {
    /// The page with this number.
    #[inline(always)]
    pub fn page(&self, number: usize) -> Page {
        let (map, start) = locate(number, self.coarseness);
        let mask = 0xFF & (0xFF << self.coarseness);
        Page { values: &self.maps[map][start..], column_mask: mask, row_mask: mask << 8 }
    }

    /// The same page as a map, of which only the cells within [`cell_mask`](Self::cell_mask) are its own.
    /// That of a coarse grid runs on into the next map, so the grid must not be a world's last.
    #[inline(always)]
    pub fn window(&self, number: usize) -> &'static Map {
        let (map, start) = locate(number, self.coarseness);
        self.maps[map..].as_flattened()[start..].first_chunk().expect("another map follows")
    }

    /// The bits of a cell's index that choose its value.
    #[inline(always)]
    pub fn cell_mask(&self) -> u16 {
        u16::from_le_bytes([0xFF << self.coarseness; 2])
    }
}

/// The map that a page lies in, and where its first value is.
#[inline(always)]
pub(super) fn locate(page: usize, coarseness: u8) -> (usize, usize) {
    let within = (1 << coarseness) - 1;
    let start = cell_index(page as i32 & within, (page >> coarseness) as i32 & within);
    (page >> (2 * coarseness), start)
}

/// The number of the page that holds a cell, in a world of `1 << scale` pages each way.
#[inline(always)]
pub(crate) fn page_number(x: i32, y: i32, scale: u8) -> usize {
    let last = (1 << scale) - 1;
    (((y >> PAGE_SHIFT & last) << scale) | (x >> PAGE_SHIFT & last)) as usize
}

/// One page of a [`Grid`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Page {
    values: &'static [u8],
    column_mask: i32,
    row_mask: i32,
}

impl Page {
    /// The value at a place, in 1/256 cell. Coordinates wrap within the page.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> u8 {
        use crate::narrow::exact;
        let index = exact(y & self.row_mask | exact(x >> 8) & self.column_mask) as usize;
        // SAFETY: `values` runs from the page's start to the end of its map. The start has only
        // bits that the masks clear, so start and index together stay within 16 bits.
        unsafe { *self.values.get_unchecked(index) }
    }
}
