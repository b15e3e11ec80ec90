//! What there is to play. `cart.ron` is the easy way to write it, but constants work too.

use crate::spec::sound::{WAVE_TABLE_LENGTH, Wave};

/// A frequency, in 1/256 Hz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pitch(pub u32);

impl Pitch {
    /// A whole number of hertz.
    pub const fn from_hertz(hertz: u32) -> Self {
        Self(hertz.saturating_mul(256))
    }

    /// A note of the even-tempered scale, by its MIDI number: 60 is middle C, and 69 is 440 Hz.
    /// Numbers above 131 count as 131.
    ///
    /// Cost: 41 cycles.
    pub const fn from_midi(note: u8) -> Self {
        /// Notes 120 to 131. Each octave below is half the one above.
        static TOP_OCTAVE: [u32; 12] = [
            2_143_237, 2_270_680, 2_405_702, 2_548_752, 2_700_309, 2_860_878, 3_030_994, 3_211_227,
            3_402_176, 3_604_480, 3_818_814, 4_045_892,
        ];
        let note = if note > 131 { 131 } else { note };
        Self(TOP_OCTAVE[note as usize % 12] >> (10 - note / 12))
    }
}

/// What a note sounds like. Times are in frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instrument {
    /// The shape of the wave.
    pub wave: Wave,
    /// One period of [`Wave::User`]. The machine has room for one at a time: the last one played.
    pub table: Option<&'static [i8; WAVE_TABLE_LENGTH]>,
    /// How many 256ths of a pulse's period are high.
    pub duty: u8,
    /// The loudness at the envelope's peak.
    pub volume: u8,
    /// From -128, left, to 127, right.
    pub pan: i8,
    /// The time that a note takes to rise to its peak.
    pub attack: u8,
    /// The time that it then takes to fall to the sustain level.
    pub decay: u8,
    /// The level that it holds, where 255 is the peak.
    pub sustain: u8,
    /// The time that it takes to die away once it ends.
    pub release: u8,
    /// How fast the pitch slides: 1 is about an eighth of a semitone a second.
    pub slide: i16,
    /// What multiplies the pitch in each frame, over and over, with [`IN_TUNE`](Self::IN_TUNE) for
    /// 1: a vibrato or an arpeggio. It overrides the slide.
    pub wobble: &'static [u16],
}

impl Instrument {
    /// The entry of [`wobble`](Self::wobble) that leaves the pitch as it is.
    pub const IN_TUNE: u16 = 4096;

    /// A plain instrument, at 60% of full volume, to use as it is or to start from.
    ///
    /// ```
    /// use axel8_sdk::sound::{Instrument, Wave};
    ///
    /// static DRUM: Instrument = Instrument { decay: 6, sustain: 0, ..Instrument::new(Wave::Noise) };
    /// ```
    pub const fn new(wave: Wave) -> Self {
        Self {
            wave,
            table: None,
            duty: 128,
            volume: 153,
            pan: 0,
            attack: 0,
            decay: 0,
            sustain: 255,
            release: 2,
            slide: 0,
            wobble: &[],
        }
    }
}

/// One note of an effect or a track. They come in order of their starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// The frame in which it starts.
    pub start: u32,
    /// The frames until it is released.
    pub frames: u32,
    /// Its pitch.
    pub pitch: Pitch,
    /// Its share of the instrument's volume, where 255 is all.
    pub volume: u8,
    /// What plays it.
    pub instrument: &'static Instrument,
}

/// A sound effect: a few notes on one channel.
#[derive(Debug, PartialEq, Eq)]
pub struct Effect {
    /// Its notes.
    pub notes: &'static [Note],
    /// The frames for which it keeps its channel.
    pub frames: u32,
}

/// A piece of music.
#[derive(Debug, PartialEq, Eq)]
pub struct Music {
    /// The notes for each channel from the first. The last tracks give way to effects first.
    pub tracks: &'static [&'static [Note]],
    /// Its length in frames.
    pub frames: u32,
    /// The frame to go back to at the end, if it repeats.
    pub repeat_from: Option<u32>,
    /// How much longer the part that repeats really is than its whole frames, in 16,384ths of a
    /// frame. The player adds or drops a frame whenever these come to one, so the tempo holds.
    pub repeat_excess: i16,
}
