//! The sound channels and their registers. Writes are heard from the start of the current frame.

use super::FRAMES_PER_SECOND;
use super::memory::REGISTERS;

/// How many notes can sound at once.
pub const CHANNELS: usize = 4;
/// Stereo samples a second.
pub const SAMPLE_RATE: u32 = 48_000;
/// Stereo samples in a frame.
pub const SAMPLES_PER_FRAME: usize = (SAMPLE_RATE / FRAMES_PER_SECOND) as usize;
/// How many times a second a slide changes the pitch.
pub const SLIDES_PER_SECOND: u32 = 480;
/// Signed bytes in one period of the user's waveform.
pub const WAVE_TABLE_LENGTH: usize = 32;

/// The shapes that a channel can play: the values of its [`WAVE`] register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Wave {
    /// High for the share of the period that [`DUTY`] gives, then low.
    #[default]
    Pulse,
    /// A straight rise and a straight fall.
    Triangle,
    /// A new random level eight times a period.
    Noise,
    /// The user's waveform, from [`WAVE_TABLE`].
    User,
}

/// The first channel's block of registers. The offsets below are from the start of a block.
pub const CHANNEL: u32 = REGISTERS.start + 0x80;
/// Bytes from one channel's block to the next.
pub const CHANNEL_STRIDE: u32 = 0x10;
/// Write a `u32`: the pitch in 1/256 Hz. Higher than half the sample rate counts as that.
pub const PITCH: u32 = 0x0;
/// Write an `i16`: each step of the slide multiplies the pitch by 1 + value / 65,536.
pub const SLIDE: u32 = 0x4;
/// Write a byte: a [`Wave`]. Other values fault.
pub const WAVE: u32 = 0x6;
/// Write a byte: how many 256ths of a pulse's period are high. 0 counts as 128.
pub const DUTY: u32 = 0x7;
/// Write a byte: the loudness at the envelope's peak.
pub const VOLUME: u32 = 0x8;
/// Write an `i8`: -128 is left, 0 the centre and 127 right.
pub const PAN: u32 = 0x9;
/// Write a byte: frames that a note takes to rise from silence to the peak.
pub const ATTACK: u32 = 0xA;
/// Write a byte: frames that it then takes to fall to the sustain level.
pub const DECAY: u32 = 0xB;
/// Write a byte: the level that a note holds, where 255 is the peak.
pub const SUSTAIN: u32 = 0xC;
/// Write a byte: frames that a released note takes to fall silent.
pub const RELEASE: u32 = 0xD;
/// Write a byte: start a note and release it after that many frames. [`HOLD`] never releases it,
/// and 0 releases the note that is sounding.
pub const PLAY: u32 = 0xE;
/// Read a byte: 1 while a note sounds, its release included, and otherwise 0.
pub const PLAYING: u32 = 0xF;

/// The value of [`PLAY`] that holds a note until it is released.
pub const HOLD: u8 = 255;

/// Write bytes, here and at the next 31 addresses: one period of the user's waveform, signed.
pub const WAVE_TABLE: u32 = REGISTERS.start + 0xC0;
