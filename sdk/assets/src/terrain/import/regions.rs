//! Connected parts of a map.

use std::collections::VecDeque;

/// Clears the marked places that join `start`, if it is marked, and visits each. `marks` has rows
/// of `width`.
pub fn take_region(marks: &mut [bool], width: usize, start: usize, mut visit: impl FnMut(usize)) {
    if !marks[start] {
        return;
    }
    marks[start] = false;
    let mut frontier = VecDeque::from([start]);
    while let Some(place) = frontier.pop_front() {
        visit(place);
        let x = place % width;
        let west = (x > 0).then(|| place - 1);
        let east = (x + 1 < width).then_some(place + 1);
        let north = place.checked_sub(width);
        let south = Some(place + width).filter(|&south| south < marks.len());
        for next in [west, east, north, south].into_iter().flatten() {
            if marks[next] {
                marks[next] = false;
                frontier.push_back(next);
            }
        }
    }
}
