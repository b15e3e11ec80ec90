//! `axel8 test` runs each of these on a reset machine.

use crate::Game;
use axel8_sdk::{Buttons, Console, input, testing};

axel8_sdk::tests!(the_flight_stays_above_the_ground);

fn the_flight_stays_above_the_ground(Console { mut screen, .. }: Console) {
    let mut game = Game::new();
    testing::hold(Buttons::UP);
    for _ in 0..600 {
        screen.present();
        game.update(input::pad(0));
        assert!(!game.world.is_solid(game.camera.position()));
    }
}
