//! Cutting the ground into slices: upright planes, square to the way that the camera faces.

use super::lens::RISE_BY_HEIGHT;
use super::place::Place;
use super::spans::Look;
use super::view::View;
use crate::narrow::scale;
use crate::units::*;
use crate::world::Surface;
use core::cell::Cell;
use core::mem::MaybeUninit;
use core::ops::Range;

/// The least space between slices: half a cell.
const FINEST: i32 = 1 << (DISTANCE - 1);
/// Slices are spaced as if they were this much further off, as the map has no finer detail.
const SETBACK: i32 = 20 << DISTANCE;
/// From here on colours are blurred. Nearer would smear them, and further would let them shimmer.
const BLURRED_FROM: i32 = 96 << DISTANCE;
/// From here on they are blurred twice as much, in a world that has such colours.
const FARTHEST_FROM: i32 = 280 << DISTANCE;
/// The fractional bits of a fineness.
pub const FINENESS: u32 = 4;

/// Room for the slices on both sides of the eye. Clearing it would cost 4,000 cycles a picture.
pub type Room = [MaybeUninit<Slice>; 128];

/// What all lines share at one slice.
#[derive(Debug)]
pub struct Slice {
    /// Where the camera's heading crosses it.
    pub place: Place,
    /// The depth of height 0 there.
    pub depth: Cell<i32>,
    /// How far height 0 lies above the line of sight, scaled for projecting.
    pub rise: Cell<i32>,
    /// Its distance along the ground, before it slides.
    pub distance: u16,
    /// The distance to the next slice.
    pub step: u16,
    /// How many slices, from this one on, are `step` apart.
    pub run: u8,
    /// Its floor's surface and fog.
    pub look: Look,
    /// What edits add to the floor where the line being traced crosses it. `depth` and `rise` allow for it.
    raised: Cell<i16>,
    /// The rows that its span last filled, in its fan's order.
    pub rows: Cell<[u8; 2]>,
}

impl Slice {
    /// A height of 16 bits must lose one to make room for a sign.
    const RAISED_SHIFT: u32 = 1;

    #[inline(always)]
    pub fn raised(&self) -> i32 {
        i32::from(self.raised.get()) << Self::RAISED_SHIFT
    }

    #[inline(always)]
    pub fn set_raised(&self, height: i32) {
        self.raised.set((height >> Self::RAISED_SHIFT) as i16);
    }

    /// Whether edits have raised it too far for a ray to be followed over the stored ceilings.
    #[inline(always)]
    pub fn is_heap(&self) -> bool {
        self.raised.get() > 1 << (HEIGHT - Self::RAISED_SHIFT)
    }

    #[inline(always)]
    pub fn note_rows(&self, start: i32, end: i32) {
        self.rows.set([start as u8, end as u8]);
    }
}

/// The slices ahead of the eye, or those behind it, nearest first. Rows behind count from the top,
/// so that further terrain lies at greater rows there too.
#[derive(Debug)]
pub struct Fan<'a> {
    pub slices: &'a [Slice],
    /// What a cell of height adds to a slice's `rise`.
    pub rise_by_height: i32,
    pub is_behind: bool,
}

/// The fans ahead and behind, where `fineness` steps, or up to twice as many, make up a slice's distance.
pub fn cut<'a>(room: &'a mut Room, view: &View, travelled: i32, fineness: i32) -> [Fan<'a>; 2] {
    let behind = extent(view, -1);
    let ahead_count = if behind.is_empty() { room.len() } else { room.len() * 3 / 5 };
    let (ahead_room, behind_room) = room.split_at_mut(ahead_count);
    let ahead = Fan::cut(ahead_room, view, 1, extent(view, 1), travelled, fineness);
    let behind = Fan::cut(behind_room, view, -1, behind, travelled, fineness);
    [ahead, behind]
}

impl<'a> Fan<'a> {
    /// Cuts ahead if `side` is 1, and behind if it is -1.
    ///
    /// Steps are powers of two, on a grid that moves back as the camera moves on. So slices stay
    /// where they are in the world, and hills keep their shape as they come nearer.
    #[inline(never)]
    fn cut(
        room: &'a mut [MaybeUninit<Slice>],
        view: &View,
        side: i32,
        extent: Range<i32>,
        travelled: i32,
        fineness: i32,
    ) -> Self {
        let [sin, cos] = [view.sin, view.cos]
            .map(|part| scale(part, side * view.focal, SINE + ROW - RISE_BY_HEIGHT));
        let eye_depth = scale(view.eye, view.coarse_sin, HEIGHT_IN_CELLS + COARSE_SINE - DISTANCE);
        let eye_rise = scale(view.eye, cos, HEIGHT_IN_CELLS + RISE_BY_HEIGHT - RISE);
        let clearance = (view.eye - view.ground).max(0) >> (HEIGHT_IN_CELLS - DISTANCE);
        let range =
            |distance: i32| distance.max(clearance) + (distance.min(clearance) >> 1) + SETBACK;
        // Each doubling of the range takes about `fineness` slices, and they must fit their room.
        let doublings = (2 * range(extent.end) / range(extent.start)).max(2).ilog2() as i32;
        let fineness = fineness.min(((room.len() as i32 - 8) << FINENESS) * 7 / 8 / doublings);
        let share = (1 << (FIXED + FINENESS)) / fineness;
        let travelled = travelled.wrapping_mul(side) & 0x3FFF;

        let mut distance = extent.start;
        let mut count = 0;
        while !extent.is_empty() && count < room.len() {
            // The step that is wanted, in sixteenths, and the power of two under it.
            let wanted = scale(range(distance), share, FIXED - 4).max(FINEST << 4);
            let step = 1 << (wanted.ilog2() - 4);
            let on_grid = travelled + distance;
            let next = (distance + step - (on_grid & (step - 1))).min(view.fog.distance());
            // A slice that the next coarser grid lacks slides into its neighbour over the last eighth
            // of its life, so that it does not pop.
            let is_extra = on_grid & (2 * step - 1) == step && count > 0;
            let slide = if is_extra { ((wanted >> 2) - 7 * step).max(0) } else { 0 };
            let along = side * (distance + slide).min(next);
            let (surface, band) = appearance(view, along.abs(), clearance);
            room[count].write(Slice {
                place: view.place.plus(view.forward.scaled(along, SINE + DISTANCE - PLACE)),
                depth: Cell::new(scale(along, view.cos, SINE) + eye_depth),
                rise: Cell::new(scale(along, sin, DISTANCE + RISE_BY_HEIGHT - RISE) - eye_rise),
                raised: Cell::new(0),
                rows: Cell::new([0; 2]),
                distance: distance as u16,
                step: (next - distance) as u16,
                run: 1,
                look: Look::new(surface, band),
            });
            count += 1;
            if distance >= extent.end {
                break;
            }
            distance = next;
        }
        // SAFETY: the loop has written each slice before `count`.
        let slices = unsafe { room[..count].assume_init_mut() };
        count_runs(slices);
        Self { slices, rise_by_height: cos, is_behind: side < 0 }
    }
}

fn count_runs(slices: &mut [Slice]) {
    let mut step = 0;
    let mut run = 0;
    for slice in slices.iter_mut().rev() {
        run = if slice.step == step { run + 1 } else { 1 };
        step = slice.step;
        slice.run = run;
    }
}

/// The surface and the band of fog of the floor at a distance, from this far above it.
#[inline(always)]
fn appearance(view: &View, distance: i32, clearance: i32) -> (Surface, usize) {
    if !view.fog.is_on() {
        return (Surface::Floor, 0);
    }
    let surface = match distance.max(clearance >> 1) {
        ..=BLURRED_FROM => Surface::Floor,
        FARTHEST_FROM.. => Surface::FarthestFloor,
        _ => Surface::BlurredFloor,
    };
    (surface, view.fog.band(distance))
}

/// The distances between which terrain on one side of the eye can be on the screen.
fn extent(view: &View, side: i32) -> Range<i32> {
    let towards_horizon = view.widest * if view.sin < 0 { -side } else { side };
    let [along, up] = view.direction(towards_horizon);
    if along * side <= 0 {
        return 0..0;
    }
    let start = if view.direction(-towards_horizon)[0] * side > 0 && side > 0 { FINEST } else { 0 };
    let level =
        |height: u8| ((i32::from(height) << HEIGHT) - view.eye) >> (HEIGHT_IN_CELLS - DISTANCE);
    let room = if view.sin < 0 { level(view.highest) } else { -level(view.lowest) };
    // The highest ray of a camera that looks down meets even the lowest ground, and likewise up.
    let is_bounded = up * view.sin < 0;
    let reach =
        if is_bounded { room.max(0) * along.abs() / up.abs() + (1 << DISTANCE) } else { i32::MAX };
    start..reach.min(view.fog.distance())
}
