//! Sound effects and music, on the machine's four channels.
//!
//! Start a sound and forget it: [`Screen::present`](crate::Screen::present) keeps it going. Time
//! is counted in frames, so the tempo holds when pictures are late.
//!
//! Music puts its tracks on the channels from the first. An effect takes the channel on which it is
//! already playing; or else an idle one; or else a track's, from the last; or else that of the
//! effect nearest its end. The first track gives way only when nothing else can. A track keeps
//! time, and comes back when the effect is over.
//!
//! ```
//! use axel8_sdk::sound::{self, Effect, Instrument, Note, Pitch, Wave};
//!
//! // `cart.ron` writes these for you.
//! static PULSE: Instrument = Instrument::new(Wave::Pulse);
//! const PITCH: Pitch = Pitch::from_hertz(880);
//! static BEEP: Effect = Effect {
//!     notes: &[Note { start: 0, frames: 6, pitch: PITCH, volume: 255, instrument: &PULSE }],
//!     frames: 8,
//! };
//!
//! sound::play(&BEEP);
//! ```

mod mixer;
mod score;
mod voice;

pub use crate::spec::sound::Wave;
pub use score::{Effect, Instrument, Music, Note, Pitch};

use crate::clock;
use crate::global::global;
use core::cell::{Cell, RefCell};
use mixer::Mixer;
use voice::Voice;

global!(
    static MIXER: RefCell<Mixer> = RefCell::new(Mixer::new());
);
// If nothing sets this, the compiler drops the whole player from the cartridge.
global!(
    static IN_USE: Cell<bool> = Cell::new(false);
);

/// Brings the mixer up to this frame, and acts on it.
#[inline]
fn with_mixer<R>(action: impl FnOnce(&mut Mixer) -> R) -> R {
    IN_USE.with(|in_use| in_use.set(true));
    update();
    MIXER.with(|mixer| action(&mut mixer.borrow_mut()))
}

/// Starts the notes that are due. [`Screen::present`](crate::Screen::present) calls it, so you need
/// it only to keep music going through work that takes many frames.
///
/// Cost: 460 cycles in a frame in which three tracks hold their notes, and 1,200 cycles if each
/// starts one. Further calls in that frame cost 50 cycles. The figures of the other calls leave
/// this out.
#[inline]
pub fn update() {
    if IN_USE.with(Cell::get) {
        MIXER.with(|mixer| {
            let mut mixer = mixer.borrow_mut();
            let now = clock::frame();
            let frames = now.wrapping_sub(core::mem::replace(&mut mixer.frame, now));
            if frames != 0 {
                mixer.advance(frames);
            }
        });
    }
}

/// Starts an effect. If all four channels are [reserved](Channel), it is not heard.
///
/// Cost: 610 cycles.
#[inline]
pub fn play(effect: &'static Effect) {
    play_with(effect, 255, 0);
}

/// Starts an effect at a share of its volume, where 255 is all, and moved to the left (down to
/// -128) or the right (up to 127).
///
/// Cost: 620 cycles.
pub fn play_with(effect: &'static Effect, volume: u8, pan: i8) {
    with_mixer(|mixer| mixer.play(effect, volume, pan));
}

/// Ends all effects.
///
/// Cost: 140 cycles with one playing.
pub fn stop_effects() {
    with_mixer(Mixer::stop_effects);
}

/// Starts a piece of music from its beginning, in place of any other.
///
/// Cost: 1,400 cycles for three tracks.
pub fn play_music(music: &'static Music) {
    with_mixer(|mixer| mixer.set_music(Some(music)));
}

/// Ends the music.
///
/// Cost: 420 cycles.
pub fn stop_music() {
    with_mixer(|mixer| mixer.set_music(None));
}

/// Holds the music where it is, or lets it go on.
///
/// Cost: 330 cycles.
pub fn pause_music(paused: bool) {
    with_mixer(|mixer| {
        if mixer.paused != paused {
            mixer.set_paused(paused);
        }
    });
}

/// Sets the share of its volume at which music plays, where 255 is all. It acts at once, so
/// changing it in each picture makes a fade.
///
/// Cost: 250 cycles for three tracks.
pub fn set_music_volume(volume: u8) {
    with_mixer(|mixer| mixer.set_music_volume(volume));
}

/// How many frames into the piece the music is, unless it has ended.
///
/// Cost: 74 cycles.
pub fn music_position() -> Option<u32> {
    with_mixer(|mixer| mixer.music.map(|_| mixer.position))
}

/// A channel that effects and music leave alone until it is dropped: for an engine, or the wind.
///
/// ```
/// use axel8_sdk::sound::{Channel, Instrument, Pitch, Wave};
///
/// static MOTOR: Instrument = Instrument::new(Wave::Triangle);
/// let mut engine = Channel::reserve().unwrap();
/// engine.hold(&MOTOR, Pitch::from_hertz(55));
/// # let speed = 20;
/// // In each picture:
/// engine.set_pitch(Pitch::from_hertz(55 + speed));
/// ```
#[derive(Debug)]
pub struct Channel(usize);

impl Channel {
    /// Takes the last channel that is not reserved, if there is one.
    ///
    /// Cost: 110 cycles.
    pub fn reserve() -> Option<Self> {
        with_mixer(Mixer::reserve).map(Self)
    }

    /// Starts a note that lasts until it is released.
    ///
    /// Cost: 190 cycles.
    pub fn hold(&mut self, instrument: &'static Instrument, pitch: Pitch) {
        self.with_voice(|voice| voice.start(instrument, pitch, u32::MAX));
    }

    /// Starts a note that is released after some frames.
    ///
    /// Cost: 210 cycles.
    pub fn play(&mut self, instrument: &'static Instrument, pitch: Pitch, frames: u8) {
        self.with_voice(|voice| voice.start(instrument, pitch, frames.into()));
    }

    /// Changes the pitch of the note.
    ///
    /// Cost: 96 cycles.
    pub fn set_pitch(&mut self, pitch: Pitch) {
        self.with_voice(|voice| voice.set_pitch(pitch));
    }

    /// Changes the volume of the note, in place of its instrument's.
    ///
    /// Cost: 76 cycles.
    pub fn set_volume(&mut self, volume: u8) {
        self.with_voice(|voice| voice.set_volume(volume));
    }

    /// Moves the note to the left (down to -128) or the right (up to 127).
    ///
    /// Cost: 76 cycles.
    pub fn set_pan(&mut self, pan: i8) {
        self.with_voice(|voice| voice.set_pan(pan));
    }

    /// Lets the note die away.
    ///
    /// Cost: 79 cycles.
    pub fn release(&mut self) {
        self.with_voice(Voice::release);
    }

    #[inline]
    fn with_voice(&mut self, action: impl FnOnce(&mut Voice)) {
        with_mixer(|mixer| action(&mut mixer.lanes[self.0].voice));
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        with_mixer(|mixer| {
            mixer.lanes[self.0].reserved = false;
            mixer.resume(self.0);
        });
    }
}
