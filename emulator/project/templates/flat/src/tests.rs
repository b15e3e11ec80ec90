//! `axel8 test` runs each of these on a reset machine.

use crate::Game;
use axel8_sdk::{Buttons, Console, input, testing};

axel8_sdk::tests!(flying_into_the_spark_scores, drawing_is_cheap);

fn flying_into_the_spark_scores(Console { mut screen, .. }: Console) {
    let mut game = Game::new();
    testing::hold(Buttons::RIGHT);
    for _ in 0..30 {
        screen.present();
        game.update(input::pad(0));
    }
    assert_eq!(game.score, 1);
}

fn drawing_is_cheap(Console { mut screen, .. }: Console) {
    let game = Game::new();
    let cycles = testing::cycles(|| game.draw(&mut screen));
    assert!(cycles < 100_000, "drawing took {cycles} of a frame's million cycles");
}
