//! One player's view of a race.

use super::chase::{Chase, Framing};
use super::rings::Rings;
use crate::rules::{Event, Phase, Race, Racer};
use crate::save::Switch;
use crate::ui::{HEIGHT, WIDTH};
use axel8_sdk::math::Fixed;
use axel8_terrain::{Camera, Viewport, World};

/// The halves of a split screen, with two rows between them.
const HALVES: [Viewport; 2] = [
    Viewport::new(0, 0, WIDTH, HEIGHT / 2 - 1),
    Viewport::new(0, HEIGHT / 2 + 1, WIDTH, HEIGHT / 2 - 1),
];

pub struct Seat {
    pub viewport: Viewport,
    pub framing: &'static Framing,
    pub camera: Camera,
    pub rings: Rings,
    /// The last thing that happened, and frames since.
    pub news: (Event, u32),
    /// Frames since the craft was put in place.
    pub age: u32,
    chase: Chase,
}

impl Seat {
    pub fn new(race: &Race, player: usize) -> Self {
        let racer = &race.racers[player];
        let is_alone = race.players().len() == 1;
        Self {
            viewport: if is_alone { Viewport::SCREEN } else { HALVES[player] },
            framing: if is_alone { &Framing::WHOLE_SCREEN } else { &Framing::HALF_SCREEN },
            camera: Camera::default(),
            rings: Rings::new(racer),
            news: (Event::Recovered, 0),
            age: 0,
            chase: Chase::beside(&racer.craft),
        }
        .aimed(racer, &race.world)
    }

    fn aimed(mut self, racer: &Racer, world: &World) -> Self {
        self.aim(racer, world, Fixed::ZERO);
        self
    }

    /// Follows the racer through a frame.
    pub fn step(&mut self, racer: &Racer) {
        self.age += 1;
        self.news = racer.event.map_or((self.news.0, self.news.1 + 1), |event| (event, 0));
        match racer.event {
            Some(Event::Passed) => self.rings.pass(racer),
            Some(Event::Missed | Event::Finished) => self.rings = Rings::new(racer),
            Some(Event::Recovered) => {
                self.rings = Rings::new(racer);
                self.chase = Chase::behind(&racer.craft);
                self.age = 0;
            }
            _ => {}
        }
        let lag = if matches!(racer.phase, Phase::Countdown(_)) { 28 } else { 9 };
        self.chase.step(&racer.craft, self.framing, lag);
    }

    /// Brings the camera up to date, with a share of its banking. Past the finish it stays behind.
    pub fn aim(&mut self, racer: &Racer, world: &World, banking: Fixed) {
        if racer.phase != Phase::Finished {
            let banking = if Switch::LevelHorizon.is_on() { Fixed::ZERO } else { banking };
            self.camera = self.chase.camera(&racer.craft, world, self.framing, banking);
        }
    }
}
