//! Effects and music: lines of notes, timed in frames.

use super::context::Context;
use super::instruments::within;
use crate::files::FileError;
use crate::import::notation::Line;
use crate::model::Asset;
use crate::model::sound::{self, Band, Note};
use crate::source::{Named, Text};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::spec::sound::CHANNELS;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Effect<'a> {
    instrument: Text<'a>,
    /// Frames in a step.
    step: Option<u8>,
    notes: Text<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Music<'a> {
    /// Beats a minute.
    tempo: f64,
    steps_per_beat: Option<u8>,
    repeat: Option<bool>,
    /// Steps that are not repeated.
    #[serde(default)]
    intro: u32,
    tracks: Vec<Track<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct Track<'a> {
    instrument: Text<'a>,
    notes: Text<'a>,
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
    fn read(&self, context: &Context, band: &Band, name: &str) -> Result<sound::Effect, FileError> {
        let step = within("step", self.step.unwrap_or(3).into(), 1.0..=255.0);
        let clock = Clock(step.map_err(context.blame(name))?);
        let line = Line::read(context.source, band, &self.instrument, &self.notes)?;
        let silent = |note: &Note| clock.frame(note.end) + u32::from(note.player.release);
        let frames = line.notes.last().map_or(0, silent).max(clock.frame(line.steps));
        Ok(sound::Effect { notes: clock.time(&line), frames })
    }
}

impl Music<'_> {
    fn read(&self, context: &Context, band: &Band, name: &str) -> Result<sound::Music, FileError> {
        let source = context.source;
        let clock = self.clock().map_err(context.blame(name))?;
        if !(1..=CHANNELS).contains(&self.tracks.len()) {
            return Err(source.error(name, format_args!("music needs 1 to {CHANNELS} tracks")));
        }
        let mut steps = 0;
        let mut tracks = Vec::new();
        for track in &self.tracks {
            let line = Line::read(source, band, &track.instrument, &track.notes)?;
            steps = line.steps.max(steps);
            tracks.push(clock.time(&line));
        }
        if self.intro >= steps {
            return Err(source.error(name, format_args!("`intro` must be below its {steps} steps")));
        }
        let repeat_from = self.repeat.unwrap_or(true).then(|| clock.exact(self.intro));
        Ok(sound::Music { tracks, frames: clock.exact(steps), repeat_from })
    }

    fn clock(&self) -> Result<Clock, String> {
        let per_beat =
            within("steps_per_beat", self.steps_per_beat.unwrap_or(4).into(), 1.0..=48.0)?;
        let frames_a_minute = f64::from(60 * FRAMES_PER_SECOND);
        // At the fastest, a step is a frame.
        let tempo = within("tempo", self.tempo, 10.0..=frames_a_minute / per_beat)?;
        Ok(Clock(frames_a_minute / (tempo * per_beat)))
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
