//! The costs of sound, and of `present`, which keeps it going.

use crate::measure;
use axel8_sdk::sound::{self, Channel, Effect, Instrument, Music, Note, Pitch, Wave};
use axel8_sdk::{Screen, clock, log};

static PULSE: Instrument = Instrument::new(Wave::Pulse);
const PITCH: Pitch = Pitch::from_hertz(440);
const FIRST: Note = Note { start: 0, frames: 2, pitch: PITCH, volume: 255, instrument: &PULSE };
const NOTES: &[Note] = &[FIRST, Note { start: 2, frames: 90, ..FIRST }];
static EFFECT: Effect = Effect { notes: NOTES, frames: 100 };
static MUSIC: Music =
    Music { tracks: &[NOTES; 3], frames: 100, repeat_from: Some(0), repeat_excess: 0 };

/// Waits for the next frame without `present`, which would update the sound.
fn next_frame() {
    let frame = clock::frame();
    while clock::frame() == frame {}
}

pub fn run(screen: &mut Screen) {
    screen.present();
    screen.present();
    let after = clock::cycles_used();
    log!("screen::present {}", clock::last_picture_cycles().max(after));

    measure("score::from_midi", 69, Pitch::from_midi);
    sound::stop_music();
    measure("sound::play_music", &MUSIC, sound::play_music);
    for _ in 0..2 {
        next_frame();
        measure("sound::update", (), |()| sound::update());
    }
    measure("sound::update", (), |()| sound::update());
    measure("sound::play", &EFFECT, sound::play);
    measure("sound::play_with", (&EFFECT, 99, 20), |(a, b, c)| sound::play_with(a, b, c));
    measure("sound::stop_effects", (), |()| sound::stop_effects());
    measure("sound::set_music_volume", 99, sound::set_music_volume);
    measure("sound::music_position", (), |()| sound::music_position());
    measure("sound::pause_music", true, sound::pause_music);
    measure("sound::stop_music", (), |()| sound::stop_music());

    let mut channel = measure("sound::reserve", (), |()| Channel::reserve()).unwrap();
    measure("sound::hold", (&PULSE, PITCH), |(instrument, pitch)| channel.hold(instrument, pitch));
    measure("sound::play", (&PULSE, PITCH, 9), |(a, b, c)| channel.play(a, b, c));
    measure("sound::set_pitch", PITCH, |pitch| channel.set_pitch(pitch));
    measure("sound::set_volume", 99, |volume| channel.set_volume(volume));
    measure("sound::set_pan", 20, |pan| channel.set_pan(pan));
    measure("sound::release", (), |()| channel.release());
}
