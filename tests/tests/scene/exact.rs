//! What a pixel should show: its ray against the file's own faces, in floats.

use crate::shapes::{Face, Place, TURRET_PIVOT};
use crate::stage::{Placed, STAGE};
use axel8_tests::terrain::Pose as Eye;

fn minus(a: Place, b: Place) -> Place {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Place, b: Place) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Place, b: Place) -> Place {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// Turns a place so that axis `from` moves towards axis `to`.
fn turned(mut place: Place, from: usize, to: usize, degrees: f64) -> Place {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [place[from], place[to]] =
        [place[from] * cos - place[to] * sin, place[from] * sin + place[to] * cos];
    place
}

/// Where a corner of a model lies: cells east, cells south and height units.
pub fn in_world(placed: &Placed, object: &str, mut corner: Place) -> Place {
    let [right, forward, up] = [0, 1, 2];
    if object == "turret" {
        let offset = turned(minus(corner, TURRET_PIVOT), forward, right, placed.turret);
        corner = minus(offset, TURRET_PIVOT.map(|part| -part));
    }
    let [yaw, pitch, roll] = placed.angles;
    let [east, north, rise] =
        turned(turned(turned(corner, up, right, roll), up, forward, pitch), forward, right, yaw);
    [placed.place[0] + east, placed.place[1] - north, placed.place[2] + 2.0 * rise]
}

/// For each pixel, the paint of the nearest face and its depth. Nothing shows nearer than half a cell.
pub fn cast(eye: &Eye, models: &[Placed]) -> Vec<Option<(usize, f64)>> {
    let rays: Vec<_> = (0..160 * 120).map(|pixel| eye.ray(pixel)).collect();
    let mut hits: Vec<Option<(usize, f64)>> = vec![None; rays.len()];
    for placed in models {
        for Face { corners, paint, object } in &STAGE.models[placed.model] {
            let from_eye =
                |&corner| minus(in_world(placed, object, corner), [eye.x, eye.y, eye.height]);
            let corners: Vec<_> = corners.iter().map(from_eye).collect();
            let normal = cross(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
            let distance = dot(normal, corners[0]);
            // East, south and up are left-handed, so an outer side has a positive distance.
            if distance < 0.0 && *object != "sheet" {
                continue;
            }
            let wall = |at: usize| {
                cross(corners[at], corners[(at + 1) % corners.len()]).map(|part| part * distance)
            };
            let walls: Vec<_> = (0..corners.len()).map(wall).collect();
            for (hit, &ray) in hits.iter_mut().zip(&rays) {
                if walls.iter().all(|&wall| dot(wall, ray) >= 0.0) {
                    let depth = distance / dot(normal, ray);
                    if depth >= 0.5 && hit.is_none_or(|(_, nearest)| depth < nearest) {
                        *hit = Some((*paint, depth));
                    }
                }
            }
        }
    }
    hits
}

/// The pixels within `reach` of one, itself included.
pub fn near(pixel: usize, reach: usize) -> impl Iterator<Item = usize> {
    let around = move |at: usize, end: usize| at.saturating_sub(reach)..(at + reach + 1).min(end);
    around(pixel / 160, 120).flat_map(move |y| around(pixel % 160, 160).map(move |x| y * 160 + x))
}
