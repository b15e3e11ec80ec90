//! The gates as they are seen: rings that the terrain hides, and a pointer to the next.

use super::trial::{Phase, Trial};
use crate::assets::{CYAN, GOLD, GREEN, INK, ORANGE, SILVER, WHITE};
use crate::model::{self, Eye, Pose};
use crate::space;
use crate::ui::{HEIGHT, MIDDLE, WIDTH};
use axel8_sdk::math::{Angle, Fixed, Vec2, Vec3};
use axel8_sdk::{Screen, Zone};
use axel8_terrain::Depth;

const SIDES: usize = 8;
/// The outside of a ring, as a multiple of its inside.
const THICKNESS: Fixed = Fixed::from_f64(1.2);

/// Draws the next two gates, the further first.
pub fn draw_ahead(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial) {
    if trial.phase == Phase::Finished {
        return;
    }
    let _zone = Zone::enter(c"gates");
    let (next, last) = (trial.passed, trial.course.gates() - 1);
    let offset = eye.way_to(trial.target.place);
    let colors = |gate, usual| if gate == last { [WHITE, INK] } else { usual };
    if next < last {
        let ring =
            Ring { offset: offset + trial.course.leg(next + 1), facing: trial.following.facing };
        ring.draw(screen, eye, depth, trial, colors(next + 1, [CYAN, SILVER]));
    }
    Ring { offset, facing: trial.target.facing }.draw(
        screen,
        eye,
        depth,
        trial,
        colors(next, [GOLD, ORANGE]),
    );
}

/// Draws the gate that the craft has just left, which the camera has yet to go through.
pub fn draw_behind(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial) {
    let Some(gate) = trial.previous else { return };
    let offset = eye.way_to(gate.place);
    if (Fixed::ZERO..Fixed::from_int(16)).contains(&eye.to_view(offset).z) {
        let _zone = Zone::enter(c"gates");
        Ring { offset, facing: gate.facing }.draw(screen, eye, depth, trial, [GREEN, WHITE]);
    }
}

struct Ring {
    /// From the eye.
    offset: Vec3,
    facing: Vec3,
}

impl Ring {
    fn draw(&self, screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial, colors: [u8; 2]) {
        let (yaw, pitch) = space::bearing(self.facing);
        let spin = space::turn(i32::from(trial.time.0) * 96);
        let pose = Pose::new(eye, self.offset, space::axes(yaw, pitch, spin));
        let spokes: [_; SIDES] = core::array::from_fn(|spoke| {
            let inner = Vec2::from_angle(Angle((spoke * 0x1_0000 / SIDES) as u16))
                * trial.course.gate_radius;
            let project = |Vec2 { x, y }| pose.project(Vec3::new(x, y, Fixed::ZERO));
            project(inner).zip(project(inner * THICKNESS))
        });
        let layer = depth.layer(eye.point_at(self.offset));
        for side in 0..SIDES {
            if let (Some(from), Some(to)) = (spokes[side], spokes[(side + 1) % SIDES]) {
                let color = colors[side % 2];
                model::fill(&[from.0, from.1, to.1, to.0], |y, columns| {
                    layer.span(screen, y, columns, color)
                });
            }
        }
    }
}

/// An arrow over the next gate or, when that is out of view, at the edge of the screen.
pub fn draw_pointer(screen: &mut Screen, eye: &Eye, trial: &Trial, age: u32) {
    let seen = eye.to_view(eye.way_to(trial.target.place));
    let bob = (age / 8 % 2) as i32;
    let in_view = |&(x, y): &(i32, i32)| (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
    if model::project(seen).map(model::pixel).filter(in_view).is_some() {
        let over = Fixed::from_int(trial.course.gate_radius) * THICKNESS;
        if let Some((x, y)) = model::project(Vec3 { y: seen.y + over, ..seen }).map(model::pixel) {
            arrow(screen, Vec2::from_ints(x, y - 2 - bob), Vec2::from_ints(0, 1), 5);
        }
    } else {
        // Straight behind has no side, and the nudge picks one.
        let toward = Vec2::new(seen.x + Fixed::from_bits(256), -seen.y).normalized();
        let rim = Vec2::new(toward.x * (66 + bob * 2), toward.y * (44 + bob * 2));
        arrow(screen, Vec2::from_ints(MIDDLE, HEIGHT / 2) + rim, toward, 10);
    }
}

fn arrow(screen: &mut Screen, tip: Vec2, toward: Vec2, length: i32) {
    let (base, wing) = (tip - toward * length, Vec2::new(toward.y, -toward.x) * (length * 3 / 5));
    let corners = [tip, base + wing, base - wing].map(Vec2::floor);
    screen.fill_triangle(corners, GOLD);
    screen.triangle(corners, INK);
}
