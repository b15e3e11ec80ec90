//! Effects and music: lines of notes, timed in frames.

use super::context::Context;
use super::instruments::within;
use super::midi;
use crate::files::FileError;
use crate::import::notation::Line;
use crate::import::{Wanted, refuse_foreign};
use crate::model::Asset;
use crate::model::sound::{self, Band, Note};
use crate::source::{Named, Text};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::spec::sound::CHANNELS;
use serde::Deserialize;

const FRAMES_A_MINUTE: f64 = 60.0 * FRAMES_PER_SECOND as f64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Effect<'a> {
    instrument: Option<Text<'a>>,
    /// Frames in a step.
    step: Option<u8>,
    notes: Option<Text<'a>>,
    /// Always refused, but with advice that fits the file.
    file: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Music<'a> {
    /// A MIDI file.
    file: Option<Text<'a>>,
    /// Beats a minute.
    tempo: Option<f64>,
    steps_per_beat: Option<u8>,
    repeat: Option<bool>,
    /// Steps that are not repeated.
    #[serde(default)]
    intro: u32,
    #[serde(default)]
    tracks: Vec<Track<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Track<'a> {
    pub instrument: Text<'a>,
    pub notes: Option<Text<'a>>,
    /// These three choose among the parts of a MIDI file.
    pub track: Option<usize>,
    pub channel: Option<u8>,
    pub name: Option<Text<'a>>,
    /// Semitones.
    pub transpose: Option<i8>,
}

pub fn convert(
    context: &mut Context,
    band: &Band,
    effects: &Named<Effect>,
    music: &Named<Music>,
) -> Result<(), FileError> {
    for (name, effect) in effects.iter() {
        let effect = effect.read(context, band, name)?;
        context.add(name, Asset::Effect(effect))?;
    }
    for (name, piece) in music.iter() {
        let piece = piece.read(context, band, name)?;
        context.add(name, Asset::Music(piece))?;
    }
    Ok(())
}

impl Effect<'_> {
    fn read(
        &self,
        context: &mut Context,
        band: &Band,
        name: &str,
    ) -> Result<sound::Effect, FileError> {
        if let Some(file) = &self.file {
            refuse_foreign(&context.input(file)?, Wanted::Sound)?;
        }
        let (Some(instrument), Some(notes), None) = (&self.instrument, &self.notes, &self.file)
        else {
            return Err(context
                .source
                .error(name, "an effect needs `instrument` and `notes`, and takes no `file`"));
        };
        let step = within("step", self.step.unwrap_or(3).into(), 1.0..=255.0);
        let clock = Clock(step.map_err(context.blame(name))?);
        let line = Line::read(context.source, band, instrument, notes)?;
        let silent = |note: &Note| clock.frame(note.end) + u32::from(note.player.release);
        let frames = line.notes.last().map_or(0, silent).max(clock.frame(line.steps));
        Ok(sound::Effect { notes: clock.time(&line), frames })
    }
}

impl Music<'_> {
    fn read(
        &self,
        context: &mut Context,
        band: &Band,
        name: &str,
    ) -> Result<sound::Music, FileError> {
        let per_beat =
            within("steps_per_beat", self.steps_per_beat.unwrap_or(4).into(), 1.0..=48.0);
        let per_beat = per_beat.map_err(context.blame(name))?;
        // At the fastest, a step is a frame.
        let tempo =
            self.tempo.map(|tempo| within("tempo", tempo, 10.0..=FRAMES_A_MINUTE / per_beat));
        let tempo = tempo.transpose().map_err(context.blame(name))?;
        // A MIDI file that is given no tracks chooses its own.
        if !(usize::from(self.file.is_none())..=CHANNELS).contains(&self.tracks.len()) {
            return Err(context
                .source
                .error(name, format_args!("music needs 1 to {CHANNELS} tracks")));
        }
        let music = match (&self.file, tempo) {
            (Some(file), _) => midi::read(
                context,
                band,
                file,
                &self.tracks,
                tempo,
                f64::from(self.intro) / per_beat,
            )?,
            (None, Some(tempo)) => {
                self.read_notes(context, band, Clock(FRAMES_A_MINUTE / (tempo * per_beat)))?
            }
            (None, None) => {
                return Err(context.source.error(name, "music needs a `tempo`, or a MIDI `file`"));
            }
        };
        if music.repeat_from.is_some_and(|from| from.round() >= music.frames.round()) {
            return Err(context.source.error(name, "`intro` must be shorter than the piece"));
        }
        let repeat_from = music.repeat_from.filter(|_| self.repeat.unwrap_or(true));
        Ok(sound::Music { repeat_from, ..music })
    }

    fn read_notes(
        &self,
        context: &Context,
        band: &Band,
        clock: Clock,
    ) -> Result<sound::Music, FileError> {
        let mut steps = 0;
        let mut tracks = Vec::new();
        for track in &self.tracks {
            let Track {
                instrument,
                notes: Some(notes),
                track: None,
                channel: None,
                name: None,
                transpose: None,
            } = track
            else {
                let cause =
                    "with no MIDI `file`, a track needs `instrument` and `notes`, and no more";
                return Err(context.source.error(&track.instrument, cause));
            };
            let line = Line::read(context.source, band, instrument, notes)?;
            steps = line.steps.max(steps);
            tracks.push(clock.time(&line));
        }
        Ok(sound::Music {
            tracks,
            frames: clock.exact(steps),
            repeat_from: Some(clock.exact(self.intro)),
        })
    }
}

/// Frames in a step. Each note is rounded on its own, so a tempo that does not divide never drifts.
#[derive(Clone, Copy)]
struct Clock(f64);

impl Clock {
    fn exact(self, step: u32) -> f64 {
        f64::from(step) * self.0
    }

    fn frame(self, step: u32) -> u32 {
        self.exact(step).round() as u32
    }

    /// A line's notes, timed in frames.
    fn time(self, line: &Line) -> Vec<Note> {
        let timed = |&note: &Note| Note {
            start: self.frame(note.start),
            end: self.frame(note.end),
            ..note
        };
        line.notes.iter().map(timed).collect()
    }
}
