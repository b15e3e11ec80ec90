//! Standard MIDI files, as parts whose notes are timed in beats.

use super::{Wanted, refuse_foreign};
use crate::files::{self, FileError};
use crate::model::score::{Key, Part, Score};
use midly::{Format, MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};
use std::collections::BTreeMap;
use std::path::Path;

/// The largest file, in bytes. A long orchestral piece takes a tenth of it.
const MAX_BYTES: u64 = 4 << 20;
/// The numbers of controllers.
const VOLUME: u8 = 7;
const EXPRESSION: u8 = 11;
const PEDAL: u8 = 64;
/// The volume at which a channel starts, which is taken as full.
const USUAL_VOLUME: f64 = 100.0;

pub fn read(path: &Path) -> Result<Score, FileError> {
    refuse_foreign(path, Wanted::Sound)?;
    let bytes = files::read(path, MAX_BYTES)?;
    let invalid = |cause| FileError::invalid(path.display(), cause);
    let file = Smf::parse(&bytes).map_err(|error| {
        invalid(format!("cannot read it as a MIDI file: {}", error.kind().message()))
    })?;
    if file.header.format == Format::Sequential {
        return Err(invalid(
            "it is a MIDI file of format 2, with several songs: export one, as format 1".into(),
        ));
    }
    // Time that is counted in seconds has no tempo, so it keeps the usual two beats a second.
    let (ticks_per_beat, has_tempo) = match file.header.timing {
        Timing::Metrical(ticks) => (f64::from(ticks.as_int()), true),
        Timing::Timecode(rate, ticks) => (f64::from(rate.as_f32()) * f64::from(ticks) / 2.0, false),
    };
    if ticks_per_beat == 0.0 {
        return Err(invalid("its beats have no ticks".into()));
    }

    // A controller in one track acts on its channel's notes in all of them.
    let mut events = Vec::new();
    for (track, list) in file.tracks.iter().enumerate() {
        let mut tick = 0;
        for event in list {
            tick += u64::from(event.delta.as_int());
            events.push((tick, track, event.kind));
        }
    }
    events.sort_by_key(|&(tick, ..)| tick);

    let mut score = Score::default();
    let mut names = BTreeMap::new();
    let mut channels: [Channel; 16] = Default::default();
    for (tick, track, event) in events {
        score.beats = tick as f64 / ticks_per_beat;
        match event {
            TrackEventKind::Meta(MetaMessage::Tempo(microseconds)) if has_tempo => {
                score.tempos.push((score.beats, f64::from(microseconds.as_int()) / 1e6));
            }
            TrackEventKind::Meta(MetaMessage::TrackName(name)) => {
                names.entry(track).or_insert(String::from_utf8_lossy(name));
            }
            TrackEventKind::Midi { channel, message } => {
                channels[usize::from(channel.as_int())].hear(track, score.beats, message);
            }
            _ => {}
        }
    }
    for (number, mut channel) in (1..).zip(channels) {
        channel.finish(score.beats);
        for (track, keys) in channel.played {
            let name = names.get(&track).map_or("", |name| name.trim_matches(['\0', ' '])).into();
            score.parts.push(Part {
                track: track + 1,
                channel: number,
                name,
                keys,
                bends: channel.bends,
            });
        }
    }
    score.parts.sort_by_key(|part| part.track);
    if score.parts.is_empty() { Err(invalid("it has no notes".into())) } else { Ok(score) }
}

#[derive(Default)]
struct Channel {
    /// The keys that have been struck, by track.
    played: BTreeMap<usize, Vec<Key>>,
    /// For each track and pitch, the places in `played` of the keys that are down, oldest first.
    down: BTreeMap<(usize, u8), std::collections::VecDeque<usize>>,
    /// The track and place of each key that only the pedal holds, while that is pressed.
    pedal: Option<Vec<(usize, usize)>>,
    volume: Option<u8>,
    expression: Option<u8>,
    bends: bool,
}

impl Channel {
    fn hear(&mut self, track: usize, beat: f64, message: MidiMessage) {
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                self.strike(track, beat, key.as_int(), vel.as_int())
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                let place =
                    self.down.get_mut(&(track, key.as_int())).and_then(|places| places.pop_front());
                if let Some(place) = place {
                    self.lift(track, place, beat);
                }
            }
            MidiMessage::Controller { controller, value } => match controller.as_int() {
                VOLUME => self.volume = Some(value.as_int()),
                EXPRESSION => self.expression = Some(value.as_int()),
                PEDAL if value >= 64 => _ = self.pedal.get_or_insert_default(),
                PEDAL => self.lift_pedal(beat),
                _ => {}
            },
            MidiMessage::PitchBend { bend } => self.bends |= bend.as_int() != 0,
            _ => {}
        }
    }

    fn strike(&mut self, track: usize, beat: f64, pitch: u8, velocity: u8) {
        let share =
            |level: Option<u8>, full: f64| level.map_or(1.0, |level| f64::from(level) / full);
        let loudness = share(Some(velocity), 127.0)
            * share(self.volume, USUAL_VOLUME)
            * share(self.expression, 127.0);
        let keys = self.played.entry(track).or_default();
        self.down.entry((track, pitch)).or_default().push_back(keys.len());
        keys.push(Key {
            start: beat,
            lifted: beat,
            end: beat,
            pitch,
            volume: (loudness * 255.0).round() as u8,
        });
    }

    fn key(&mut self, track: usize, place: usize) -> &mut Key {
        &mut self.played.get_mut(&track).expect("it has been struck")[place]
    }

    fn lift(&mut self, track: usize, place: usize, beat: f64) {
        let key = self.key(track, place);
        key.lifted = beat;
        key.end = beat;
        if let Some(held) = &mut self.pedal {
            held.push((track, place));
        }
    }

    fn lift_pedal(&mut self, beat: f64) {
        for (track, place) in self.pedal.take().unwrap_or_default() {
            self.key(track, place).end = beat;
        }
    }

    /// Ends whatever still sounds.
    fn finish(&mut self, beat: f64) {
        for ((track, _), places) in std::mem::take(&mut self.down) {
            places.into_iter().for_each(|place| self.lift(track, place, beat));
        }
        self.lift_pedal(beat);
    }
}
