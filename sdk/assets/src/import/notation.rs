//! Notes written as text, such as `C4 - E4 . | [G4:2 F#4]x2 @drum 50% C6`.

use crate::files::FileError;
use crate::model::sound::{Band, Note, Player};
use crate::source::Source;
use axel8_sdk::sound::Pitch;

/// The most steps in a line of notes, with its repeats written out.
const MAX_STEPS: u32 = 1 << 16;
/// How deeply brackets may nest.
const MAX_DEPTH: usize = 32;

/// A line of notes, timed in steps, as far as it has been read.
pub struct Line<'a> {
    pub notes: Vec<Note>,
    pub steps: u32,
    player: Player,
    volume: u8,
    /// The brackets that are open, each with the notes and the steps before it.
    open: Vec<(&'a str, usize, u32)>,
}

impl<'a> Line<'a> {
    pub fn read(
        source: Source,
        band: &Band,
        instrument: &str,
        text: &'a str,
    ) -> Result<Self, FileError> {
        let player = band.player(instrument).map_err(|cause| source.error(instrument, cause))?;
        let mut line = Self { notes: Vec::new(), steps: 0, player, volume: 255, open: Vec::new() };
        for word in words(text) {
            line.add(band, word).map_err(|cause| source.error(word, cause))?;
        }
        match line.open.last() {
            Some((bracket, ..)) => Err(source.error(bracket, "this `[` is never closed")),
            None if line.steps == 0 => Err(source.error(text, "there are no notes here")),
            None => Ok(line),
        }
    }

    fn add(&mut self, band: &Band, word: &'a str) -> Result<(), String> {
        if word == "[" && self.open.len() == MAX_DEPTH {
            return Err(format!("brackets nest at most {MAX_DEPTH} deep"));
        } else if word == "[" {
            self.open.push((word, self.notes.len(), self.steps));
        } else if let Some(times) = word.strip_prefix(']') {
            let times = times.strip_prefix(['x', 'X']).and_then(count);
            self.repeat(times.ok_or("write `]x2` to play the notes in brackets twice")?)?;
        } else if let Some(name) = word.strip_prefix('@') {
            self.player = band.player(name)?;
        } else if let Some(percent) = word.strip_suffix('%') {
            let percent = percent.parse::<u32>().ok().filter(|&percent| percent <= 100);
            self.volume = ((percent.ok_or("a volume is from 0% to 100%")? * 255 + 50) / 100) as u8;
        } else {
            self.add_steps(word)?;
        }
        Ok(())
    }

    /// Adds a note, a hold or a rest.
    fn add_steps(&mut self, word: &str) -> Result<(), String> {
        let (name, steps) = word.split_once(':').unwrap_or((word, "1"));
        let start = self.steps;
        self.pass(count(steps).ok_or("a length is a whole number of steps, as in `C4:3`")?.into())?;
        match (name, self.notes.last_mut()) {
            ("-", Some(note)) if note.end == start => note.end = self.steps,
            ("-" | ".", _) => {}
            _ => {
                let expected = "write a note such as C4, F#3 or Bb5, `-` to hold, or `.` to rest";
                let pitch =
                    pitch(name).ok_or_else(|| format!("{word:?} is unknown: {expected}"))?;
                let Self { volume, player, .. } = *self;
                self.notes.push(Note { start, end: self.steps, pitch, volume, player });
            }
        }
        Ok(())
    }

    fn repeat(&mut self, times: u32) -> Result<(), String> {
        let (_, first, start) = self.open.pop().ok_or("this `]` has no `[`")?;
        let length = self.steps - start;
        let last = self.notes.len();
        self.pass(u64::from(length) * u64::from(times - 1))?;
        for shift in (1..times).map(|time| time * length).take_while(|_| first < last) {
            for index in first..last {
                let note = self.notes[index];
                self.notes.push(Note { start: note.start + shift, end: note.end + shift, ..note });
            }
        }
        Ok(())
    }

    fn pass(&mut self, steps: u64) -> Result<(), String> {
        let total = u32::try_from(u64::from(self.steps) + steps).ok();
        let too_long = || format!("the notes last more than {MAX_STEPS} steps");
        self.steps = total.filter(|&total| total <= MAX_STEPS).ok_or_else(too_long)?;
        Ok(())
    }
}

/// Splits at spaces and bar lines, after `[`, and before `]`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |character: char| character.is_whitespace() || character == '|';
    text.split(is_gap).flat_map(|word| word.split_inclusive('[')).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let mut later = rest.char_indices().skip(1);
            let end = later.find(|&(_, next)| next == ']' || next == '[');
            let word;
            (word, rest) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
            (!word.is_empty()).then_some(word)
        })
    })
}

fn count(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&count| count > 0)
}

fn pitch(name: &str) -> Option<Pitch> {
    let (letter, shift, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|&key| key == letter)? as u8;
    let octave = char::from(octave).to_digit(10)? as u8;
    Some(Pitch::from_midi((12 * (octave + 1) + semitone).saturating_add_signed(shift)))
}
