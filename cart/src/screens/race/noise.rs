//! What a race sounds like. The engine and the wind hold a channel each, and the music has two.

use crate::assets;
use crate::rules::{Contact, Craft, Event};
use crate::worlds::WorldName;
use axel8_sdk::sound::{self, Channel, Instrument, Music, Pitch};

/// The notes that last as long as the craft flies. Dropping it stops them.
pub struct Engine {
    motor: Option<Channel>,
    wind: Option<Channel>,
    was_boosting: bool,
    was_jostled: bool,
}

impl Engine {
    pub fn start() -> Self {
        let hold = |instrument: &'static Instrument| {
            let mut channel = Channel::reserve()?;
            channel.hold(instrument, Pitch::from_hertz(60));
            Some(channel)
        };
        Self {
            motor: hold(&assets::MOTOR),
            wind: hold(&assets::WIND),
            was_boosting: false,
            was_jostled: false,
        }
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
        if !core::mem::replace(&mut self.was_jostled, craft.jostled) && craft.jostled {
            sound::play(&assets::BUMP);
        }
    }
}

fn music_of(world: WorldName) -> &'static Music {
    match world {
        WorldName::Islands | WorldName::Data => &assets::TAILWIND,
        WorldName::Alpine => &assets::THIN_AIR,
        WorldName::Canyon => &assets::RED_DUST,
        WorldName::Fjords => &assets::NORTH_WIND,
    }
}

/// Plays what goes with something that has happened to a player.
pub fn announce(event: Event, player: usize, world: WorldName) {
    match event {
        // Both players hear the first one's countdown.
        Event::Count(_) | Event::Go if player > 0 => {}
        Event::Count(_) => sound::play(&assets::COUNT),
        Event::Go => {
            sound::play_music(music_of(world));
            sound::play(&assets::GO);
        }
        Event::Passed | Event::Finished => sound::play(&assets::GATE),
        Event::Missed | Event::Strayed => sound::play(&assets::MISS),
        Event::Crashed => sound::play(&assets::CRASH),
        Event::Recovered => {}
    }
}

/// Plays the end of a race.
pub fn fanfare() {
    sound::play_music(&assets::FANFARE);
}
