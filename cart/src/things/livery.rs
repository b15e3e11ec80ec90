//! How the racers are told apart.

use crate::assets::{self, GREEN, ORANGE, PINK, RED};
use crate::rules::{Mode, RACERS};
use axel8_terrain::Model;

/// A racer's name and paint.
pub struct Livery {
    pub name: &'static str,
    pub color: u8,
    pub model: &'static Model,
}

static PAINTS: [(u8, &Model); RACERS] = [
    (RED, &assets::RED_CRAFT),
    (PINK, &assets::PINK_CRAFT),
    (GREEN, &assets::GREEN_CRAFT),
    (ORANGE, &assets::ORANGE_CRAFT),
];

impl Livery {
    /// That of the racer with this number.
    pub fn of(number: usize, mode: Mode) -> Self {
        let names = match mode.players() {
            1 => ["You", "Flamingo", "Mantis", "Hornet"],
            _ => ["Player 1", "Player 2", "Mantis", "Hornet"],
        };
        let (color, model) = PAINTS[number];
        Self { name: names[number], color, model }
    }
}
