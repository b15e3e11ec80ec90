//! Which sides of a triangle can be seen. The machine draws only the anticlockwise one, and editors
//! show both.

use super::{Triangle, Welded, edges};
use std::collections::HashMap;

/// A closed surface, turned outwards. An open one, with a second triangle behind each.
pub fn outward(triangles: &[Triangle]) -> Vec<Triangle> {
    let welded = Welded::new(triangles);
    let mut leaders: Vec<_> = (0..welded.places.len()).collect();
    // A closed surface runs along each edge as often one way as the other.
    let mut balances = HashMap::new();
    for (from, to) in welded.triangles.iter().flat_map(|corners| edges(corners)) {
        *balances.entry((from.min(to), from.max(to))).or_insert(0) += to.cmp(&from) as i32;
        let joined = leader(&mut leaders, from);
        leaders[joined] = leader(&mut leaders, to);
    }
    let mut is_open = vec![false; leaders.len()];
    for (&(corner, _), &balance) in &balances {
        is_open[leader(&mut leaders, corner)] |= balance != 0;
    }
    let surfaces: Vec<_> =
        welded.triangles.iter().map(|corners| leader(&mut leaders, corners[0])).collect();
    let mut volumes = vec![0.0; leaders.len()];
    for (triangle, &surface) in triangles.iter().zip(&surfaces) {
        volumes[surface] += triangle.corners[0].dot(triangle.normal());
    }

    let mut sides = Vec::new();
    for (&triangle, &surface) in triangles.iter().zip(&surfaces) {
        let [a, b, c] = triangle.corners;
        if is_open[surface] || volumes[surface] >= 0.0 {
            sides.push(triangle);
        }
        if is_open[surface] || volumes[surface] < 0.0 {
            sides.push(Triangle { corners: [a, c, b], ..triangle });
        }
    }
    sides
}

/// The corner that stands for all those that join `corner`.
fn leader(leaders: &mut [usize], mut corner: usize) -> usize {
    while leaders[corner] != corner {
        leaders[corner] = leaders[leaders[corner]];
        corner = leaders[corner];
    }
    corner
}
