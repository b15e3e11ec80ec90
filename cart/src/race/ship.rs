//! The craft as it is seen: a few flat faces, its exhaust, its shadow, and its wreck.

use super::craft::{Contact, Craft};
use super::trial::{Phase, Trial};
use crate::assets::{CYAN, GOLD, GREY, INK, NAVY, ORANGE, RED, SILVER, WHITE, WINE};
use crate::model::{self, Corner, Eye, Pose};
use crate::space::{self, Gap};
use axel8_sdk::math::{Fixed, Random, Vec2, Vec3};
use axel8_sdk::{Screen, Zone};
use axel8_terrain::Depth;

/// A point of the model: cells to the right, up and forward.
const fn at(right: f64, up: f64, forward: f64) -> Vec3 {
    Vec3::new(Fixed::from_f64(right), Fixed::from_f64(up), Fixed::from_f64(forward))
}

/// The points down the middle, then those of the left side, then those of the right.
static POINTS: [Vec3; 16] = [
    at(0.0, 0.0, 1.9),     // 0: nose
    at(0.0, 0.36, 0.2),    // 1: top of the canopy
    at(0.0, 0.26, -0.8),   // 2: top of the tail
    at(0.0, -0.2, -0.8),   // 3: bottom of the tail
    at(-0.34, 0.0, -0.8),  // 4: side of the tail
    at(-0.24, 0.04, 0.6),  // 5: root of the wing
    at(-1.3, -0.1, -1.0),  // 6: back of the tip
    at(-1.2, -0.1, -0.4),  // 7: front of the tip
    at(-1.46, 0.36, -1.1), // 8: top of the fin
    at(-0.8, -0.06, -0.9), // 9: back of the stripe
    at(0.34, 0.0, -0.8),
    at(0.24, 0.04, 0.6),
    at(1.3, -0.1, -1.0),
    at(1.2, -0.1, -0.4),
    at(1.46, 0.36, -1.1),
    at(0.8, -0.06, -0.9),
];
const NOSE: usize = 0;
const WING_TIPS: [usize; 2] = [6, 12];

/// The camera is always above the craft and behind it, so this order hides what should be hidden.
static FACES: [(&[usize], u8); 13] = [
    (&[0, 5, 1], WHITE),
    (&[0, 11, 1], SILVER),
    (&[5, 7, 6, 4], WHITE),
    (&[11, 13, 12, 10], SILVER),
    (&[7, 6, 9], RED),
    (&[13, 12, 15], RED),
    (&[5, 4, 2, 1], RED),
    (&[11, 10, 2, 1], WINE),
    (&[5, 1, 11, 0], NAVY),
    (&[7, 6, 8], WINE),
    (&[13, 12, 14], WINE),
    (&[4, 2, 10, 3], INK),
    (&[4, 3, 10], INK),
];
const EXHAUST: Vec3 = at(0.0, 0.02, -0.9);

pub fn draw(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial, age: u32) {
    let _zone = Zone::enter(c"craft");
    let craft = &trial.craft;
    let axes = space::axes(craft.yaw, craft.pitch, craft.bank);
    if trial.phase != Phase::Finished {
        draw_shadow(screen, eye, depth, trial, axes);
    }
    let pose = Pose::new(eye, eye.way_to(craft.place), axes);
    let mut corners = [(0, 0); POINTS.len()];
    for (corner, point) in corners.iter_mut().zip(&POINTS) {
        let Some(seen) = pose.project(*point) else { return };
        *corner = seen;
    }
    for &(points, color) in &FACES {
        let face: [Corner; 4] =
            core::array::from_fn(|index| corners[points[index.min(points.len() - 1)]]);
        model::fill(&face, |y, columns| {
            screen.fill_rect(columns.start, y, columns.len() as i32, 1, color)
        });
    }
    if let Some(exhaust) = pose.project(EXHAUST).filter(|_| trial.phase != Phase::Finished) {
        draw_exhaust(screen, craft, model::pixel(exhaust), age);
    }
}

fn draw_exhaust(screen: &mut Screen, craft: &Craft, (x, y): (i32, i32), age: u32) {
    let flicker = (age / 2 % 2) as i32;
    let (radius, outer, inner) = if craft.boosting { (4, CYAN, WHITE) } else { (1, ORANGE, GOLD) };
    screen.fill_circle(x, y, radius + flicker, outer);
    screen.fill_circle(x, y, radius / 2 + flicker, inner);
    let mut random = Random::new(age);
    if craft.contact == Contact::Scrape {
        for _ in 0..6 {
            screen.fill_rect(x + random.range(-12..12), y + random.range(2..12), 2, 1, GOLD);
        }
    }
    // Streaks of air rush out from where the craft is heading.
    for _ in 0..(craft.speed * 20).floor() - 11 {
        let outward = Vec2::from_angle(random.angle());
        let near = random.range(50..80);
        let [(x0, y0), (x1, y1)] = [near, near + 12].map(|pixels| (outward * pixels).floor());
        screen.line(x + x0, 48 + y0, x + x1, 48 + y1, WHITE);
    }
}

/// The shadow falls ahead of the craft, whatever the sun does: straight below, it would be off the
/// screen, and it is the player's best sign of height.
fn draw_shadow(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial, axes: [Vec3; 3]) {
    let Trial { craft, world, .. } = trial;
    let slant =
        space::heading(craft.yaw, craft.pitch + const { space::turn(space::degrees(30.0)) });
    let Some(place) = landfall(trial, slant) else { return };
    let offset = eye.way_to(place);
    let lift = |point: Vec3| {
        let level = Vec3 { z: Fixed::ZERO, ..axes[0] * point.x + axes[2] * point.z };
        let rise = Gap::at(world, place + level).ground - place.z;
        model::project(
            eye.to_view(offset + Vec3 { z: rise.clamp(-Fixed::ONE, Fixed::ONE), ..level }),
        )
    };
    let [Some(nose), Some(left), Some(right)] =
        [NOSE, WING_TIPS[0], WING_TIPS[1]].map(|point| lift(POINTS[point]))
    else {
        return;
    };
    // It is sorted as if it were nearer, so that the ground it lies on does not hide it.
    let layer = depth.layer(eye.point_at(offset / 2));
    model::fill(&[nose, left, right], |y, columns| layer.shade(screen, y, columns, world.shadow()));
}

/// Where a ray from the craft meets the ground, if that is near.
fn landfall(Trial { craft, world, .. }: &Trial, direction: Vec3) -> Option<Vec3> {
    let mut place = craft.place;
    for _ in 0..14 {
        let ground = Gap::at(world, place).ground;
        let height = place.z - ground;
        if height < Fixed::from_f64(0.05) {
            return Some(Vec3 { z: ground, ..place });
        }
        place = place + direction * (height * 2).min(Fixed::from_int(10));
    }
    None
}

/// A burst of fire and pieces, `age` frames after a crash.
pub fn draw_wreck(screen: &mut Screen, eye: &Eye, craft: &Craft, age: u32) {
    let Some(middle) = model::project(eye.to_view(eye.way_to(craft.place))) else { return };
    let ((x, y), age) = (model::pixel(middle), age as i32);
    let mut random = Random::new(craft.place.x.to_bits() as u32);
    let spread = Fixed::from_int(age).sqrt();
    for puff in 0..14 {
        let outward = Vec2::from_angle(random.angle());
        let (across, down) = (outward * spread * random.range(1..6)).floor();
        let heat = (age + 14 - puff) / 7;
        let color = [WHITE, WHITE, GOLD, ORANGE, RED].get(heat as usize).unwrap_or(&GREY);
        screen.fill_circle(x + across, y + down - age / 4, (8 - puff / 4 - age / 7).max(0), *color);
        let (across, down) = (outward * age * random.range(1..3)).floor();
        screen.fill_rect(
            x + across,
            y + down + age * age / 32,
            2,
            2,
            [WHITE, RED][puff as usize % 2],
        );
    }
}
