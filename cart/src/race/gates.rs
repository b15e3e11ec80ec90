//! The gates as they are seen: rings that the terrain hides, and a pointer to the next.

use super::course::Gate;
use super::trial::{Phase, Trial};
use crate::assets::{CYAN, GOLD, GREEN, INK, ORANGE, WHITE};
use crate::model::{self, Corner, Eye, Seen};
use crate::ui::{HEIGHT, MIDDLE, WIDTH};
use axel8_sdk::math::{Fixed, Vec2};
use axel8_sdk::{Screen, Zone};
use axel8_terrain::{Depth, Layer};

/// The outside of a ring, in 64ths of its inside.
const OUTSIDE: i32 = 73;
/// The cosine of 45 degrees, in 64ths.
const DIAGONAL: i32 = 45;
/// A ring nearer than this is drawn over the terrain. Testing so many pixels would cost too much.
const NEAR: i32 = 24 * Seen::CELL;
/// A side that comes nearer than this is left out, or it would blot out the view.
const TOO_NEAR: i32 = 5 * Seen::CELL;

/// Draws the next two gates, the further first.
pub fn draw_ahead(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial) {
    if trial.phase == Phase::Finished {
        return;
    }
    let (next, last) = (trial.passed, trial.course.gates() - 1);
    let middle = eye.see(trial.target.place);
    let colors = |gate, usual| if gate == last { [WHITE, INK] } else { usual };
    if next < last {
        let middle = middle + eye.turn(trial.course.leg(next + 1));
        draw_ring(screen, eye, depth, &trial.following, middle, colors(next + 1, [CYAN, WHITE]));
    }
    draw_ring(screen, eye, depth, &trial.target, middle, colors(next, [GOLD, ORANGE]));
}

/// Draws the gate that the craft has just left, which the camera has yet to go through.
pub fn draw_behind(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial) {
    let Some(gate) = &trial.previous else { return };
    let middle = eye.see(gate.place);
    if (0..NEAR).contains(&middle.depth) {
        draw_ring(screen, eye, depth, gate, middle, [GREEN, WHITE]);
    }
}

#[inline(never)]
fn draw_ring(
    screen: &mut Screen,
    eye: &Eye,
    depth: &Depth,
    gate: &Gate,
    middle: Seen,
    colors: [u8; 2],
) {
    let _zone = Zone::enter(c"gates");
    let [right, up] = gate.spokes.map(|spoke| eye.turn(spoke));
    let half = [right, (right + up).times(DIAGONAL), up, (up + -right).times(DIAGONAL)];
    let layer = (middle.depth >= NEAR).then(|| depth.layer_at(middle.cells_deep()));
    let joint = |spoke: Seen| {
        if middle.depth + spoke.depth < TOO_NEAR {
            return None;
        }
        let (inner, outer) =
            ((middle + spoke).project()?, (middle + spoke.times(OUTSIDE)).project()?);
        Some(Joint { inner, outer, shows: layer.is_none_or(|layer| shows(&layer, outer)) })
    };
    let mut last = joint(-half[3]);
    for side in 0..8 {
        let next = joint(if side < 4 { half[side] } else { -half[side - 4] });
        if let (Some(from), Some(to)) = (last, next) {
            let (corners, color) = ([from.inner, from.outer, to.outer, to.inner], colors[side % 2]);
            // A side is short beside the hills, so only where its ends differ is it part hidden.
            match (from.shows, to.shows, layer) {
                (false, false, _) => {}
                (true, true, _) | (.., None) => model::paint(screen, &corners, color),
                (.., Some(layer)) => {
                    model::fill(&corners, |y, columns| layer.span(screen, y, columns, color))
                }
            }
        }
        last = next;
    }
}

/// Where two sides of a ring meet.
#[derive(Clone, Copy)]
struct Joint {
    inner: Corner,
    outer: Corner,
    shows: bool,
}

/// Whether a corner shows, or would if it were at the nearest edge of the screen.
fn shows(layer: &Layer, corner: Corner) -> bool {
    let (x, y) = model::pixel(corner);
    layer.shows(x.clamp(0, WIDTH - 1), y.clamp(0, HEIGHT - 1))
}

/// An arrow over the next gate or, when that is out of view, at the edge of the screen.
pub fn draw_pointer(screen: &mut Screen, eye: &Eye, trial: &Trial, age: u32) {
    let seen = eye.see(trial.target.place);
    let bob = (age / 8 % 2) as i32;
    let in_view = |(x, y)| (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
    if seen.project().map(model::pixel).is_some_and(in_view) {
        let top =
            Seen { up: seen.up + trial.course.gate_radius * Seen::CELL * OUTSIDE / 64, ..seen };
        if let Some((x, y)) = top.project().map(model::pixel) {
            arrow(screen, Vec2::from_ints(x, y - 2 - bob), Vec2::from_ints(0, 1), 5);
        }
    } else {
        // Straight behind has no side, and the odd bit picks one.
        let [x, y] = [seen.right | 1, -seen.up].map(|part| Fixed::from_bits(part << 8));
        let toward = Vec2::new(x, y).normalized();
        let rim = Vec2::new(toward.x * (66 + bob * 2), toward.y * (44 + bob * 2));
        arrow(screen, Vec2::from_ints(MIDDLE, HEIGHT / 2) + rim, toward, 12);
    }
}

fn arrow(screen: &mut Screen, tip: Vec2, toward: Vec2, length: i32) {
    let (base, wing) = (tip - toward * length, Vec2::new(toward.y, -toward.x) * (2 + length / 5));
    let corners = [tip, base + wing, base - wing].map(Vec2::floor);
    screen.fill_triangle(corners, GOLD);
    screen.triangle(corners, INK);
}
