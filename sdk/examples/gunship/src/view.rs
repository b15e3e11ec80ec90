//! What is outside the cockpit.

use crate::assets;
use crate::enemy::{Enemy, Kind};
use crate::mission::{Flier, Mission, PUFF_LIFE};
use crate::space::{self, point};
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Screen, clock};
use axel8_terrain::{Depth, Options, Point, Pose, Scene, Viewport, free};

/// Rows of the screen above the instruments.
pub const HEIGHT: i32 = 88;
/// The cycles kept for the scene and the cockpit. A fight takes them with no warning.
const RESERVE: u32 = 330_000;
/// Cells beyond which a tank's tilt and a raider's shadow are too small to see.
const CLOSE: i32 = 100;

pub fn draw(screen: &mut Screen, mission: &Mission, depth: &mut Depth) {
    let Mission { world, player, .. } = mission;
    depth.set_viewport(Viewport::new(0, 0, 160, HEIGHT));
    depth.set_distance(400);
    let options = Options { fog: true, deadline: clock::budget() - RESERVE };
    free::draw(screen, world, &player.camera(), options, depth);

    let mut scene = Scene::<56>::new(world, depth);
    for enemy in mission.enemies.iter().filter(|enemy| enemy.is_alive()) {
        if scene.sees(point(enemy.place), Fixed::from_int(12)) {
            add_enemy(&mut scene, mission, enemy);
        }
    }
    for missile in in_flight(&mission.missiles) {
        let tail = missile.place - missile.velocity * 6;
        scene.line(point(tail), point(missile.place), assets::WHITE);
        scene.particle(point(missile.place), Fixed::HALF, assets::GOLD);
    }
    for shell in in_flight(&mission.shells) {
        let color = if shell.life % 4 < 2 { assets::GOLD } else { assets::RED };
        scene.particle(point(shell.place), Fixed::ONE, color);
    }
    for puff in in_flight(&mission.puffs) {
        // It swells as fire, and dwindles as smoke.
        let age = PUFF_LIFE - puff.life;
        let heat = [assets::WHITE, assets::GOLD, assets::ORANGE, assets::RED];
        let color = heat.get(usize::from(age / 5)).copied().unwrap_or(assets::SMOKE);
        let width = Fixed::ONE / 4 * i32::from((age + 10).min(puff.life + 2));
        scene.particle(point(puff.place), width, color);
    }
    if let Some(end) = mission.tracer {
        let muzzle = player.place + space::heading(player.yaw) * 3 - space::up(2);
        scene.line(point(muzzle), point(end), assets::GOLD);
    }
    scene.draw(screen);
}

fn in_flight(fliers: &[Flier]) -> impl Iterator<Item = &Flier> {
    fliers.iter().filter(|flier| flier.life > 0)
}

fn add_enemy(scene: &mut Scene<56>, mission: &Mission, enemy: &Enemy) {
    let Enemy { place, yaw, aim, .. } = *enemy;
    let is_close = space::rough_length(space::way(mission.player.place, place)) < CLOSE;
    let spin = Angle::from_degrees(2) * mission.age as i32;
    let base = || Point { height: mission.world.ground_at(place.x, place.y), ..point(place) };
    let on_ground = || Pose::new(base(), yaw);
    match enemy.kind {
        Kind::Radar => scene.model(&assets::RADAR, on_ground().turning(0, spin)),
        Kind::Tank => {
            let tilted = || Pose::standing(&mission.world, &assets::TANK, place.x, place.y, yaw);
            let pose = if is_close { tilted() } else { on_ground() };
            scene.model(&assets::TANK, pose.turning(0, aim - yaw));
        }
        Kind::Raider => {
            let [pitch, roll] = [8, 15].map(Angle::from_degrees);
            let pose = Pose { pitch, roll, shadow: is_close, ..Pose::new(point(place), yaw) };
            scene.model(&assets::RAIDER, pose.turning(0, spin * 17));
        }
    }
}
