//! Fly over the hills with the arrow keys, and find the tank.
#![no_std]
#![no_main]

#[cfg(test)]
mod tests;

use axel8_sdk::input::{self, Pad};
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Buttons, Console, Screen, clock};
use axel8_terrain::{Camera, Depth, Options, Pose, Scene, World, axel};

axel8_sdk::entry!(main);
axel8_sdk::assets!();

/// Cells a picture.
const SPEED: Fixed = Fixed::from_ratio(2, 5);
/// Height units over the ground. Two are as long as a cell.
const CLEARANCE: Fixed = Fixed::from_int(24);

fn main(Console { mut screen, .. }: Console) {
    let mut game = Game::new();
    game.world.set_palette(&mut screen);
    screen.set_palette(&assets::PALETTE);
    let mut depth = Depth::new();
    loop {
        game.update(input::pad(0));
        game.draw(&mut screen, &mut depth);
        screen.present();
    }
}

struct Game {
    world: World,
    camera: Camera,
}

impl Game {
    fn new() -> Self {
        let world = World::parse(assets::HILLS).expect("the build made a world");
        let [x, y] = [128, 160].map(Fixed::from_int);
        let height = world.ground_at(x, y) + CLEARANCE;
        let camera = Camera { x, y, height, pitch: Angle::from_degrees(15), ..Camera::default() };
        Self { world, camera }
    }

    fn update(&mut self, pad: Pad) {
        let camera = &mut self.camera;
        camera.yaw += Angle::from_degrees(pad.axis(Buttons::LEFT, Buttons::RIGHT));
        let speed = SPEED * pad.axis(Buttons::DOWN, Buttons::UP);
        let side = Fixed::from_int(self.world.size() as i32);
        camera.x = (camera.x + camera.yaw.sin() * speed) % side;
        camera.y = (camera.y - camera.yaw.cos() * speed) % side;
        let wanted = self.world.ground_at(camera.x, camera.y) + CLEARANCE;
        camera.height += (wanted - camera.height) / 12;
    }

    fn draw(&self, screen: &mut Screen, depth: &mut Depth) {
        axel::draw(screen, &self.world, &self.camera, Options::default(), depth);

        let mut scene: Scene = Scene::new(&self.world, depth);
        let turret = Angle::from_degrees(1) * clock::frame() as i32;
        let middle = Fixed::from_int(128);
        let pose = Pose::standing(&self.world, &assets::TANK, middle, middle, Angle::QUARTER);
        scene.model(&assets::TANK, pose.turning(0, turret));
        scene.draw(screen);
    }
}
