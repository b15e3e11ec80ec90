//! Instruments, and what they play.

use super::Id;
use axel8_sdk::sound::{self as sdk, Pitch, Wave};
use axel8_sdk::spec::sound::WAVE_TABLE_LENGTH;
use std::collections::HashMap;

/// What a note takes of ROM.
pub const NOTE_BYTES: usize = 20;
/// Notes of this many frames are released one early, so that a repeated note is heard as two.
const SHORTEST_DETACHED: u32 = 5;

pub struct Instrument {
    /// All but the two below, which the SDK's type can only borrow.
    pub settings: sdk::Instrument,
    pub table: Option<[i8; WAVE_TABLE_LENGTH]>,
    pub wobble: Vec<u16>,
}

/// What notes need to know of an instrument.
#[derive(Clone, Copy)]
pub struct Player {
    pub sound: Sound,
    pub release: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sound {
    /// An instrument that needs no declaring.
    Plain(Wave),
    Declared(Id),
}

/// The instruments by name.
pub struct Band(HashMap<String, Player>);

impl Default for Band {
    fn default() -> Self {
        let plain = |(name, wave): (&str, Wave)| {
            let release = sdk::Instrument::new(wave).release;
            (name.into(), Player { sound: Sound::Plain(wave), release })
        };
        let waves = [("pulse", Wave::Pulse), ("triangle", Wave::Triangle), ("noise", Wave::Noise)];
        Self(waves.map(plain).into())
    }
}

impl Band {
    pub fn add(&mut self, name: &str, id: Id, release: u8) {
        self.0.insert(name.into(), Player { sound: Sound::Declared(id), release });
    }

    pub fn player(&self, name: &str) -> Result<Player, String> {
        let built_in = "\"pulse\", \"triangle\" or \"noise\"";
        let unknown = || format!("{name:?} is not in `instruments`, nor {built_in}");
        self.0.get(name).copied().ok_or_else(unknown)
    }
}

/// A note. Those of an [`Effect`] or of [`Music`] are timed in frames.
#[derive(Clone, Copy)]
pub struct Note {
    pub start: u32,
    pub end: u32,
    pub pitch: Pitch,
    pub volume: u8,
    pub player: Player,
}

impl Note {
    /// The frames until it is released.
    pub fn held_for(&self) -> u32 {
        let length = self.end - self.start;
        length - u32::from(length >= SHORTEST_DETACHED)
    }
}

pub struct Effect {
    pub notes: Vec<Note>,
    pub frames: u32,
}

pub struct Music {
    pub tracks: Vec<Vec<Note>>,
    /// Its exact length. This and the next are seldom whole numbers of frames.
    pub frames: f64,
    pub repeat_from: Option<f64>,
}

impl Music {
    /// What rounding its ends to whole frames takes from the part that repeats, in 16,384ths.
    pub fn repeat_excess(&self) -> i16 {
        let lost = |frames: f64| frames - frames.round();
        self.repeat_from
            .map_or(0, |from| ((lost(self.frames) - lost(from)) * 16_384.0).round() as i16)
    }
}
