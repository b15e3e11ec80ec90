//! Music from a MIDI file: which of its parts each of the machine's voices plays.

use super::context::Context;
use super::music::Track;
use crate::files::FileError;
use crate::import;
use crate::model::score::{Clock, Part, Voice, arrange};
use crate::model::sound::{Band, Music, Player};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use axel8_sdk::spec::sound::CHANNELS;

const MAX_HOURS: u32 = 24;
/// A file that ends less than this share of a beat after a beat ends on it.
const OVERHANG: f64 = 0.05;

/// One of the machine's voices, and the places in the score of the parts that it plays.
struct Seat {
    parts: Vec<usize>,
    player: Player,
    transpose: i8,
}

/// `tempo` replaces the file's own. `intro` is in beats.
pub fn read(
    context: &mut Context,
    band: &Band,
    file: &str,
    tracks: &[Track],
    tempo: Option<f64>,
    intro: f64,
) -> Result<Music, FileError> {
    let score = import::midi::read(&context.input(file)?)?;
    let clock =
        tempo.map_or_else(|| Clock::new(&score.tempos), |tempo| Clock::new(&[(0.0, 60.0 / tempo)]));
    // Editors often end a file with its last note, a little short of the beat.
    let frames = clock.exact((score.beats - OVERHANG).ceil().max(1.0));
    if frames.max(clock.exact(score.beats)) > f64::from(MAX_HOURS * 3600 * FRAMES_PER_SECOND) {
        return Err(context.source.error(file, format_args!("it lasts over {MAX_HOURS} hours")));
    }
    let seat =
        |track: &Track| seat(track, &score.parts, band).map_err(context.blame(&track.instrument));
    let seats = match tracks {
        [] => choose_seats(&score.parts, band, &clock),
        _ => tracks.iter().map(seat).collect::<Result<_, _>>()?,
    };

    let mut notes = vec![None; seats.len()];
    let mut warn = |warning: String| context.warnings.push(format!("{file}: {warning}"));
    for first in 0..seats.len() {
        if notes[first].is_some() {
            continue;
        }
        // Voices that have the same parts share their chords.
        let sharers =
            (first..seats.len()).filter(|&other| seats[other].parts == seats[first].parts);
        let parts: Vec<&Part> = seats[first].parts.iter().map(|&part| &score.parts[part]).collect();
        let mut voices: Vec<Voice> =
            sharers.clone().map(|at| Voice::new(seats[at].player, seats[at].transpose)).collect();
        let lost = arrange(&parts, &clock, &mut voices);
        if lost > 0 {
            let count: usize = parts.iter().map(|part| part.keys.len()).sum();
            warn(format!(
                "{lost} of the {count} notes of {} are lost or cut short: they have {} of the {CHANNELS} voices, and each plays one note at a time",
                describe(parts.iter().copied()),
                voices.len()
            ));
        }
        if parts.iter().any(|part| part.bends) {
            warn(format!("the pitch bends of {} are not played", describe(parts.iter().copied())));
        }
        sharers.zip(voices).for_each(|(at, voice)| notes[at] = Some(voice.notes));
    }
    // While a voice is free, a part that is left out was meant to be.
    let is_seated = |part: usize| seats.iter().any(|seat| seat.parts.contains(&part));
    let left_out = describe(
        score.parts.iter().enumerate().filter(|&(at, _)| !is_seated(at)).map(|(_, part)| part),
    );
    if seats.len() == CHANNELS && !left_out.is_empty() {
        warn(format!("the {CHANNELS} voices leave no room for {left_out}"));
    }
    Ok(Music {
        tracks: notes.into_iter().flatten().collect(),
        frames,
        repeat_from: Some(clock.exact(intro)),
    })
}

fn describe<'a>(parts: impl Iterator<Item = &'a Part>) -> String {
    parts.map(Part::describe).collect::<Vec<_>>().join(", ")
}

fn seat(track: &Track, parts: &[Part], band: &Band) -> Result<Seat, String> {
    if track.notes.is_some() {
        return Err("a track of a MIDI file takes no `notes`".into());
    }
    let is_chosen = |part: &Part| {
        track.track.is_none_or(|number| number == part.track)
            && track.channel.is_none_or(|number| number == part.channel)
            && track
                .name
                .as_ref()
                .is_none_or(|name| name.to_lowercase() == part.name.to_lowercase())
    };
    let chosen: Vec<usize> = (0..parts.len()).filter(|&at| is_chosen(&parts[at])).collect();
    if chosen.is_empty() {
        return Err(format!("the file has no such part: choose from {}", describe(parts.iter())));
    }
    Ok(Seat {
        parts: chosen,
        player: band.player(&track.instrument)?,
        transpose: track.transpose.unwrap_or(0),
    })
}

/// The first parts and then the drums, with plain instruments. Spare voices go to chords.
fn choose_seats(parts: &[Part], band: &Band, clock: &Clock) -> Vec<Seat> {
    const MIDDLE_C: usize = 60;
    let seat = |chosen: Vec<usize>| {
        let part = &parts[chosen[0]];
        let pitches: usize = part.keys.iter().map(|key| usize::from(key.pitch)).sum();
        let instrument = match part {
            _ if part.is_drums() => "noise",
            _ if pitches < (MIDDLE_C - 6) * part.keys.len() => "triangle",
            _ => "pulse",
        };
        Seat {
            parts: chosen,
            player: band.player(instrument).expect("it is built in"),
            transpose: 0,
        }
    };
    let (drums, tunes): (Vec<usize>, Vec<usize>) =
        (0..parts.len()).partition(|&at| parts[at].is_drums());
    let drums = (!drums.is_empty()).then(|| seat(drums));
    let room = CHANNELS - usize::from(drums.is_some());
    let mut seats: Vec<Seat> = tunes.iter().take(room).map(|&at| seat(vec![at])).collect();
    while seats.len() < room {
        let lost = |&at: &usize| {
            let sharers = seats.iter().filter(|seat| seat.parts == [at]);
            let mut voices: Vec<Voice> = sharers.map(|seat| Voice::new(seat.player, 0)).collect();
            (arrange(&[&parts[at]], clock, &mut voices), at)
        };
        let Some((1.., neediest)) = tunes.iter().map(lost).max() else { break };
        seats.push(seat(vec![neediest]));
    }
    seats.extend(drums);
    seats
}
