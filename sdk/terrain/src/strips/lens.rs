//! Projecting the points where one line crosses the terrain.

use super::ground::{Ground, Reading};
use super::place::Place;
use super::slices::{Fan, Slice};
use super::view::{Line, View};
use crate::depth::{DEPTHS, FAR_SHIFT, RECIPROCALS};
use crate::narrow::{exact, scale};
use crate::units::*;

/// Nearer terrain is projected as if it were this deep, which keeps the products in 32 bits.
const NEAREST: i32 = (3 << DISTANCE) / 4;
/// Heights read in the search for one crossing.
const TRIES: usize = 3;
/// A row that is further than any screen reaches.
const OFF_SCREEN: i32 = 512 << ROW;
/// The fractional bits of [`Lens::rise_by_height`], which is a number of pixels.
pub const RISE_BY_HEIGHT: u32 = 7;
/// Turns a rise times one over a depth into rows.
const TO_ROWS: u32 = RISE + RECIPROCAL - DISTANCE - ROW;

/// A point where a line crosses a surface at a slice.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub place: Place,
    /// Half a pixel above its true row, so that the whole part counts the pixel centres under it.
    pub row: i32,
    /// Its depth, which is not negative.
    pub depth: u16,
}

impl Vertex {
    /// So far down that a span from here keeps to the place at its other end.
    pub const NONE: Self = Self { place: Place::ZERO, row: -1 << 24, depth: 0 };
}

/// What projects one line's vertices.
///
/// Under a tilted camera, higher ground is nearer by its *lift*. A line lies to the side of the
/// camera's heading in proportion to depth, so where it crosses a slice depends on the height there.
#[derive(Clone, Copy)]
pub struct Lens {
    /// How far the line lies to the side of the camera's heading, for each cell of depth.
    pub sideways: Place,
    /// The coarse sine of the pitch.
    pub sin: i32,
    /// What a cell of height adds to a slice's `rise`.
    pub rise_by_height: i32,
    /// The row that is level with the line of sight.
    pub centre: i32,
    /// By how much a guess of the lift may miss: what moves the crossing by a cell and a half.
    pub leeway: i32,
    /// [`RECIPROCALS`], to be kept in a register.
    pub reciprocals: &'static [u16; DEPTHS],
}

impl Lens {
    #[inline(always)]
    pub fn new(view: &View, line: &Line, fan: &Fan, centre: i32) -> Self {
        Self {
            sideways: line.sideways,
            sin: view.coarse_sin,
            rise_by_height: fan.rise_by_height,
            centre,
            leeway: line.leeway,
            reciprocals: &RECIPROCALS,
        }
    }

    /// Moves a slice, so that it projects all heights as if they were `raised` by so much.
    #[inline(always)]
    pub fn raise(&self, slice: &Slice, raised: i32) {
        self.shift(slice, raised, 1);
    }

    /// Takes that back exactly.
    #[inline(always)]
    pub fn lower(&self, slice: &Slice, raised: i32) {
        self.shift(slice, raised, -1);
    }

    #[inline(always)]
    fn shift(&self, slice: &Slice, raised: i32, sign: i32) {
        slice.depth.update(|depth| depth - sign * self.lift(raised));
        slice.rise.update(|rise| rise + sign * self.rise_of(raised));
    }

    /// What a height adds to a slice's `rise`.
    #[inline(always)]
    fn rise_of(&self, height: i32) -> i32 {
        scale(height, self.rise_by_height, HEIGHT_IN_CELLS + RISE_BY_HEIGHT - RISE)
    }

    /// How much nearer than height 0 a height is.
    #[inline(always)]
    pub fn lift(&self, height: i32) -> i32 {
        scale(height, self.sin, HEIGHT_IN_CELLS + COARSE_SINE - DISTANCE)
    }

    /// The way from the camera's heading to the line, at a depth.
    #[inline(always)]
    fn aside(&self, depth: i32) -> Place {
        self.sideways.scaled(depth, SIDEWAYS + DISTANCE - PLACE)
    }

    /// Where the line crosses a slice, if the surface there has this lift.
    #[inline(always)]
    pub fn crossing(&self, slice: &Slice, lift: i32) -> Place {
        slice.place.plus(self.aside(slice.depth.get() - lift))
    }

    /// The floor's vertex at a slice, and whether a slab may be near. It improves `guess` for the next.
    ///
    /// Unless the line `LEANS`, the crossing is a small part of a cell from where the guess put it.
    #[inline(always)]
    pub fn floor<const LEANS: bool>(
        &self,
        slice: &Slice,
        ground: impl Ground,
        guess: &mut i32,
    ) -> (Vertex, bool) {
        let mut place = self.crossing(slice, *guess);
        let Reading { mut height, mut may_be_near_slab } = ground.read(place);
        let mut lift = self.lift(height);
        if LEANS {
            if (*guess - lift).abs() > self.leeway {
                core::hint::cold_path();
                (place, *guess, height) = self.settle(slice, ground, *guess, height);
                lift = self.lift(height);
                may_be_near_slab = true;
            }
            place = self.corrected(place, *guess, lift);
        }
        // Meeting the last guess half way keeps it from swinging to and fro on steep ground.
        *guess = if LEANS { (*guess + lift) >> 1 } else { lift };
        (self.vertex(slice, place, height, lift), may_be_near_slab)
    }

    /// Searches for the crossing when `guess` led to a height far from it, as it does at a cliff.
    /// Gives a place, the lift that it was found with, and its height.
    #[inline(always)]
    fn settle(
        &self,
        slice: &Slice,
        ground: impl Ground,
        guess: i32,
        mut to: i32,
    ) -> (Place, i32, i32) {
        let per_lift = self.reciprocals
            [(self.sin.unsigned_abs() as usize) << (SINE - COARSE_SINE) & (DEPTHS - 1)];
        let to_height = DISTANCE + RECIPROCAL - SINE - HEIGHT_IN_CELLS;
        let guessed = scale(guess * self.sin.signum(), per_lift.into(), to_height);
        let mut from = guessed.clamp(0, u16::MAX.into());
        let is_rising = to > from;
        let mut tried = to;
        for _ in 0..TRIES {
            let lift = self.lift(tried);
            let place = self.crossing(slice, lift);
            let found = ground.read(place).height;
            if (self.lift(found) - lift).abs() <= self.leeway {
                return (place, lift, found);
            }
            if (found > tried) != is_rising {
                to = tried;
            } else {
                from = tried;
                to = if tried == to { found } else { to };
            }
            tried = (from + to) >> 1;
        }
        // The line meets the face of the cliff.
        let lift = self.lift(tried);
        (self.crossing(slice, lift), lift, tried)
    }

    /// Moves a crossing that came from `guess` to where the true `lift` puts it.
    #[inline(always)]
    pub fn corrected(&self, crossing: Place, guess: i32, lift: i32) -> Place {
        crossing.plus(self.aside(guess - lift))
    }

    /// The vertex at a place, and at a height with this lift.
    #[inline(always)]
    pub fn vertex(&self, slice: &Slice, place: Place, height: i32, lift: i32) -> Vertex {
        let mut depth = exact(slice.depth.get() - lift);
        let rise = slice.rise.get() + self.rise_of(height);
        let near = self.reciprocals[NEAREST as usize..].get(exact(depth - NEAREST) as usize);
        let row = match near {
            Some(&per_depth) => self.centre + scale(rise, per_depth.into(), TO_ROWS),
            None => {
                core::hint::cold_path();
                let row = self.row_beyond_table(rise, depth);
                depth = depth.clamp(0, u16::MAX.into());
                row
            }
        };
        Vertex { place, row, depth: depth as u16 }
    }

    #[inline(always)]
    fn row_beyond_table(&self, rise: i32, depth: i32) -> i32 {
        match depth {
            NEAREST.. => {
                let per_depth = self.reciprocals[(depth as usize >> FAR_SHIFT).min(DEPTHS - 1)];
                self.centre + scale(rise, per_depth.into(), TO_ROWS + FAR_SHIFT)
            }
            1.. => self.centre + rise * const { (1 << (DISTANCE + ROW)) / NEAREST },
            // Behind the eye there is only what is overhead when looking down, or underfoot.
            _ => OFF_SCREEN * self.sin.signum(),
        }
    }
}
