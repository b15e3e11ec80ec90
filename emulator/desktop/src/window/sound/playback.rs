//! Resamples the machine's sound for a device, and absorbs the drift between their clocks.
//!
//! The machine fills a queue at its pace and the device empties it at its own. Reading slightly
//! faster while the queue is long, and slower while it is short, holds it near a target.

use axel8_sdk::spec::sound::{SAMPLE_RATE, SAMPLES_PER_FRAME};
use cpal::FromSample;
use rtrb::{Consumer, Producer, RingBuffer};

/// Left and right, from -1 to 1.
pub type Sample = [f32; 2];

const FRAME: f64 = SAMPLES_PER_FRAME as f64;
/// Samples to have in hand beyond what the device asks for. It trades delay against gaps.
const RESERVE: f64 = 2.5 * FRAME;
/// A queue that is this much over the target has met a stall, and is cut back.
const MAX_EXCESS: f64 = 8.0 * FRAME;
/// A queue this near the target is left alone, so that with true clocks the pitch is true.
const SLACK: f64 = FRAME / 2.0;
/// The change of speed for each sample further off, and the most: a sixth of a semitone.
const CORRECTION: f64 = 0.01 / FRAME;
const MAX_CORRECTION: f64 = 0.01;
/// The length of the queue is averaged over about this many samples, so the pitch does not waver.
const SMOOTHING: f64 = SAMPLE_RATE as f64 / 2.0;
/// Sound starts and stops over about this many seconds, so that it does not pop.
const FADE_SECONDS: f32 = 0.002;

pub struct Playback {
    queue: Consumer<Sample>,
    channels: usize,
    /// The machine's samples for each of the device's.
    step: f64,
    fade_step: f32,
    /// The device is this far from the first of `pair` to the second.
    position: f64,
    pair: [Sample; 2],
    /// How much too long the queue has been lately. Nothing while it fills, in silence.
    excess: Option<f64>,
    loudness: f32,
}

impl Playback {
    pub fn new(rate: u32, channels: u16) -> (Producer<Sample>, Self) {
        let (producer, queue) = RingBuffer::new(2 * SAMPLE_RATE as usize);
        let playback = Self {
            queue,
            channels: channels.max(1).into(),
            step: f64::from(SAMPLE_RATE) / f64::from(rate),
            fade_step: 1.0 / (FADE_SECONDS * rate as f32),
            position: 0.0,
            pair: Default::default(),
            excess: None,
            loudness: 0.0,
        };
        (producer, playback)
    }

    /// Fills a buffer of interleaved channels. Those after the first two are silent.
    pub fn fill<T: FromSample<f32>>(&mut self, buffer: &mut [T]) {
        let wanted = (buffer.len() / self.channels) as f64 * self.step;
        let step = self.step * self.speed(wanted);
        for outputs in buffer.chunks_mut(self.channels) {
            let [left, right] = self.next_sample(step);
            let sides = if self.channels == 1 { [(left + right) / 2.0; 2] } else { [left, right] };
            for (channel, output) in outputs.iter_mut().enumerate() {
                *output = T::from_sample_(sides.get(channel).copied().unwrap_or(0.0));
            }
        }
    }

    /// How fast to read, now that the device wants this many of the machine's samples.
    fn speed(&mut self, wanted: f64) -> f64 {
        let mut excess = self.queue.slots() as f64 - wanted - RESERVE;
        if excess > MAX_EXCESS {
            self.queue.read_chunk(excess as usize).into_iter().for_each(|old| old.commit_all());
            excess = 0.0;
            self.loudness = 0.0;
        }
        self.excess = match self.excess {
            Some(lately) => Some(lately + (excess - lately) * (wanted / SMOOTHING).min(1.0)),
            None => (excess >= 0.0).then_some(0.0),
        };
        let error = self.excess.map_or(0.0, |lately| lately - lately.clamp(-SLACK, SLACK));
        1.0 + (error * CORRECTION).clamp(-MAX_CORRECTION, MAX_CORRECTION)
    }

    fn next_sample(&mut self, step: f64) -> Sample {
        if self.excess.is_some() {
            self.position += step;
        }
        while self.position >= 1.0 {
            let next = self.queue.pop().inspect_err(|_| self.excess = None);
            self.pair = [self.pair[1], next.unwrap_or(self.pair[1])];
            self.position -= 1.0;
        }
        let fade = if self.excess.is_some() { self.fade_step } else { -self.fade_step };
        self.loudness = (self.loudness + fade).clamp(0.0, 1.0);
        let [from, to] = self.pair;
        let along = self.position as f32;
        [0, 1].map(|side| (from[side] + (to[side] - from[side]) * along) * self.loudness)
    }
}
