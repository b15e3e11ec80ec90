//! Storing slabs so that a renderer can blend between cells, and find them cheaply.
//!
//! Each slab spreads its colours and heights to the empty cells around it:
//!
//! - Within two cells, a wall continues the slab inside its rock, which leaves no crack. An open cell
//!   has the top and the bottom swapped, so that the blended thickness is 0 at the slab's edge.
//! - Within [`REACH`], top and bottom are both the slab's middle: a hint of where to look for it.
//! - Further off, everything is 0.

use super::{CELLS, SIZE, Slab, cell_index};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// How far to the side of the floor that a line can cross a slab, when looking down from nearby.
const REACH: u8 = 12;
const NEIGHBOURS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// The four maps, one after the other.
pub(super) fn encode(slabs: &[Option<Slab>], floors: &[u8]) -> Vec<u8> {
    let fields = |(nearest, &floor): (Option<(Slab, u8)>, &u8)| {
        let Some((Slab { bottom, top, bottom_color, top_color }, away)) = nearest else {
            return [0; 4];
        };
        let middle = bottom.midpoint(top).max(1);
        let (bottom, top) = match away {
            0 => (bottom, top),
            1..=2 if floor > bottom => (bottom, top.min(floor)),
            1..=2 => (top.max(2), bottom.max(1)),
            _ => (middle, middle),
        };
        [bottom, top, bottom_color, top_color]
    };
    let cells: Vec<_> = nearest_slabs(slabs).into_iter().zip(floors).map(fields).collect();
    (0..4).flat_map(|field| cells.iter().map(move |cell| cell[field])).collect()
}

/// For each cell, the nearest slab within reach, and how many cells away it is.
fn nearest_slabs(slabs: &[Option<Slab>]) -> Vec<Option<(Slab, u8)>> {
    let mut nearest: Vec<_> = slabs.iter().map(|slab| slab.map(|slab| (slab, 0))).collect();
    let mut queue: VecDeque<_> = (0..CELLS).filter(|&cell| slabs[cell].is_some()).collect();
    while let Some(cell) = queue.pop_front() {
        let Some((slab, away @ ..REACH)) = nearest[cell] else { continue };
        for (east, south) in NEIGHBOURS {
            let next = cell_index((cell % SIZE) as i32 + east, (cell / SIZE) as i32 + south);
            if nearest[next].is_none() {
                nearest[next] = Some((slab, away + 1));
                queue.push_back(next);
            }
        }
    }
    nearest
}
