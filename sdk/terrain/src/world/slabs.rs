//! Reading the bottoms and tops of slabs.
//!
//! A cell has a slab if its top is above both its bottom and its floor. `encode::slabs` says what
//! the other cells hold.

use super::{Map, SIZE, cell_index};

/// How far to the side of the floor that a line can cross a slab, when looking down from nearby.
pub(crate) const SLAB_REACH: u8 = 12;
/// Shifts a coordinate in cells to one in tiles.
pub(crate) const TILE_SHIFT: u32 = 5;
/// Cells along a stored tile. The last row and column repeat its neighbours', for blending.
pub(super) const TILE_SIDE: usize = (1 << TILE_SHIFT) + 1;

/// The bottom and the top of each of its cells, row by row.
type Tile = [[u8; 2]; TILE_SIDE * TILE_SIDE];

/// A bottom and a top for every cell.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SlabHeights {
    /// A map of each.
    Whole(&'static [Map; 2]),
    /// Only the tiles that are near a slab.
    Tiled {
        /// Each tile's number, row by row. A number with no tile means that all is 0 there.
        directory: &'static [[u8; 2]],
        tiles: &'static [Tile],
        /// The logarithm of how many tiles make the world's side.
        side_shift: u32,
    },
}

impl SlabHeights {
    /// The bytes that a directory and so many tiles take.
    pub(super) fn tiled_length(scale: u8, tiles: usize) -> usize {
        if scale == 0 { 0 } else { (2 << (2 * side_shift(scale))) + tiles * size_of::<Tile>() }
    }

    pub(super) fn tiled(bytes: &'static [u8], scale: u8) -> Self {
        let side_shift = side_shift(scale);
        let (directory, tiles) = bytes.as_chunks().0.split_at(1 << (2 * side_shift));
        Self::Tiled { directory, tiles: tiles.as_chunks().0, side_shift }
    }

    /// The bottom and the top in a cell, and in those to its east, south and south-east.
    #[inline(always)]
    pub fn corners(&self, x: i32, y: i32) -> [[u8; 2]; 4] {
        match *self {
            Self::Whole(maps) => [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| {
                let cell = cell_index(x + east, y + south);
                [maps[0][cell], maps[1][cell]]
            }),
            Self::Tiled { directory, tiles, side_shift } => {
                let number = u16::from_le_bytes(directory[entry(x, y, side_shift)]);
                let Some(tile) = tiles.get(usize::from(number)) else { return [[0; 2]; 4] };
                let within = |cells: i32| cells as usize % (1 << TILE_SHIFT);
                let cell = within(y) * TILE_SIDE + within(x);
                [tile[cell], tile[cell + 1], tile[cell + TILE_SIDE], tile[cell + TILE_SIDE + 1]]
            }
        }
    }

    /// For 8 x 8 tiles from the corner of a page, a bit for each that may hold anything: a byte a row.
    pub fn tiles_from(&self, x: i32, y: i32) -> [u8; 8] {
        let Self::Tiled { directory, tiles, side_shift } = *self else { return [u8::MAX; _] };
        let is_stored = |number: &[u8; 2]| usize::from(u16::from_le_bytes(*number)) < tiles.len();
        core::array::from_fn(|row| {
            let first = entry(x, y, side_shift) + (row << side_shift);
            let numbers = directory[first..][..8].iter();
            numbers.rfold(0, |bits, number| bits << 1 | u8::from(is_stored(number)))
        })
    }

    /// The bottom and the top in a cell.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> [u8; 2] {
        self.corners(x, y)[0]
    }
}

/// Where a cell's tile is listed in a directory.
#[inline(always)]
fn entry(x: i32, y: i32, side_shift: u32) -> usize {
    let last = (1 << side_shift) - 1;
    (((y >> TILE_SHIFT & last) << side_shift) | (x >> TILE_SHIFT & last)) as usize
}

fn side_shift(scale: u8) -> u32 {
    SIZE.ilog2() + u32::from(scale) - TILE_SHIFT
}
