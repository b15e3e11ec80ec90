//! The craft as it is seen: a few flat faces, its exhaust, its shadow, and its wreck.

use super::craft::{Contact, Craft};
use super::trial::{Phase, Trial};
use crate::assets::{CYAN, GOLD, GREY, INK, NAVY, ORANGE, RED, SILVER, WHITE, WINE};
use crate::model::{self, Corner, Eye, Seen};
use crate::space::{self, Gap};
use axel8_sdk::math::{Fixed, Random, Vec2, Vec3};
use axel8_sdk::{Screen, Zone};
use axel8_terrain::Depth;

/// The model, in 64ths of a cell to the right, up and forward.
#[rustfmt::skip]
static POINTS: [[i8; 3]; 16] = [
    // The nose, the top of the canopy, and the top and bottom of the tail.
    [0, 0, 122], [0, 23, 13], [0, 17, -51], [0, -13, -51],
    // On each side: the tail, the wing's root, the back and front of its tip, the fin, the stripe.
    [-22, 0, -51], [-15, 3, 38], [-83, -6, -64], [-77, -6, -26], [-93, 23, -70], [-51, -4, -58],
    [22, 0, -51], [15, 3, 38], [83, -6, -64], [77, -6, -26], [93, 23, -70], [51, -4, -58],
];
/// The nose and the wing tips.
const SILHOUETTE: [usize; 3] = [0, 6, 12];
const EXHAUST: [i8; 3] = [0, 1, -58];

/// The camera is always above the craft and behind it, so this order hides what should be hidden.
static FACES: [([u8; 4], u8); 10] = [
    ([5, 7, 6, 4], WHITE),
    ([11, 13, 12, 10], SILVER),
    ([7, 6, 9, 9], RED),
    ([13, 12, 15, 15], RED),
    ([5, 1, 11, 0], NAVY),
    ([5, 4, 2, 1], RED),
    ([11, 10, 2, 1], WINE),
    ([7, 6, 8, 8], WINE),
    ([13, 12, 14, 14], WINE),
    ([4, 2, 10, 3], INK),
];

#[inline(never)]
pub fn draw(screen: &mut Screen, eye: &Eye, depth: &Depth, trial: &Trial, age: u32) {
    let _zone = Zone::enter(c"craft");
    let (craft, racing) = (&trial.craft, trial.phase != Phase::Finished);
    let axes = space::axes(craft.yaw, craft.pitch, craft.bank);
    if racing {
        draw_shadow(screen, eye, depth, trial, axes);
    }
    let (middle, axes) = (eye.see(craft.place), axes.map(|axis| eye.turn(axis)));
    let mut corners = [(0, 0); POINTS.len()];
    for (corner, point) in corners.iter_mut().zip(&POINTS) {
        let Some(seen) = project(middle, &axes, point) else { return };
        *corner = seen;
    }
    for (points, color) in &FACES {
        model::paint(screen, &points.map(|point| corners[usize::from(point)]), *color);
    }
    if let Some(exhaust) = project(middle, &axes, &EXHAUST).filter(|_| racing) {
        draw_exhaust(screen, craft, model::pixel(exhaust), age);
    }
}

/// Where a point of the model appears, given how the model's middle and axes are seen.
#[inline(always)]
fn project(middle: Seen, axes: &[Seen; 3], point: &[i8; 3]) -> Option<Corner> {
    let along = |axis: usize| axes[axis].times(point[axis].into());
    (middle + along(0) + along(1) + along(2)).project()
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
    for _ in 0..((craft.speed * 16).floor() - 8).min(5) {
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
    let middle = eye.see(place);
    let flattened = axes.map(|axis| eye.turn(Vec3 { z: Fixed::ZERO, ..axis }));
    let corners = SILHOUETTE.map(|point| project(middle, &flattened, &POINTS[point]));
    if let [Some(nose), Some(left), Some(right)] = corners {
        // It is sorted as if it were nearer, so that the ground it lies on does not hide it.
        let layer = depth.layer_at(middle.cells_deep() / 2);
        let shade = |y, columns| layer.shade(screen, y, columns, world.shadow());
        model::fill(&[nose, left, right, right], shade);
    }
}

/// Where a ray from the craft meets the ground, if that is near.
fn landfall(Trial { craft, world, .. }: &Trial, direction: Vec3) -> Option<Vec3> {
    let mut place = craft.place;
    for _ in 0..10 {
        let ground = Gap::at(world, place).ground;
        let height = place.z - ground;
        if height < Fixed::ONE / 16 {
            return Some(Vec3 { z: ground, ..place });
        }
        place += direction * (height * 3 / 2).min(Fixed::from_int(12));
    }
    None
}

/// A burst of fire and pieces, `age` frames after a crash.
pub fn draw_wreck(screen: &mut Screen, eye: &Eye, craft: &Craft, age: u32) {
    let Some(middle) = eye.see(craft.place).project() else { return };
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
