//! One climb: the rules, the camera and the water.

use crate::assets;
use crate::frog::Frog;
use crate::tower::{self, FIREFLY, GROUND, TILE, Tower};
use axel8_sdk::input::Pad;
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Screen, clock, sound};

const FIREFLY_POINTS: i32 = 5;

pub struct Climb {
    pub frog: Frog,
    pub tower: Tower,
    /// The `y` of the top of the screen. It never goes back down.
    top: i32,
    water: Fixed,
    /// The smallest `y` that the frog has reached.
    highest: i32,
    fireflies: i32,
}

impl Climb {
    pub fn new() -> Self {
        Self {
            frog: Frog::new(),
            tower: Tower::new(),
            top: GROUND - 104,
            water: Fixed::from_int(GROUND + 12),
            highest: GROUND,
            fireflies: 0,
        }
    }

    /// The rows climbed.
    pub fn height(&self) -> i32 {
        (GROUND - self.highest) / TILE
    }

    pub fn score(&self) -> i32 {
        self.height() + self.fireflies * FIREFLY_POINTS
    }

    pub fn is_over(&self) -> bool {
        self.frog.feet().1 > self.water.floor() + 8
    }

    pub fn update(&mut self, pad: Pad) {
        self.tower.update(self.top);
        self.frog.update(pad, &mut self.tower);
        self.meet_insects();

        let (_, y) = self.frog.feet();
        self.highest = self.highest.min(y);
        self.top -= (self.top + 56 - y).max(0) / 8;
        // The water quickens with height, and is never left far behind.
        let rise = Fixed::from_ratio(24 + self.height(), 400);
        self.water = (self.water - rise).min(Fixed::from_int(self.top + 130));
    }

    fn meet_insects(&mut self) {
        let (x, feet) = self.frog.feet();
        for (x, y) in [(x - 3, feet - 2), (x + 3, feet - 2), (x, feet - 8)] {
            if self.tower.tile_at(x, y) == Some(FIREFLY) {
                self.tower.remove_at(x, y);
                self.fireflies += 1;
                sound::play(&assets::GULP);
            }
        }
        for (wasp_x, wasp_y, _) in self.tower.wasps(self.top) {
            if (wasp_x - x).abs() < 7 && (wasp_y - (feet - 4)).abs() < 7 {
                self.frog.meet_wasp(wasp_x, wasp_y);
            }
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        self.tower.draw(screen, self.top);
        self.frog.draw(screen);

        let level = self.water.floor();
        let swell = Angle::from_degrees(4) * (clock::frame() % 90) as i32;
        for x in (0..tower::WIDTH).step_by(4) {
            let crest = level + ((swell + Angle::from_degrees(9) * x).sin() * 2).floor();
            screen.fill_rect(x, crest, 4, 1, assets::FOAM);
            screen.dither_rect(x, crest + 1, 4, level + 6 - crest, 0xA5A5, assets::WATER);
        }
        screen.fill_rect(0, level + 6, tower::WIDTH, 120, assets::WATER);
        screen.set_camera(0, 0);
    }
}
