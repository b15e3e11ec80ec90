//! Steer the moth to the spark, with the arrow keys.
#![no_std]
#![no_main]

#[cfg(test)]
mod tests;

use axel8_sdk::input::{self, Pad};
use axel8_sdk::math::Random;
use axel8_sdk::{Buttons, Console, Screen, clock, sound};

axel8_sdk::entry!(main);
axel8_sdk::assets!();

fn main(Console { mut screen, .. }: Console) {
    screen.set_palette(&assets::PALETTE);
    let mut game = Game::new();
    loop {
        game.update(input::pad(0));
        game.draw(&mut screen);
        screen.present();
    }
}

struct Game {
    /// The middle of the moth, on a screen of 160 x 120.
    moth: (i32, i32),
    spark: (i32, i32),
    score: i32,
    random: Random,
}

impl Game {
    fn new() -> Self {
        Self { moth: (50, 60), spark: (110, 60), score: 0, random: Random::new(1) }
    }

    fn update(&mut self, pad: Pad) {
        let (x, y) = &mut self.moth;
        *x = (*x + 2 * pad.axis(Buttons::LEFT, Buttons::RIGHT)).clamp(6, 154);
        *y = (*y + 2 * pad.axis(Buttons::UP, Buttons::DOWN)).clamp(6, 114);

        if (*x - self.spark.0).abs() < 8 && (*y - self.spark.1).abs() < 8 {
            self.score += 1;
            self.spark = (self.random.range(8..152), self.random.range(16..112));
            sound::play(&assets::CHIME);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        screen.clear(assets::NIGHT);
        screen.sprite(self.spark.0 - 2, self.spark.1 - 2, &assets::SPARK);
        let wings = &assets::MOTH[clock::frame() as usize / 8 % 2];
        screen.sprite(self.moth.0 - 6, self.moth.1 - 6, wings);
        let after = screen.text(4, 4, "SPARKS ", assets::WHITE);
        screen.number(after, 4, self.score, assets::WHITE);
    }
}
