//! Music with any number of notes at a time, and fitting it to voices that play one each.

use super::sound::{Note, Player};
use axel8_sdk::sound::Pitch;
use axel8_sdk::spec::FRAMES_PER_SECOND;

/// The channel on which a key is a drum, and not a pitch.
const DRUMS: u8 = 10;
/// The longest that a drum sounds, in frames. Its key may be held for any time.
const DRUM_FRAMES: u32 = 4;
/// Seconds in a beat until a tempo is set.
const USUAL_BEAT: f64 = 0.5;

/// Times are in beats.
#[derive(Default)]
pub struct Score {
    pub parts: Vec<Part>,
    /// Each beat at which the tempo changes, in order, with the seconds in a beat from then on.
    pub tempos: Vec<(f64, f64)>,
    pub beats: f64,
}

/// What one track plays on one channel. Both are counted from 1, as editors show them.
pub struct Part {
    pub track: usize,
    pub channel: u8,
    pub name: String,
    pub keys: Vec<Key>,
    pub bends: bool,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub start: f64,
    pub lifted: f64,
    /// When it stops sounding, which the pedal may put off.
    pub end: f64,
    /// Its MIDI number.
    pub pitch: u8,
    pub volume: u8,
}

impl Part {
    pub fn is_drums(&self) -> bool {
        self.channel == DRUMS
    }

    /// As `cart.ron` would choose it.
    pub fn describe(&self) -> String {
        let name =
            if self.name.is_empty() { String::new() } else { format!(", name: {:?}", self.name) };
        format!("(track: {}, channel: {}{name})", self.track, self.channel)
    }
}

/// From beats to frames. For each change of tempo it has the beat, the frame, and frames a beat.
pub struct Clock(Vec<[f64; 3]>);

impl Clock {
    pub fn new(tempos: &[(f64, f64)]) -> Self {
        let frames = |seconds| seconds * f64::from(FRAMES_PER_SECOND);
        let mut clock = Self(vec![[0.0, 0.0, frames(USUAL_BEAT)]]);
        for &(beat, seconds) in tempos {
            clock.0.push([beat, clock.exact(beat), frames(seconds)]);
        }
        clock
    }

    pub fn exact(&self, beat: f64) -> f64 {
        let [since, frame, pace] = self.0[self.0.partition_point(|change| change[0] <= beat) - 1];
        frame + (beat - since) * pace
    }

    fn frame(&self, beat: f64) -> u32 {
        self.exact(beat).round() as u32
    }
}

/// One of the machine's channels, and what it has been given to play.
pub struct Voice {
    player: Player,
    transpose: i8,
    pub notes: Vec<Note>,
    /// The frame in which the last note's key was lifted, and that note's rank.
    last: (u32, i32),
}

impl Voice {
    pub fn new(player: Player, transpose: i8) -> Self {
        Self { player, transpose, notes: Vec::new(), last: (0, 0) }
    }

    fn started_before(&self, frame: u32) -> bool {
        self.notes.last().is_none_or(|note| note.start < frame)
    }
}

/// Shares the notes of some parts among some voices, and gives how many were lost or cut short.
/// The first voice takes the top of a chord, or the deepest of some drums.
pub fn arrange(parts: &[&Part], clock: &Clock, voices: &mut [Voice]) -> usize {
    let mut keys: Vec<(Key, bool)> =
        parts.iter().flat_map(|part| part.keys.iter().map(|&key| (key, part.is_drums()))).collect();
    let rank = |&(key, is_drum): &(Key, bool)| match is_drum {
        true => -i32::from(drum_pitch(key.pitch)),
        false => key.pitch.into(),
    };
    keys.sort_by_key(|entry| (clock.frame(entry.0.start), -rank(entry)));

    let mut lost = 0;
    for entry @ (key, is_drum) in keys {
        let start = clock.frame(key.start);
        let frame = |beat| {
            clock.frame(beat).clamp(start + 1, if is_drum { start + DRUM_FRAMES } else { u32::MAX })
        };
        let lifted = frame(key.lifted);
        // Players let one note run into the next, so a voice that is nearly done is free.
        let is_free =
            |voice: &Voice| voice.started_before(start) && voice.last.0 <= start.midpoint(lifted);
        let gives_way = |voice: &Voice| voice.started_before(start) && voice.last.1 <= rank(&entry);
        let free = voices.iter().position(is_free);
        lost += usize::from(free.is_none());
        let Some(chosen) = free.or_else(|| voices.iter().rposition(gives_way)) else { continue };

        let voice = &mut voices[chosen];
        if let Some(last) = voice.notes.last_mut() {
            last.end = last.end.min(start);
        }
        let pitch = if is_drum { drum_pitch(key.pitch) } else { key.pitch };
        let pitch = Pitch::from_midi(pitch.saturating_add_signed(voice.transpose));
        voice.notes.push(Note {
            start,
            end: frame(key.end),
            pitch,
            volume: key.volume,
            player: voice.player,
        });
        voice.last = (lifted, rank(&entry));
    }
    lost
}

/// The pitch of noise that is most like a drum of General MIDI.
fn drum_pitch(key: u8) -> u8 {
    match key {
        // Bass drums; toms, from low to high; snares and claps; and cymbals and the rest.
        35 | 36 => 60,
        41 | 43 | 45 | 47 | 48 | 50 => key + 28,
        37..=40 => 91,
        _ => 108,
    }
}
