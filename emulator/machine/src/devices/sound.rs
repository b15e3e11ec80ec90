//! The synthesiser: four channels, in integers. Its registers are in [`axel8_sdk::spec::sound`].

use crate::{Access, Cause};
use axel8_sdk::spec::sound::*;
use serde::{Deserialize, Serialize};

/// The envelope's peak.
const PEAK: i32 = 1 << 24;
/// Samples that even an instant rise or fall takes, so that it does not click.
const SHORTEST_RAMP: i32 = 48;
const SAMPLES_PER_SLIDE: usize = (SAMPLE_RATE / SLIDES_PER_SECOND) as usize;
/// The highest pitch, in 1/256 Hz.
const MAX_PITCH: u32 = SAMPLE_RATE / 2 * 256;

type WaveTable = [i8; WAVE_TABLE_LENGTH];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sound {
    channels: [Channel; CHANNELS],
    wave_table: WaveTable,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Channel {
    /// How far through its period the wave is, in 2^32nds.
    phase: u32,
    /// What a sample adds to the phase.
    step: u32,
    noise: u32,
    slide: i16,
    wave: u8,
    duty: u8,
    volume: u8,
    pan: i8,
    envelope: Envelope,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Envelope {
    attack: u8,
    decay: u8,
    sustain: u8,
    release: u8,
    frames_left: u8,
    stage: Stage,
    level: i32,
    /// The level from which the release falls.
    released_at: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Silent,
    Attack,
    Decay,
    Release,
}

/// The channel that an address belongs to, and the offset in its block.
fn locate(address: u32) -> (usize, u32) {
    let offset = address.wrapping_sub(CHANNEL);
    ((offset / CHANNEL_STRIDE) as usize, offset % CHANNEL_STRIDE)
}

impl Sound {
    pub fn read(&self, address: u32) -> Option<u8> {
        let (index, register) = locate(address);
        let playing = self.channels.get(index)?.envelope.stage != Stage::Silent;
        (register == PLAYING).then_some(playing.into())
    }

    pub fn write(&mut self, access: Access, value: u32) -> Option<Result<(), Cause>> {
        let byte = value as u8;
        if let Some(entry) =
            self.wave_table.get_mut(access.address.wrapping_sub(WAVE_TABLE) as usize)
        {
            return (access.bytes == 1).then(|| *entry = byte as i8).map(Ok);
        }
        let (index, register) = locate(access.address);
        let channel = self.channels.get_mut(index)?;
        match (register, access.bytes) {
            (PITCH, 4) => {
                let periods = u64::from(value.min(MAX_PITCH)) << 24;
                channel.step = (periods / u64::from(SAMPLE_RATE)) as u32;
            }
            (SLIDE, 2) => channel.slide = value as i16,
            (WAVE, 1) if byte <= Wave::User as u8 => channel.wave = byte,
            (WAVE, 1) => return Some(Err(Cause::BadRegisterValue(access, value))),
            (DUTY, 1) => channel.duty = byte,
            (VOLUME, 1) => channel.volume = byte,
            (PAN, 1) => channel.pan = byte as i8,
            (ATTACK, 1) => channel.envelope.attack = byte,
            (DECAY, 1) => channel.envelope.decay = byte,
            (SUSTAIN, 1) => channel.envelope.sustain = byte,
            (RELEASE, 1) => channel.envelope.release = byte,
            (PLAY, 1) => channel.envelope.play(byte),
            _ => return None,
        }
        Some(Ok(()))
    }

    pub fn synthesise(&mut self, samples: &mut [[i16; 2]; SAMPLES_PER_FRAME]) {
        samples.fill([0; 2]);
        for channel in &mut self.channels {
            if channel.envelope.stage != Stage::Silent {
                channel.mix_into(samples, &self.wave_table);
            }
        }
    }
}

impl Channel {
    fn mix_into(&mut self, samples: &mut [[i16; 2]], table: &WaveTable) {
        let pan = i32::from(self.pan).max(-127);
        // At most 2^14, so that a channel reaches a quarter of the range and four never clip.
        let gains =
            [127 - pan.max(0), 127 + pan.min(0)].map(|side| side * i32::from(self.volume) / 2);
        let slopes = self.envelope.slopes();
        for stretch in samples.chunks_mut(SAMPLES_PER_SLIDE) {
            for sample in stretch {
                let value = (self.oscillate(table) * (self.envelope.advance(slopes) >> 10)) >> 14;
                for (side, gain) in sample.iter_mut().zip(gains) {
                    *side += ((value * gain) >> 16) as i16;
                }
            }
            let slid = (i64::from(self.step) * (0x1_0000 + i64::from(self.slide))) >> 16;
            self.step = slid.min(1 << 31) as u32;
        }
        self.envelope.end_frame();
    }

    /// The wave's next level, from -2^15 to 2^15.
    fn oscillate(&mut self, table: &WaveTable) -> i32 {
        const NOISE: u8 = Wave::Noise as u8;
        const TRIANGLE: u8 = Wave::Triangle as u8;
        const USER: u8 = Wave::User as u8;
        let phase = self.phase;
        self.phase = phase.wrapping_add(self.step);
        match self.wave {
            TRIANGLE => (phase.wrapping_add(1 << 30) as i32 >> 15).abs() - 0x8000,
            NOISE => {
                if (phase ^ self.phase) >> 29 != 0 {
                    self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                }
                self.noise as i32 >> 16
            }
            USER => i32::from(table[(phase >> 27) as usize]) << 8,
            _ => {
                let duty = if self.duty == 0 { 128 } else { i32::from(self.duty) };
                // Levels that average to zero, so that a narrow pulse does not thump.
                if ((phase >> 24) as i32) < duty { (256 - duty) << 7 } else { -duty << 7 }
            }
        }
    }
}

impl Envelope {
    fn play(&mut self, frames: u8) {
        if frames > 0 {
            self.stage = Stage::Attack;
            self.frames_left = frames;
        } else if matches!(self.stage, Stage::Attack | Stage::Decay) {
            self.stage = Stage::Release;
            self.released_at = self.level;
        }
    }

    fn sustain_level(&self) -> i32 {
        PEAK / 255 * i32::from(self.sustain)
    }

    /// How far a sample moves the level in the attack, the decay and the release.
    fn slopes(&self) -> [i32; 3] {
        let released_at = self.released_at.clamp(0, PEAK);
        [
            (PEAK, self.attack),
            (PEAK - self.sustain_level(), self.decay),
            (released_at, self.release),
        ]
        .map(|(height, frames)| {
            height / (i32::from(frames) * SAMPLES_PER_FRAME as i32).max(SHORTEST_RAMP) + 1
        })
    }

    fn advance(&mut self, [attack, decay, release]: [i32; 3]) -> i32 {
        let level = self.level.clamp(0, PEAK);
        (self.level, self.stage) = match self.stage {
            Stage::Attack if level + attack < PEAK => (level + attack, Stage::Attack),
            Stage::Attack => (PEAK, Stage::Decay),
            Stage::Decay => ((level - decay).max(self.sustain_level()), Stage::Decay),
            Stage::Release if level > release => (level - release, Stage::Release),
            Stage::Release | Stage::Silent => (0, Stage::Silent),
        };
        self.level
    }

    fn end_frame(&mut self) {
        if self.frames_left != HOLD {
            self.frames_left = self.frames_left.saturating_sub(1);
            if self.frames_left == 0 {
                self.play(0);
            }
        }
    }
}
