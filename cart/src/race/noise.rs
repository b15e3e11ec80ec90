//! What a race sounds like. The engine and the wind hold a channel each, and the music has two.

use super::craft::{Contact, Craft};
use super::trial::Event;
use crate::assets;
use axel8_sdk::sound::{self, Channel, Instrument, Pitch};

/// The notes that last as long as the craft flies. Dropping it stops them.
pub struct Engine {
    motor: Option<Channel>,
    wind: Option<Channel>,
    was_boosting: bool,
}

impl Engine {
    pub fn start() -> Self {
        let hold = |instrument: &'static Instrument| {
            let mut channel = Channel::reserve()?;
            channel.hold(instrument, Pitch::from_hertz(60));
            Some(channel)
        };
        Self { motor: hold(&assets::MOTOR), wind: hold(&assets::WIND), was_boosting: false }
    }

    /// Both rise with speed. The wind swells near the ground, and turns to gravel on it.
    pub fn follow(&mut self, craft: &Craft) {
        let speed = (craft.speed * 256).floor().clamp(0, 255) as u32;
        if let Some(motor) = &mut self.motor {
            let strain = craft.bank.signed().unsigned_abs() / 8;
            motor.set_pitch(Pitch(Pitch::from_hertz(28).0 + speed * 110 + strain));
            motor.set_volume(if craft.boosting { 70 } else { 42 });
        }
        if let Some(wind) = &mut self.wind {
            let (hertz, volume) = match craft.contact {
                Contact::Clear => (speed * 5, speed / 10),
                Contact::Low => (speed * 8, speed / 6),
                Contact::Scrape | Contact::Crash => (140, 110),
            };
            wind.set_pitch(Pitch::from_hertz(hertz));
            wind.set_volume(volume as u8);
        }
        if !core::mem::replace(&mut self.was_boosting, craft.boosting) && craft.boosting {
            sound::play(&assets::BOOST);
        }
    }
}

/// Plays what goes with an event on a course.
pub fn announce(event: Event, course: usize) {
    match event {
        Event::Count(_) => sound::play(&assets::COUNT),
        Event::Go => {
            sound::play_music([&assets::TAILWIND, &assets::THIN_AIR][course % 2]);
            sound::play(&assets::GO);
        }
        Event::Passed => sound::play(&assets::GATE),
        Event::Missed | Event::Strayed => sound::play(&assets::MISS),
        Event::Crashed => sound::play(&assets::CRASH),
        Event::Recovered => {}
        Event::Finished => sound::play_music(&assets::FANFARE),
    }
}
