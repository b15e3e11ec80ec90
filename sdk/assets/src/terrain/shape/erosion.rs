//! Weather: streams cut gullies, and steep rock crumbles into scree.

use crate::terrain::grid::{Grid, NEIGHBORS, UNITS_PER_CELL};
use crate::terrain::math::mix;
use crate::terrain::noise::Noise;
use crate::terrain::values::{Share, Within};
use serde::Deserialize;
use std::f32::consts::SQRT_2;

/// Erosion by streams. Each cell drains to one neighbour, and sinks towards it at a rate that
/// grows with the square root of the area that drains through it (the stream power law).
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Erode {
    rounds: Within<1, 50>,
    strength: Share,
}

/// Rock slides down wherever it is steeper than `slope`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crumble {
    rounds: Within<1, 50>,
    slope: Within<0, 100>,
}

/// The distance to each of `NEIGHBORS`.
const DISTANCES: [f32; 2] = [1.0, SQRT_2];

impl Erode {
    pub fn apply(&self, floor: &mut Grid<f32>, noise: Noise) {
        for round in 0..*self.rounds as usize {
            let outlets = outlets(floor, noise.branch(round));
            let mut areas = vec![1.0_f32; outlets.len()];
            let order = downstream_order(&outlets);
            for &(cell, outlet) in &order {
                areas[outlet] += areas[cell];
            }
            for &(cell, outlet) in order.iter().rev() {
                let rate = *self.strength * 0.1 * areas[cell].sqrt();
                floor.0[cell] = mix(floor.0[cell], floor.0[outlet], rate / (1.0 + rate));
            }
        }
    }
}

/// The neighbour that each cell drains to, unless it is a pit. A little chance in the choice keeps
/// streams from running straight along the grid.
fn outlets(floor: &Grid<f32>, noise: Noise) -> Vec<Option<usize>> {
    let outlet = |x, y| {
        let diagonal = SQRT_2 + 0.55 * noise.white(x, y);
        let height = floor[(x, y)];
        let mut steepest = 0.0;
        let mut outlet = None;
        for (dx, dy) in NEIGHBORS {
            let neighbor = floor.place((x + dx, y + dy));
            let fall = (height - floor.0[neighbor]) / if dx * dy == 0 { 1.0 } else { diagonal };
            if fall > steepest {
                steepest = fall;
                outlet = Some(neighbor);
            }
        }
        outlet
    };
    Grid::from_fn(floor.side(), outlet).0
}

/// Each cell with its outlet, after all the cells that drain into it.
fn downstream_order(outlets: &[Option<usize>]) -> Vec<(usize, usize)> {
    let mut inlets = vec![0_u8; outlets.len()];
    for &outlet in outlets.iter().flatten() {
        inlets[outlet] += 1;
    }
    let mut ready: Vec<_> = (0..outlets.len()).filter(|&cell| inlets[cell] == 0).collect();
    let mut order = Vec::with_capacity(outlets.len());
    while let Some(cell) = ready.pop() {
        let Some(outlet) = outlets[cell] else { continue };
        order.push((cell, outlet));
        inlets[outlet] -= 1;
        if inlets[outlet] == 0 {
            ready.push(outlet);
        }
    }
    order
}

impl Crumble {
    pub fn apply(&self, floor: &mut Grid<f32>) {
        for _ in 0..*self.rounds as usize {
            let before = floor.clone();
            for (x, y) in before.cells() {
                // Half of the neighbours, so that each pair of cells meets once.
                for (way, &(dx, dy)) in NEIGHBORS[..4].iter().enumerate() {
                    let stable = *self.slope * UNITS_PER_CELL * DISTANCES[way % 2];
                    let fall = before[(x, y)] - before[(x + dx, y + dy)];
                    let slide = 0.1 * (fall - fall.clamp(-stable, stable));
                    floor[(x, y)] -= slide;
                    floor[(x + dx, y + dy)] += slide;
                }
            }
        }
    }
}
