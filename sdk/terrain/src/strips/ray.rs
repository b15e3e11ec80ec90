//! Skipping the slices that lie wholly under one ray. It costs a fifth of projecting them.

use super::place::Place;
use super::slices::Slice;
use super::view::{INVERSE_FOCAL, View};
use crate::depth::RECIPROCALS;
use crate::narrow::{exact, scale};
use crate::units::*;
use crate::world::SIZE;

/// Rays that go less far than this along the ground, for each cell of depth, are too steep.
const STEEPEST: i32 = 1 << (SINE - 2);
/// How near to the ground a ray may pass before it counts as touching, to allow for rounding.
const MARGIN: i32 = 1 << (HEIGHT - 3);
/// The fractional bits of a ray's heading and climb, which are for each cell along the ground.
const HEADING: u32 = 12;

/// A world's ceilings, and how to find a place in them.
pub struct Ceilings {
    heights: &'static [u8],
    /// The eye's place, in the world and not in its page.
    eye: Place,
    /// A square of the ceilings is `1 << coarseness` cells wide.
    coarseness: u32,
    /// The ceilings are `256 << widening` squares wide.
    widening: u32,
}

impl Ceilings {
    pub fn new(world: &crate::World, eye: Place) -> Self {
        let (heights, side_shift) = world.ceilings();
        let widening = side_shift - SIZE.ilog2();
        Self { heights, eye, coarseness: u32::from(world.scale) - widening, widening }
    }

    /// A place or a way, with `x` in 1/256 square and `y` such that a square is a row's bytes.
    #[inline(always)]
    fn to_squares(&self, place: Place) -> Place {
        Place { x: place.x >> self.coarseness, y: (place.y << self.widening) >> self.coarseness }
    }
}

/// Follows the ray through `row`, which counts from the line of sight. Gives how many slices it
/// clears, and its height at the last of them if it then meets the ground.
#[inline(never)]
pub fn follow<const IS_PAGED: bool>(
    view: &View,
    sideways: Place,
    row: i32,
    slices: &[Slice],
) -> (usize, Option<i32>) {
    let [along, up] = view.direction(scale(row, view.inverse_focal, INVERSE_FOCAL - SINE));
    let entry = RECIPROCALS.get(along as usize >> (SINE - HEADING));
    let Some(entry) = entry.filter(|_| along >= STEEPEST) else { return (0, None) };
    let per_along = i32::from(*entry);
    let aside = sideways.scaled(per_along, SIDEWAYS + RECIPROCAL - 2 * HEADING);
    let mut heading = view.forward.map(|part| part >> (SINE - HEADING)).plus(aside);
    let climb = scale(up, per_along, SINE + RECIPROCAL - 2 * HEADING);
    let travel =
        |heading: Place, distance: u16| heading.scaled(distance.into(), HEADING + DISTANCE - PLACE);
    let ascent =
        |distance: u16| scale(climb, distance.into(), HEADING + DISTANCE - HEIGHT_IN_CELLS);

    let ceilings = &view.ceilings;
    let mut start = view.place;
    let mut column_mask = 0xFF;
    let mut row_mask = 0xFF00;
    if IS_PAGED {
        heading = ceilings.to_squares(heading);
        start = ceilings.to_squares(ceilings.eye);
        column_mask = 0x1FF;
        row_mask = 0x3FE00;
    }
    let Some(heights) = ceilings.heights.get(..=row_mask | column_mask) else { return (0, None) };
    let highest = if climb < 0 { i32::MAX } else { i32::from(view.world.peak()) << HEIGHT };
    let mut cleared = 0;
    while let Some(slice) = slices.get(cleared) {
        let mut height = view.eye - MARGIN + ascent(slice.distance);
        if height > highest {
            break;
        }
        let mut place = start.plus(travel(heading, slice.distance));
        let step = travel(heading, slice.step);
        let step_up = ascent(slice.step);
        for index in cleared..cleared + usize::from(slice.run) {
            let square =
                place.y as usize & row_mask | exact(place.x >> PLACE) as usize & column_mask;
            if exact(height >> HEIGHT) < heights[square].into() {
                return (index, Some((height - step_up).clamp(0, u16::MAX.into())));
            }
            place = place.plus(step);
            height += step_up;
        }
        cleared += usize::from(slice.run);
    }
    (slices.len(), None)
}
