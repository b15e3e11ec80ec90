//! An exact ray caster: one ray a pixel, in floating point, through cells that are boxes.

use super::{Cell, Terrain, View};
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};

/// A camera in cells, height units and degrees.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "they are the parts of `Camera`")]
pub struct Pose {
    pub x: f64,
    pub y: f64,
    pub height: f64,
    pub yaw: f64,
    pub pitch: f64,
    pub roll: f64,
}

/// Turns the pair `(a, b)` by an angle.
fn turn(a: f64, b: f64, degrees: f64) -> (f64, f64) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (a * cos - b * sin, a * sin + b * cos)
}

impl Pose {
    /// The six parts as `Camera` stores them, with commas between.
    pub fn to_bits(&self) -> String {
        let places = [self.x, self.y, self.height].map(|place| place * 65536.0);
        let angles = [self.yaw, self.pitch, self.roll].map(|angle| angle * 65536.0 / 360.0);
        [places, angles]
            .concat()
            .iter()
            .map(|part| (part.round() as i32).to_string())
            .collect::<Vec<_>>()
            .join(",")
    }

    /// The ray through a pixel's centre, as east, south and height units for each cell of depth.
    pub fn ray(&self, pixel: usize) -> [f64; 3] {
        let half_width = SCREEN_WIDTH as f64 / 2.0;
        let focal = half_width / 30f64.to_radians().tan();
        let right = ((pixel % SCREEN_WIDTH) as f64 + 0.5 - half_width) / focal;
        let up = (SCREEN_HEIGHT as f64 / 2.0 - 0.5 - (pixel / SCREEN_WIDTH) as f64) / focal;
        let (right, up) = turn(right, up, -self.roll);
        let (ahead, up) = turn(1.0, up, -self.pitch);
        let (east, south) = turn(right, -ahead, self.yaw);
        [east, south, 2.0 * up]
    }
}

impl Terrain {
    /// What each pixel shows.
    pub fn cast(&self, pose: &Pose) -> View {
        let pixels = 0..SCREEN_WIDTH * SCREEN_HEIGHT;
        pixels.map(|pixel| self.hit(pose, pixel).map(|(cell, _)| cell)).collect()
    }

    /// The first cell that a pixel's ray meets before the fog ends the view, and its depth.
    pub fn hit(&self, pose: &Pose, pixel: usize) -> Option<(Cell, f64)> {
        let [east, south, climb] = pose.ray(pixel);
        let ahead = -turn(east, south, -pose.yaw).1;
        let farthest = (self.distance / ahead.abs()).min(2000.0);
        let (from, along) = ([pose.x, pose.y], [east, south]);
        let mut cell = from.map(|place| place.floor() as i32);
        let mut entry = 0.0;
        while entry < farthest {
            let exits = [0, 1].map(|axis| {
                let side = cell[axis] + i32::from(along[axis] >= 0.0);
                (f64::from(side) - from[axis]).abs() / along[axis].abs().max(1e-12)
            });
            let axis = usize::from(exits[1] < exits[0]);
            let exit = exits[axis].min(farthest);
            let [first, last] = [entry, exit].map(|depth| pose.height + climb * depth);
            let index = self.index(cell[0], cell[1]);
            let floor = (f64::MIN, f64::from(self.heights[index]));
            let slab = self.slabs[index].map(|(bottom, top)| (bottom.into(), top.into()));
            let meets =
                |&(bottom, top): &(f64, f64)| first.min(last) <= top && first.max(last) >= bottom;
            if let Some((bottom, top)) = slab.into_iter().chain([floor]).find(meets) {
                let within =
                    if climb == 0.0 { 0.0 } else { (first.clamp(bottom, top) - first) / climb };
                return Some((cell.map(|place| place as u8), entry + within));
            }
            cell[axis] += if along[axis] >= 0.0 { 1 } else { -1 };
            entry = exit;
        }
        None
    }
}
