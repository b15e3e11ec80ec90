//! Balloon Run: fly through each balloon before the time runs out. Up dives and down climbs.
#![no_std]
#![no_main]

use axel8_sdk::math::{Angle, Fixed, Random, Vec2};
use axel8_sdk::{Buttons, Console, Screen, TextStyle, input, sound};
use axel8_terrain::{Camera, Depth, Options, Point, World, axel};

axel8_sdk::entry!(main);
axel8_sdk::assets!();

/// Cells a picture.
const SPEED: Fixed = Fixed::from_ratio(2, 5);
const STYLE: TextStyle = TextStyle::new(assets::WHITE).outline(assets::INK).centered();

fn main(Console { mut screen, .. }: Console) {
    let world = World::parse(assets::HILLS).expect("the build made a world");
    world.set_palette(&mut screen);
    screen.set_palette(&assets::PALETTE);
    let (mut depth, mut random) = (Depth::new(), Random::new(1));
    let mut camera = Camera { height: Fixed::from_int(60), ..Camera::default() };
    let mut balloon = balloon_ahead(&camera, &world, &mut random);
    let (mut popped, mut time_left) = (0, 15 * 60);
    loop {
        let pad = input::pad(0);
        if time_left > 0 {
            time_left -= 1;
            camera.yaw += Angle::from_degrees(pad.axis(Buttons::LEFT, Buttons::RIGHT));
            camera.x = (camera.x + camera.yaw.sin() * SPEED) % Fixed::from_int(256);
            camera.y = (camera.y - camera.yaw.cos() * SPEED) % Fixed::from_int(256);
            let lowest = world.ground_at(camera.x, camera.y) + Fixed::from_int(6);
            let height = camera.height + Fixed::HALF * pad.axis(Buttons::UP, Buttons::DOWN);
            camera.height = height.min(Fixed::from_int(200)).max(lowest);
        } else if pad.pressed(Buttons::A) {
            (popped, time_left) = (0, 15 * 60);
        }

        let projector = camera.projector();
        balloon = projector.nearest_copy(balloon);
        let offset = projector.to_view(balloon);
        if offset.iter().all(|cells| cells.abs() < Fixed::from_int(4)) {
            (popped, time_left) = (popped + 1, time_left + 3 * 60);
            balloon = balloon_ahead(&camera, &world, &mut random);
            sound::play(&assets::POP);
        }

        axel::draw(&mut screen, &world, &camera, Options::default(), &mut depth);
        draw_balloon(&mut screen, &camera, &depth, balloon);
        // A mark along the top shows which way to turn.
        let bearing = (Angle::atan2(offset[0], offset[2]).degrees() + 180).rem_euclid(360) - 180;
        screen.fill_circle(80 + (bearing * 5 / 2).clamp(-76, 76), 3, 2, assets::RED);
        screen.text_with(80, 8, format_args!("POPPED {popped}  TIME {}", time_left / 60), STYLE);
        if time_left == 0 {
            screen.text_with(80, 56, "PRESS A TO FLY AGAIN", STYLE);
        }
        screen.present();
    }
}

fn balloon_ahead(camera: &Camera, world: &World, random: &mut Random) -> Point {
    let turn = Angle::from_degrees(random.range(-50..50) - 90);
    let way = Vec2::from_angle(camera.yaw + turn) * 80;
    let (x, y) = (camera.x + way.x, camera.y + way.y);
    Point { x, y, height: world.ground_at(x, y) + Fixed::from_int(random.range(12..30)) }
}

/// A disc, drawn on a layer so that nearer hills hide it.
fn draw_balloon(screen: &mut Screen, camera: &Camera, depth: &Depth, balloon: Point) {
    let Some(seen) = camera.projector().project(balloon) else { return };
    let (x, y, radius) = (seen.x.floor(), seen.y.floor(), (seen.scale * 2).floor().min(30));
    let layer = depth.layer(balloon);
    for row in -radius..=radius {
        let half = (radius * radius - row * row).isqrt();
        layer.span(screen, y + row, x - half..x + half + 1, assets::RED);
        layer.span(screen, y + 2 * radius + row, x..x + 1, assets::WHITE);
    }
}
