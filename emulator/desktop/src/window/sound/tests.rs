use super::playback::{Playback, Sample};
use super::{Event, Speaker};
use axel8_sdk::spec::sound::{SAMPLE_RATE, SAMPLES_PER_FRAME};
use axel8_tests::window::pitch;
use cpal::{FromSample, SizedSample};
use rtrb::Producer;
use std::f32::consts::TAU;

/// A machine that plays 440 Hz on the left, and a device with a clock of its own.
struct Rig {
    queue: Producer<Sample>,
    playback: Playback,
    /// Three frames, which hold a whole number of periods.
    tone: Vec<Sample>,
    frames: usize,
    channels: usize,
    device_samples_per_frame: f64,
    owed: f64,
}

/// The samples that the device asks for at once.
const PERIOD: usize = 512;

impl Rig {
    fn new(rate: u32, channels: u16, clock: f64) -> Self {
        let (queue, playback) = Playback::new(rate, channels);
        let level = |index| (index as f32 * 440.0 * TAU / SAMPLE_RATE as f32).sin() / 2.0;
        let tone = (0..3 * SAMPLES_PER_FRAME).map(|index| [level(index), 0.0]).collect();
        let (channels, device_samples_per_frame) =
            (channels.into(), f64::from(rate) * clock / 60.0);
        Self { queue, playback, tone, frames: 0, channels, device_samples_per_frame, owed: 0.0 }
    }

    fn run_machine(&mut self) {
        let samples = &self.tone[self.frames % 3 * SAMPLES_PER_FRAME..][..SAMPLES_PER_FRAME];
        self.queue.push_entire_slice(samples).unwrap();
        self.frames += 1;
    }

    /// What the device plays during a frame.
    fn run_device<T: SizedSample + FromSample<f32>>(&mut self) -> Vec<T> {
        self.owed += self.device_samples_per_frame;
        let periods = self.owed as usize / PERIOD;
        self.owed -= (periods * PERIOD) as f64;
        let mut played = vec![T::EQUILIBRIUM; periods * PERIOD * self.channels];
        played.chunks_mut(PERIOD * self.channels).for_each(|buffer| self.playback.fill(buffer));
        played
    }

    fn run<T: SizedSample + FromSample<f32>>(&mut self, frames: usize) -> Vec<T> {
        let frame = |_| {
            self.run_machine();
            self.run_device::<T>()
        };
        (0..frames).flat_map(frame).collect()
    }

    fn waiting(&self) -> usize {
        self.queue.buffer().capacity() - self.queue.slots()
    }
}

fn check_pitch<T: SizedSample + FromSample<f32>>(rate: u32, channels: u16)
where
    f32: FromSample<T>,
{
    let mut rig = Rig::new(rate, channels, 1.0);
    let played: Vec<f32> = rig.run::<T>(40).into_iter().map(f32::from_sample_).collect();
    let channel = |index| played.iter().copied().skip(index).step_by(channels.into());
    let heard = pitch(channel(0).skip(rate as usize / 5), rate);
    assert!((heard - 440.0).abs() < 0.5, "{heard} Hz at {rate} Hz in {channels} channels");
    let peak = channel(0).fold(0.0, f32::max);
    assert!((peak - if channels == 1 { 0.25 } else { 0.5 }).abs() < 0.01, "{peak}");
    assert!((1..channels.into()).flat_map(channel).all(|level| level == 0.0));
}

#[test]
fn a_note_keeps_its_pitch_on_odd_devices() {
    for rate in [44_100, 48_000, 192_000] {
        for channels in [1, 2, 8] {
            check_pitch::<i16>(rate, channels);
            check_pitch::<i32>(rate, channels);
            check_pitch::<f32>(rate, channels);
        }
    }
}

fn check_drift(clock: f64) {
    // The queue counts the machine's samples, so a slow device tests it as well, and sooner.
    let mut rig = Rig::new(SAMPLE_RATE / 2, 1, clock);
    rig.run::<f32>(60);
    for frame in 0..10 * 60 * 60 {
        rig.run::<f32>(1);
        let waiting = rig.waiting();
        assert!((400..4000).contains(&waiting), "{waiting} samples wait in frame {frame}");
    }
}

#[test]
fn a_fast_device_does_not_empty_the_queue() {
    check_drift(1.005);
}

#[test]
fn a_slow_device_does_not_grow_the_queue() {
    check_drift(0.995);
}

#[test]
fn a_pause_fades_out_and_in_with_no_pop() {
    let mut rig = Rig::new(SAMPLE_RATE, 2, 1.0);
    let mut played = rig.run::<f32>(31);
    played.extend((0..30).flat_map(|_| rig.run_device::<f32>()));
    assert_eq!(played[played.len() - 2..], [0.0; 2]);
    played.extend(rig.run::<f32>(30));
    let left = Vec::from_iter(played.into_iter().step_by(2));
    let steepest = left.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    // The tone itself moves by up to 0.029 a sample.
    assert!((0.028..0.036).contains(&steepest), "{steepest}");
}

#[test]
fn a_device_that_stalled_does_not_stay_behind() {
    let mut rig = Rig::new(SAMPLE_RATE, 2, 1.0);
    (0..100).for_each(|_| rig.run_machine());
    rig.run::<f32>(2);
    assert!(rig.waiting() < 4000);
}

#[test]
fn a_lost_device_gets_one_warning_and_plays_again_when_it_returns() {
    let (events, mut speaker) = Speaker::unconnected();
    let mut warnings = Vec::new();
    for _ in 0..3 {
        let (queue, mut device) = rtrb::RingBuffer::new(4);
        events.send(Event::Ready(queue)).unwrap();
        warnings.extend(speaker.trouble());
        speaker.play(&[[16384, -32768]; 9], 0.25);
        assert_eq!(device.pop(), Ok([0.125, -0.25]));
        events.send(Event::Failed(anyhow::anyhow!("unplugged"))).unwrap();
        warnings.extend(speaker.trouble());
        speaker.play(&[[0; 2]], 0.25);
    }
    assert_eq!(warnings.len(), 1);
}

#[test]
fn a_new_device_is_tried_within_a_frame_and_a_missing_one_seldom() {
    use super::device::next_wait;
    use std::time::Duration;
    let failing = |&wait: &Duration| Some(next_wait(wait, Duration::ZERO));
    let settled = std::iter::successors(Some(Duration::ZERO), failing).nth(20).unwrap();
    assert!((1..=3).contains(&settled.as_secs()));
    assert!(next_wait(settled, Duration::from_secs(60)) < axel8_play::console::FRAME);
}
