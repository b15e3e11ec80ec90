//! Skipping the slices that lie wholly under one ray. It costs a fifth of projecting them.

use super::narrow::{Place, exact, scale};
use super::slices::Slice;
use super::tables::BY_DEPTH;
use super::view::View;

/// Rays that go less far than this along the ground, for each cell of depth, are too steep.
const STEEPEST: i32 = 1 << 12;
/// How near to the ground a ray may pass before it counts as touching, to allow for rounding.
const MARGIN: i32 = 32;

/// Follows the ray through `row`, which counts from the line of sight. Gives how many slices it
/// clears, and its height at the last of them.
#[inline(never)]
pub fn follow(view: &View, sideways: Place, row: i32, slices: &[Slice]) -> (usize, i32) {
    let [along, up] = view.direction(scale(row, view.inverse_focal, 12));
    let Some(entry) = BY_DEPTH.get(along as usize >> 2).filter(|_| along >= STEEPEST) else {
        return (0, 0);
    };
    // Both for each cell along the ground, in 1/4,096.
    let heading =
        view.forward.map(|part| part >> 2).plus(sideways.scaled(entry.reciprocal.into(), 6));
    let climb = scale(up, entry.reciprocal.into(), 11);

    let ceilings = view.world.ceilings().0;
    let highest = if climb < 0 { i32::MAX } else { i32::from(view.world.peak()) << 8 };
    let mut cleared = 0;
    while let Some(slice) = slices.get(cleared) {
        let mut height = view.eye - MARGIN + scale(climb, slice.distance.into(), 9);
        if height > highest {
            break;
        }
        let mut place = view.place.plus(heading.scaled(slice.distance.into(), 10));
        let (step, step_up) =
            (heading.scaled(slice.step.into(), 10), scale(climb, slice.step.into(), 9));
        for index in cleared..cleared + usize::from(slice.run) {
            if exact(height >> 8) < ceilings[place.cell()].into() {
                return (index, (height - step_up).clamp(0, 0xFFFF));
            }
            (place, height) = (place.plus(step), height + step_up);
        }
        cleared += usize::from(slice.run);
    }
    (slices.len(), 0)
}
