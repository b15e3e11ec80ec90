//! Storing slabs so that a renderer can blend between cells, and find them cheaply.
//!
//! Each slab spreads its colours and heights to the empty cells around it:
//!
//! - Within two cells, a wall continues the slab inside its rock, which leaves no crack. An open cell
//!   has the top and the bottom swapped, so that the blended thickness is 0 at the slab's edge.
//! - Within [`SLAB_REACH`], top and bottom are both the slab's middle: a hint of where to look for it.
//! - Where the floor there is as high as the slab, the top has the floor's colour, so that the two join.
//! - Further off, the heights are 0. The colours are the floor's, as a wide strip can stray that far.

use super::square::Square;
use crate::Slab;
use crate::world::slabs::{SLAB_REACH, TILE_SHIFT, TILE_SIDE};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

const NEIGHBOURS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// The bottoms, tops, bottom colours and top colours.
pub fn spread(slabs: &[Option<Slab>], floors: &Square, floor_colors: &Square) -> [Square; 4] {
    let fields = |(cell, nearest): (usize, Option<(Slab, u8)>)| {
        let [floor, floor_color] = [floors, floor_colors].map(|map| map.values[cell]);
        let Some((Slab { bottom, top, bottom_color, top_color }, away)) = nearest else {
            return [0, 0, floor_color, floor_color];
        };
        let top_color = if away > 0 && floor > bottom { floor_color } else { top_color };
        let middle = bottom.midpoint(top).max(1);
        let (bottom, top) = match away {
            0 => (bottom, top),
            1..=2 if floor > bottom => (bottom, top.min(floor)),
            1..=2 => (top.max(2), bottom.max(1)),
            _ => (middle, middle),
        };
        [bottom, top, bottom_color, top_color]
    };
    let nearest = nearest_slabs(slabs, floors.side);
    let cells: Vec<_> = nearest.into_iter().enumerate().map(fields).collect();
    [0, 1, 2, 3].map(|field| Square::new(cells.iter().map(|cell| cell[field]).collect()))
}

/// The directory and the tiles of `SlabHeights::Tiled`, and how many tiles there are.
pub fn tiled(bottoms: &Square, tops: &Square) -> (Vec<u8>, u16) {
    let across = tops.side >> TILE_SHIFT;
    let mut directory = Vec::new();
    let mut tiles = Vec::new();
    let mut count = 0;
    for entry in 0..across * across {
        let [west, north] = [entry % across, entry / across].map(|tiles| tiles << TILE_SHIFT);
        let cells = (0..TILE_SIDE * TILE_SIDE)
            .map(|cell| (west + cell % TILE_SIDE, north + cell / TILE_SIDE));
        if cells.clone().all(|(x, y)| tops.at(x, y) == 0) {
            directory.extend(u16::MAX.to_le_bytes());
            continue;
        }
        directory.extend(u16::to_le_bytes(count));
        tiles.extend(cells.flat_map(|(x, y)| [bottoms.at(x, y), tops.at(x, y)]));
        count += 1;
    }
    ([directory, tiles].concat(), count)
}

/// For each cell, the nearest slab within reach, and how many cells away it is.
fn nearest_slabs(slabs: &[Option<Slab>], side: usize) -> Vec<Option<(Slab, u8)>> {
    let mut nearest: Vec<_> = slabs.iter().map(|slab| slab.map(|slab| (slab, 0))).collect();
    let mut queue: VecDeque<_> = (0..slabs.len()).filter(|&cell| slabs[cell].is_some()).collect();
    let step = |at: usize, by: isize| at.wrapping_add_signed(by) % side;
    while let Some(cell) = queue.pop_front() {
        let Some((slab, away @ ..SLAB_REACH)) = nearest[cell] else { continue };
        for (east, south) in NEIGHBOURS {
            let next = step(cell / side, south) * side + step(cell % side, east);
            if nearest[next].is_none() {
                nearest[next] = Some((slab, away + 1));
                queue.push_back(next);
            }
        }
    }
    nearest
}
