//! The gates as they are seen: the next rings, the one just passed, and a pointer to the next.

use crate::assets::{self, GOLD, INK};
use crate::rules::{Course, Gate, Phase, Racer};
use crate::space;
use crate::things::Stage;
use arrayvec::ArrayVec;
use axel8_sdk::Screen;
use axel8_sdk::math::{Angle, Fixed, Vec2, Vec3};
use axel8_terrain::{Depth, Model, Pose, Projected};

/// A ring is dropped once the camera is within this many cells of its plane, or it could blot out the view.
const TOO_NEAR: Fixed = Fixed::from_int(3);

/// Within this many cells a ring is drawn over the terrain. Testing so many pixels would cost too much.
const IN_FRONT: i32 = 36;

/// About the most that drawing a ring costs, so many cells away.
pub fn cycles_at(distance: i32) -> u32 {
    (12_000 + 850_000 / distance.max(24)) as u32
}

#[derive(Clone, Copy)]
enum Paint {
    Next,
    Later,
    Passed,
    Finish,
}

/// For each paint, the rings whose radii are 4, 5 and 6 cells.
static MODELS: [[&Model; 3]; 4] = [
    [&assets::NEXT_4, &assets::NEXT_5, &assets::NEXT_6],
    [&assets::LATER_4, &assets::LATER_5, &assets::LATER_6],
    [&assets::PASSED_4, &assets::PASSED_5, &assets::PASSED_6],
    [&assets::FINISH_4, &assets::FINISH_5, &assets::FINISH_6],
];

fn model(course: &Course, paint: Paint) -> &'static Model {
    MODELS[paint as usize][course.gate_radius as usize - 4]
}

#[derive(Clone, Copy)]
pub struct Ring {
    pub place: Vec3,
    facing: Vec3,
    /// The yaw and the pitch of `facing`.
    bearing: (Angle, Angle),
    model: &'static Model,
}

/// The rings that one player sees. Working them out is dear, so they are kept from gate to gate.
pub struct Rings {
    /// The next gate, and either its twin or what comes after it, which may be twins too.
    ahead: ArrayVec<Ring, 3>,
    behind: Option<Ring>,
}

impl Rings {
    /// Those ahead of a racer.
    #[inline(never)]
    pub fn new(racer: &Racer) -> Self {
        let Racer { course, way, passed, .. } = *racer;
        let mut ahead = ArrayVec::new();
        let mut add = |index: usize, Gate { place, facing }, usual| {
            let paint = if index + 1 == course.gates() { Paint::Finish } else { usual };
            ahead.push(Ring {
                place,
                facing,
                bearing: space::bearing(facing),
                model: model(course, paint),
            });
        };
        if racer.phase != Phase::Finished {
            add(passed, racer.target, Paint::Next);
        }
        let later = passed + 1;
        if let Some(twin) = racer.twin {
            add(passed, twin, Paint::Next);
        } else if later < course.gates() {
            add(later, course.gate(way, later), Paint::Later);
            if course.forks_after(later) {
                add(later, course.gate(way.other(), later), Paint::Later);
            }
        }
        Self { ahead, behind: None }
    }

    /// Moves on by a gate that the racer has flown through, and that the camera has yet to.
    pub fn pass(&mut self, racer: &Racer) {
        let distance = |ring: &&Ring| {
            space::rough_length(racer.course.tile().way(racer.craft.place, ring.place))
        };
        let nearest = self.ahead.iter().min_by_key(distance);
        let behind =
            nearest.map(|&ring| Ring { model: model(racer.course, Paint::Passed), ..ring });
        *self = Self { behind, ..Self::new(racer) };
    }

    pub fn iter(&self) -> impl Iterator<Item = &Ring> {
        self.ahead.iter().chain(&self.behind)
    }

    pub fn add(&self, stage: &mut Stage) {
        let is_in_front = |ring: &&Ring| stage.way_to(ring.place).dot(ring.facing) > TOO_NEAR;
        for ring in self.ahead.iter().chain(self.behind.as_ref().filter(is_in_front)) {
            let (yaw, pitch) = ring.bearing;
            let in_front = stage.distance_to(ring.place) < IN_FRONT;
            stage.scene.model(
                ring.model,
                Pose { pitch, in_front, ..Pose::new(space::point(ring.place), yaw) },
            );
        }
    }
}

/// An arrow over the next gate or, when that is out of view, at the edge of the viewport.
pub fn draw_pointer(screen: &mut Screen, depth: &Depth, racer: &Racer, age: u32) {
    let viewport = depth.viewport();
    let projector = depth.projector();
    let eye = space::place(projector.eye());
    let seen =
        projector.to_view(space::point(eye + racer.course.tile().way(eye, racer.target.place)));
    let bob = (age / 8 % 2) as i32;
    let is_in_view = |spot: &Projected| {
        viewport.columns().contains(&spot.x.floor()) && viewport.rows().contains(&spot.y.floor())
    };
    if let Some(Projected { x, y, scale, .. }) =
        projector.project_from_view(seen).filter(is_in_view)
    {
        let top = y - scale * (racer.course.gate_radius + 1);
        arrow(screen, Vec2::new(x, top - Fixed::from_int(1 + bob)), Vec2::from_ints(0, 1), 5);
    } else {
        // Straight behind has no side, and the odd bit picks one.
        let toward = Vec2::new(Fixed::from_bits(seen[0].to_bits() | 256), -seen[1]).normalized();
        let [across, down] =
            [viewport.width, viewport.height].map(|pixels| pixels * 3 / 8 + bob * 2);
        let middle =
            Vec2::from_ints(viewport.x + viewport.width / 2, viewport.y + viewport.height / 2);
        arrow(screen, middle + Vec2::new(toward.x * across, toward.y * down), toward, 12);
    }
}

fn arrow(screen: &mut Screen, tip: Vec2, toward: Vec2, length: i32) {
    let base = tip - toward * length;
    let wing = Vec2::new(toward.y, -toward.x) * (2 + length / 5);
    let corners = [tip, base + wing, base - wing].map(Vec2::floor);
    screen.fill_triangle(corners, GOLD);
    screen.triangle(corners, INK);
}
