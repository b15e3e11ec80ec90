//! Skipping the slices that lie wholly under one ray. It costs a fifth of projecting them.

use super::slices::Slice;
use super::tables::RECIPROCAL;
use super::trace::cell_at;
use super::view::View;

/// Rays that go less far than this along the ground, for each cell of depth, are too steep.
const STEEPEST: i32 = 1 << 12;
/// How near to the ground a ray may pass before it counts as touching, to allow for rounding.
const MARGIN: i32 = 32;

/// Follows the ray through `row`, which counts from the line of sight, over `first` and `rest`.
/// Gives how many slices it clears and its height at the next, or nothing if it clears them all.
#[inline(never)]
pub fn follow(
    view: &View,
    sideways: [i32; 2],
    row: i32,
    first: &Slice,
    rest: &[Slice],
) -> Option<(usize, i32)> {
    let [along, up] = view.direction((row * view.inverse_focal) >> 12);
    let Some(&depth_by_distance) =
        RECIPROCAL.get(along as usize >> 2).filter(|_| along >= STEEPEST)
    else {
        return Some((0, 0));
    };
    let by_distance = |by_depth: i32| (by_depth * i32::from(depth_by_distance)) >> 11;
    let heading = [0, 1].map(|axis| (view.forward[axis] >> 2) + by_distance(sideways[axis]));
    let climb = by_distance(up);
    let offset = |distance: u16| {
        let distance = i32::from(distance);
        (heading.map(|part| (part * distance) >> 10), (climb * distance) >> 9)
    };

    let (ceilings, peak) = (view.world.ceilings(), i32::from(view.world.peak()));
    let (mut slice, mut cleared) = (first, 0);
    loop {
        let ((place, height), (step, step_up)) = (offset(slice.distance), offset(slice.step));
        let mut place = [0, 1].map(|axis| view.place[axis] + place[axis]);
        let mut height = view.eye - MARGIN + height;
        if climb >= 0 && height >> 8 > peak {
            return None;
        }
        for index in 0..usize::from(slice.run) {
            if height >> 8 < ceilings[cell_at(place)].into() {
                return Some((cleared + index, (height - step_up).clamp(0, 0xFFFF)));
            }
            place = [place[0] + step[0], place[1] + step[1]];
            height += step_up;
        }
        cleared += usize::from(slice.run);
        slice = rest.get(cleared - 1)?;
    }
}
