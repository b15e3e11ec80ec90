//! Instruments, from musicians' units to the synthesiser's.

use super::context::Context;
use crate::files::FileError;
use crate::model::Asset;
use crate::model::sound::{self, Band};
use crate::source::Named;
use axel8_sdk::sound::{Instrument, Wave};
use axel8_sdk::spec::sound::{SLIDES_PER_SECOND, WAVE_TABLE_LENGTH};
use serde::Deserialize;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

/// The most notes in an arpeggio.
const MAX_ARPEGGIO: usize = 64;

/// An instrument as `cart.ron` gives it. What it leaves out is as in [`Instrument::new`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    wave: Shape,
    duty: Option<f64>,
    volume: Option<f64>,
    pan: f64,
    attack: u8,
    decay: u8,
    sustain: Option<f64>,
    release: Option<u8>,
    slide: f64,
    vibrato: Option<Vibrato>,
    arpeggio: Option<Arpeggio>,
}

#[derive(Default, Deserialize)]
enum Shape {
    #[default]
    Pulse,
    Triangle,
    Noise,
    User(Vec<i8>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vibrato {
    depth: f64,
    frames: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arpeggio {
    semitones: Vec<f64>,
    frames: u8,
}

pub fn convert(context: &mut Context, recipes: &Named<Recipe>) -> Result<Band, FileError> {
    let mut band = Band::default();
    for (name, recipe) in recipes.iter() {
        let instrument = recipe.instrument().map_err(context.blame(name))?;
        let release = instrument.settings.release;
        let id = context.add(name, Asset::Instrument(instrument))?;
        band.add(name, id, release);
    }
    Ok(band)
}

impl Recipe {
    fn instrument(&self) -> Result<sound::Instrument, String> {
        let (wave, table) = match &self.wave {
            Shape::Pulse => (Wave::Pulse, None),
            Shape::Triangle => (Wave::Triangle, None),
            Shape::Noise => (Wave::Noise, None),
            Shape::User(levels) if WAVE_TABLE_LENGTH.is_multiple_of(levels.len()) => {
                let level = |index| levels[index * levels.len() / WAVE_TABLE_LENGTH];
                (Wave::User, Some(std::array::from_fn(level)))
            }
            Shape::User(_) => return Err("a `User` wave needs 2, 4, 8, 16 or 32 levels".into()),
        };
        let plain = Instrument::new(wave);
        let share = |field, percent: Option<f64>, range, whole: f64, default| match percent {
            Some(percent) => Ok((within(field, percent, range)? * whole / 100.0).round() as u8),
            None => Ok::<_, String>(default),
        };
        let slide = within("slide", self.slide, -3000.0..=3000.0)? / f64::from(SLIDES_PER_SECOND);
        let settings = Instrument {
            duty: share("duty", self.duty, 1.0..=99.0, 256.0, plain.duty)?,
            volume: share("volume", self.volume, 0.0..=100.0, 255.0, plain.volume)?,
            pan: (within("pan", self.pan, -100.0..=100.0)? * 1.27).round() as i8,
            attack: self.attack,
            decay: self.decay,
            sustain: share("sustain", self.sustain, 0.0..=100.0, 255.0, plain.sustain)?,
            release: self.release.unwrap_or(plain.release),
            slide: ((ratio(slide) - 1.0) * 65_536.0).round() as i16,
            ..plain
        };
        Ok(sound::Instrument { settings, table, wobble: self.wobble()? })
    }

    /// What multiplies the pitch in each frame.
    fn wobble(&self) -> Result<Vec<u16>, String> {
        let semitones: Vec<f64> = match (&self.vibrato, &self.arpeggio) {
            (None, None) => Vec::new(),
            (Some(Vibrato { depth, frames }), None) if self.slide == 0.0 => {
                let depth = within("depth", *depth, 0.0..=12.0)?;
                let period = within("frames", (*frames).into(), 3.0..=255.0)?;
                (0..*frames).map(|frame| depth * (TAU * f64::from(frame) / period).sin()).collect()
            }
            (None, Some(Arpeggio { semitones, frames })) if self.slide == 0.0 => {
                within("frames", (*frames).into(), 1.0..=255.0)?;
                if !(1..=MAX_ARPEGGIO).contains(&semitones.len()) {
                    return Err(format!("an arpeggio needs 1 to {MAX_ARPEGGIO} `semitones`"));
                }
                let steps = semitones.iter().map(|&step| within("semitones", step, -36.0..=36.0));
                let held = steps.flat_map(|step| std::iter::repeat_n(step, (*frames).into()));
                held.collect::<Result<_, _>>()?
            }
            _ => return Err("it can have only one of `slide`, `vibrato` and `arpeggio`".into()),
        };
        let factor = |step| (ratio(step) * f64::from(Instrument::IN_TUNE)).round() as u16;
        Ok(semitones.into_iter().map(factor).collect())
    }
}

/// What multiplies a pitch to raise it by some semitones.
fn ratio(semitones: f64) -> f64 {
    (semitones / 12.0).exp2()
}

/// `value`, if it lies in the range for its field.
pub fn within(field: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, String> {
    let (low, high) = (range.start(), range.end());
    let outside = || format!("`{field}` is {value}, and must be from {low} to {high}");
    range.contains(&value).then_some(value).ok_or_else(outside)
}
