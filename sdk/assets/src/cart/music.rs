//! Effects and music: lines of notes, timed in frames.

use super::instruments::{Band, within};
use super::module::{Module, SOUND, array};
use super::notation::{Line, Note};
use super::source::{Named, Text};
use crate::files::FileError;
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::spec::sound::CHANNELS;
use serde::Deserialize;

/// What a note takes of ROM.
const NOTE_BYTES: usize = 20;
/// Notes of this many frames are released one early, so that a repeated note is heard as two.
const SHORTEST_DETACHED: u32 = 5;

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
    module: &mut Module,
    band: &Band,
    effects: &Named<Effect>,
    music: &Named<Music>,
) -> Result<(), FileError> {
    effects.iter().try_for_each(|(name, effect)| effect.define(module, band, name))?;
    music.iter().try_for_each(|(name, piece)| piece.define(module, band, name))
}

impl Effect<'_> {
    fn define(&self, module: &mut Module, band: &Band, name: &str) -> Result<(), FileError> {
        let (source, item) = (module.source, module.claim(name)?);
        let step = within("step", self.step.unwrap_or(3).into(), 1.0..=255.0);
        let clock = Clock(step.map_err(|cause| source.error(name, cause))?);
        let line = Line::read(source, band, &self.instrument, &self.notes)?;
        let silent = |note: &Note| clock.frame(note.end) + u32::from(note.player.release);
        let frames = line.notes.last().map_or(0, silent).max(clock.frame(line.steps));
        let notes = clock.code(module, name, &line)?;
        let value = format!("{SOUND}::Effect {{ frames: {frames}, notes: {notes} }}");
        module.define("A sound effect.", &item, &format!("{SOUND}::Effect"), value);
        Ok(())
    }
}

impl Music<'_> {
    fn define(&self, module: &mut Module, band: &Band, name: &str) -> Result<(), FileError> {
        let (source, item) = (module.source, module.claim(name)?);
        let clock = self.clock().map_err(|cause| source.error(name, cause))?;
        if !(1..=CHANNELS).contains(&self.tracks.len()) {
            return Err(source.error(name, format_args!("music needs 1 to {CHANNELS} tracks")));
        }
        let (mut steps, mut tracks) = (0, Vec::new());
        for track in &self.tracks {
            let line = Line::read(source, band, &track.instrument, &track.notes)?;
            steps = line.steps.max(steps);
            tracks.push(clock.code(module, name, &line)?);
        }
        if self.intro >= steps {
            return Err(source.error(name, format_args!("`intro` must be below its {steps} steps")));
        }
        let repeat_from = self.repeat.unwrap_or(true).then(|| clock.frame(self.intro));
        let (frames, tracks) = (clock.frame(steps), array(tracks));
        let value = format!(
            "{SOUND}::Music {{ frames: {frames}, repeat_from: {repeat_from:?}, tracks: &{tracks} }}"
        );
        module.define("A piece of music.", &item, &format!("{SOUND}::Music"), value);
        Ok(())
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
    fn frame(self, step: u32) -> u32 {
        (f64::from(step) * self.0).round() as u32
    }

    /// An expression for a slice of a line's notes.
    fn code(self, module: &mut Module, name: &str, line: &Line) -> Result<String, FileError> {
        module.spend(name, line.notes.len() * NOTE_BYTES)?;
        let note = |&Note { start, end, pitch, volume, player }: &Note| {
            let (start, length) = (self.frame(start), self.frame(end) - self.frame(start));
            let frames = length - u32::from(length >= SHORTEST_DETACHED);
            format!(
                "{SOUND}::Note {{ start: {start}, frames: {frames}, pitch: {SOUND}::{pitch:?}, \
                 volume: {volume}, instrument: {} }}",
                player.reference
            )
        };
        Ok(format!("&{}", array(line.notes.iter().map(note))))
    }
}
