//! The craft as they are seen, with their flames, spray, shadows and wrecks.
//!
//! No puff is stored. Each is worked out afresh from the craft and the time.

use super::chase::Framing;
use crate::assets::{BRONZE, CYAN, GHOST, GOLD, GREY, ORANGE, RED, SILVER, WHITE};
use crate::rules::{Contact, Craft, Ghost, Phase, RECOVERY, Racer};
use crate::space;
use crate::things::Stage;
use axel8_sdk::Screen;
use axel8_sdk::math::{Fixed, Random, Vec2, Vec3};
use axel8_terrain::{Depth, Model, Pose, Projected, Viewport, World};

/// Cells from the camera within which a craft is not drawn, as it would blot out the view.
const TOO_NEAR: i32 = 6;
/// Within this many cells a craft is drawn over the terrain, which is seldom in the way and dear to test for.
const IN_FRONT: i32 = 20;
/// Cells within which a craft's flame and spray are worth drawing.
const CLOSE: i32 = 40;
/// Cells from the middle of a craft to its flame.
const TAIL: Fixed = Fixed::from_f64(0.95);

/// About the most that drawing a craft costs, so many cells away. Its wreck costs twice that.
pub fn cycles_at(distance: i32) -> u32 {
    (9_000 + 220_000 / distance.max(TOO_NEAR)) as u32
}

fn pose(stage: &Stage, craft: &Craft) -> Pose {
    let in_front = stage.distance_to(craft.place) < IN_FRONT;
    Pose {
        pitch: craft.pitch,
        roll: craft.bank,
        in_front,
        ..Pose::new(space::point(craft.place), craft.yaw)
    }
}

/// Adds a racer's craft or its wreck. `age` counts frames.
#[inline(never)]
pub fn add(stage: &mut Stage, racer: &Racer, model: &'static Model, age: u32) {
    let craft = &racer.craft;
    let distance = stage.distance_to(craft.place);
    match racer.phase {
        _ if distance < TOO_NEAR => {}
        Phase::Recovering(left) if craft.contact == Contact::Crash => {
            add_wreck(stage, craft.place, (RECOVERY - left).into(), distance);
        }
        _ => {
            stage.scene.model(model, pose(stage, craft));
            if distance < CLOSE {
                add_flame(stage, craft, age);
            }
        }
    }
}

/// Adds the ghost, unless it would hide the player's own craft.
pub fn add_ghost(stage: &mut Stage, ghost: &Ghost, own: &Racer) {
    let is_flying = !matches!(own.phase, Phase::Countdown(_)) && own.time < ghost.time();
    if is_flying && stage.distance_to(ghost.craft.place) >= stage.distance_to(own.craft.place) {
        stage.scene.model(&GHOST, pose(stage, &ghost.craft));
    }
}

fn add_flame(stage: &mut Stage, craft: &Craft, age: u32) {
    let tail = space::point(craft.place - craft.forward * TAIL);
    let flicker = (age / 2 % 2) as i32;
    let (tenths, outer, inner) = if craft.boosting { (7, CYAN, WHITE) } else { (3, ORANGE, GOLD) };
    let width = Fixed::ONE / 10 * (tenths + flicker);
    stage.scene.particle(tail, width, outer);
    stage.scene.particle(tail, width / 2, inner);
}

/// A ball of fire that swells and cools to smoke, `age` frames after a crash.
fn add_wreck(stage: &mut Stage, place: Vec3, age: i32, distance: i32) {
    let mut random = Random::new(place.x.to_bits() as u32);
    let spread = Fixed::from_int(age).sqrt() / 24;
    for puff in 0..if distance < 16 { 5 } else { 2 } {
        let outward = Vec3::from_ints(random.range(-8..9), random.range(-8..9), random.range(1..9));
        let heat = (age + 8 - 2 * puff) / 6;
        let color = [WHITE, GOLD, GOLD, ORANGE, RED].get(heat as usize).unwrap_or(&GREY);
        let width = Fixed::ONE / 48 * (60 - age - 2 * puff);
        stage.scene.particle(space::point(place + outward * spread), width, *color);
    }
}

/// Offers the spray or dust that a low craft throws up from the ground behind it.
#[inline(never)]
pub fn add_spray(stage: &mut Stage, racer: &Racer, age: u32) {
    /// Frames that a puff lasts, and frames from one to the next.
    const LIFE: i32 = 16;
    const SPACING: usize = 4;
    let craft = &racer.craft;
    let is_low = racer.phase == Phase::Flying && craft.contact != Contact::Clear;
    if !is_low || stage.is_full() || stage.distance_to(craft.place) > CLOSE {
        return;
    }
    let floor = stage.world.floor_at(craft.place.x, craft.place.y);
    let colors = match craft.contact {
        _ if racer.course.world.is_water(floor) => [WHITE, SILVER],
        Contact::Scrape => [GOLD, ORANGE],
        _ => [BRONZE, GREY],
    };
    // It is blown up a little ahead of the craft, which is where its own player can see it.
    let source = Vec3 { z: space::cells(floor), ..craft.place + craft.forward * 5 };
    let right = space::right_of(craft.forward);
    for (index, start) in (0..LIFE).step_by(SPACING).enumerate() {
        let frames = (start + age as i32) % LIFE;
        let side = if index % 2 == 0 { right } else { -right };
        let drift = side / 8 - craft.forward * craft.speed
            + Vec3::new(Fixed::ZERO, Fixed::ZERO, Fixed::ONE / 10);
        let width = Fixed::ONE / 32 * (8 + frames);
        stage.offer_puff(source + drift * frames, width, colors[usize::from(frames > LIFE / 2)]);
    }
}

/// A player's shadow falls ahead of the craft, whatever the sun does: straight below, it would be off
/// the screen, and it is the best sign of height.
#[inline(never)]
pub fn draw_shadow(
    screen: &mut Screen,
    depth: &Depth,
    world: &World,
    racer: &Racer,
    framing: &Framing,
) {
    /// Cells along which it falls.
    const REACH: i32 = 36;
    let craft = &racer.craft;
    if !matches!(racer.phase, Phase::Countdown(_) | Phase::Flying) {
        return;
    }
    let slant = space::heading(craft.yaw, craft.pitch + framing.shadow) * REACH;
    let Some(ground) = world.ray(space::point(craft.place), space::point(craft.place + slant))
    else {
        return;
    };
    let projector = depth.projector();
    let Some(spot) = projector.project(projector.nearest_copy(ground)) else { return };
    let Projected { x, y, scale, .. } = spot;
    // It is sorted as if it were nearer, so that the ground it lies on does not hide it.
    let layer = depth.layer_at(spot.depth / 2);
    let rows = scale.round().clamp(2, 16);
    let widening =
        scale.min(Fixed::from_int(16)) * craft.bank.cos().max(Fixed::HALF) * 4 / (3 * rows);
    for row in 1..=rows {
        let half = widening * row;
        layer.shade(
            screen,
            y.floor() - rows / 2 + row,
            (x - half).round()..(x + half).round(),
            world.shadow(),
        );
    }
}

/// Streaks of air that rush out from the middle of the view, at speed and in a slipstream.
pub fn draw_streaks(screen: &mut Screen, viewport: Viewport, craft: &Craft, age: u32) {
    let mut random = Random::new(age);
    let count = if craft.drafting { 4 } else { ((craft.speed * 16).floor() - 8).min(4) };
    let middle =
        Vec2::from_ints(viewport.x + viewport.width / 2, viewport.y + viewport.height * 2 / 5);
    for _ in 0..count {
        let outward = Vec2::from_angle(random.angle());
        let near = random.range(45..75);
        let [(x0, y0), (x1, y1)] =
            [near, near + 12].map(|pixels| (middle + outward * pixels).floor());
        screen.line(x0, y0, x1, y1, if craft.drafting { CYAN } else { WHITE });
    }
}
