//! One channel's registers, and the parts of a note that the synthesiser cannot do alone.

use super::{Instrument, Pitch};
use crate::hardware::write;
use crate::spec::sound::*;

/// A channel, and the note that it is sounding.
pub(super) struct Voice {
    /// The address of its registers.
    base: u32,
    pitch: Pitch,
    /// The instrument of a note that wobbles.
    wobbling: Option<&'static Instrument>,
    wobble_step: u32,
    /// Frames until the release of a note that is too long for the synthesiser to time, or 0.
    held_for: u32,
}

/// `level` times `share`, where 255 is 1.
pub(super) fn scale(level: u8, share: u8) -> u8 {
    ((u32::from(level) * u32::from(share) + 255) >> 8) as u8
}

impl Voice {
    pub const fn new(channel: usize) -> Self {
        let base = CHANNEL + channel as u32 * CHANNEL_STRIDE;
        Self { base, pitch: Pitch(0), wobbling: None, wobble_step: 0, held_for: 0 }
    }

    /// Starts a note, at the instrument's volume and pan.
    pub fn start(&mut self, instrument: &'static Instrument, pitch: Pitch, frames: u32) {
        let base = self.base;
        for (offset, &level) in (0..).zip(instrument.table.into_iter().flatten()) {
            write(WAVE_TABLE + offset, level);
        }
        write(base + SLIDE, instrument.slide);
        write(base + WAVE, instrument.wave as u8);
        write(base + DUTY, instrument.duty);
        write(base + VOLUME, instrument.volume);
        write(base + PAN, instrument.pan);
        write(base + ATTACK, instrument.attack);
        write(base + DECAY, instrument.decay);
        write(base + SUSTAIN, instrument.sustain);
        write(base + RELEASE, instrument.release);
        write(base + PLAY, frames.min(HOLD.into()) as u8);
        self.held_for = if frames >= HOLD.into() { frames } else { 0 };
        self.wobbling = (!instrument.wobble.is_empty()).then_some(instrument);
        self.wobble_step = 0;
        self.set_pitch(pitch);
    }

    pub fn release(&mut self) {
        self.held_for = 0;
        write(self.base + PLAY, 0u8);
    }

    pub fn set_pitch(&mut self, pitch: Pitch) {
        self.pitch = pitch;
        let heard = self.wobbling.map_or(pitch.0, |instrument| {
            let ratio = u64::from(instrument.wobble[self.wobble_step as usize]);
            let wobbled = u64::from(pitch.0) * ratio / u64::from(Instrument::IN_TUNE);
            wobbled.try_into().unwrap_or(u32::MAX)
        });
        write(self.base + PITCH, heard);
    }

    pub fn set_volume(&self, volume: u8) {
        write(self.base + VOLUME, volume);
    }

    pub fn set_pan(&self, pan: i8) {
        write(self.base + PAN, pan);
    }

    /// Lets some frames pass.
    #[inline]
    pub fn advance(&mut self, frames: u32) {
        if self.held_for > frames {
            self.held_for -= frames;
        } else if self.held_for != 0 {
            self.release();
        }
        if let Some(instrument) = self.wobbling {
            self.wobble_step = (self.wobble_step + frames) % instrument.wobble.len() as u32;
            self.set_pitch(self.pitch);
        }
    }
}
