//! Projecting the points where one line crosses the terrain.

use super::narrow::{Place, exact, scale};
use super::slices::Slice;
use super::tables::{ByDepth, DEPTHS};
use crate::world::{CELLS, Map, SIZE, cell_index};

/// Nearer terrain is projected as if it were this deep, which keeps the products in 32 bits.
const NEAREST: i32 = 48;
/// Heights read in the search for one crossing.
const TRIES: usize = 3;
/// Further than any screen reaches.
const OFF_SCREEN: i32 = 1 << 15;

/// A point where a line crosses a surface at a slice.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub place: Place,
    /// Half a pixel above its true row, so that the whole part counts the pixel centres under it.
    pub row: i32,
    /// Its depth code.
    pub depth: u8,
}

impl Vertex {
    /// So far down that a span from here keeps to the place at its other end.
    pub const NONE: Self = Self { place: Place { x: 0, y: 0 }, row: -1 << 24, depth: 0 };
}

/// What projects one line's vertices.
#[derive(Clone, Copy)]
pub struct Lens {
    /// How far the line lies to the side of the camera's heading, in 1/512 of the depth.
    pub sideways: Place,
    /// The sine of the pitch, in 1/256.
    pub sin: i32,
    /// What height adds to a slice's `rise`.
    pub rise_by_height: i32,
    /// The row that is level with the line of sight.
    pub centre: i32,
    /// By how much a guess of the lift may miss: what moves the crossing by a cell and a half.
    pub leeway: i32,
    /// [`BY_DEPTH`](super::tables::BY_DEPTH), to be kept in a register.
    pub by_depth: &'static [ByDepth; DEPTHS],
}

impl Lens {
    /// How much nearer than height 0 a height is.
    #[inline(always)]
    pub fn lift(&self, height: i32) -> i32 {
        scale(height, self.sin, 11)
    }

    /// Where the line crosses a slice, if the surface there has this lift.
    #[inline(always)]
    pub fn crossing(&self, slice: &Slice, lift: i32) -> Place {
        slice.place.load().plus(self.sideways.scaled(i32::from(slice.depth) - lift, 7))
    }

    /// Searches for the crossing when `guess` led to a height far from it, as it does at a cliff.
    /// Gives a place, the lift that it was found with, and its height.
    #[cold]
    #[inline(never)]
    pub fn settle(
        &self,
        slice: &Slice,
        heights: &Map,
        guess: i32,
        mut to: i32,
    ) -> (Place, i32, i32) {
        let per_lift = self.by_depth[self.sin.unsigned_abs() as usize * 64].reciprocal;
        let mut from = scale(guess * self.sin.signum(), per_lift.into(), 4).clamp(0, 0xFFFF);
        let (is_rising, mut tried) = (to > from, to);
        for _ in 0..TRIES {
            let lift = self.lift(tried);
            let place = self.crossing(slice, lift);
            let found = blend(heights, place);
            if (self.lift(found) - lift).abs() <= self.leeway {
                return (place, lift, found);
            }
            if (found > tried) != is_rising {
                to = tried;
            } else {
                (from, to) = (tried, if tried == to { found } else { to });
            }
            tried = (from + to) >> 1;
        }
        // The line meets the face of the cliff.
        let lift = self.lift(tried);
        (self.crossing(slice, lift), lift, tried)
    }

    /// The vertex at a height, and its lift, that was read at `place`, which was found with the lift `guess`.
    #[inline(always)]
    pub fn vertex(
        &self,
        slice: &Slice,
        place: Place,
        guess: i32,
        (height, lift): (i32, i32),
    ) -> Vertex {
        let place = place.plus(self.sideways.scaled(guess - lift, 7));
        let depth = exact(i32::from(slice.depth) - lift);
        let rise = slice.rise + scale(height, self.rise_by_height, 16);
        if let Some(entry) = self.by_depth.get(depth as usize).filter(|_| depth >= NEAREST) {
            let row = self.centre + scale(rise, entry.reciprocal.into(), 9);
            return Vertex { place, row, depth: entry.code };
        }
        core::hint::cold_path();
        let row = match depth {
            1.. => self.centre + rise * const { (1 << 12) / NEAREST },
            // Behind the eye there is only what is overhead when looking down, or underfoot.
            _ => OFF_SCREEN * self.sin.signum(),
        };
        Vertex { place, row, depth: self.by_depth[0].code }
    }
}

/// A map's value at a place, in 1/256, blended between the four cells around it.
#[inline(always)]
pub fn blend(map: &Map, place: Place) -> i32 {
    let cell = place.cell();
    let read = |cell: usize| exact(map[cell].into());
    let [a, b, c, d] = if exact(cell as i32 & 0xFF).max(exact(cell as i32 >> 8)) != 0xFF {
        // SAFETY: the cell is in neither the last column nor the last row.
        unsafe { core::hint::assert_unchecked(cell < CELLS - SIZE - 1) };
        [read(cell), read(cell + 1), read(cell + SIZE), read(cell + SIZE + 1)]
    } else {
        core::hint::cold_path();
        let read = |east, south| read(cell_index((place.x >> 8) + east, (place.y >> 8) + south));
        [read(0, 0), read(1, 0), read(0, 1), read(1, 1)]
    };
    let share = place.map(|part| part & 0xFF);
    let (north, south) = ((a << 8) + (b - a) * share.x, (c << 8) + (d - c) * share.x);
    north + scale(south - north, share.y, 8)
}
