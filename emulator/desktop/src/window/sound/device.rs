//! The sound card, through cpal.

use super::Event;
use super::playback::Playback;
use anyhow::{Context, Result, anyhow};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::convert::Infallible;
use std::sync::Once;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::{Duration, Instant};

/// The wait before trying again doubles from the first to the longest. A device that the player has
/// switched to is there at once, and one that is missing should cost nothing.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// Plays for as long as anyone listens to `events`. A device may come and go meanwhile.
pub fn keep_playing(events: &Sender<Event>) {
    let mut wait = Duration::ZERO;
    loop {
        let start = Instant::now();
        let Err(error) = play(events);
        wait = next_wait(wait, start.elapsed());
        // Windows ends the stream whenever the player chooses another device, which is no trouble.
        let kind = error.downcast_ref::<cpal::Error>().map(cpal::Error::kind);
        let is_switch = kind == Some(ErrorKind::StreamInvalidated) && wait == FIRST_WAIT;
        if !is_switch && events.send(Event::Failed(error)).is_err() {
            return;
        }
        std::thread::sleep(wait);
    }
}

/// How long to wait after a try that lasted for `played`.
pub(super) fn next_wait(last_wait: Duration, played: Duration) -> Duration {
    if played > LONGEST_WAIT { FIRST_WAIT } else { (last_wait * 2).clamp(FIRST_WAIT, LONGEST_WAIT) }
}

/// Plays on the default device until it fails.
fn play(events: &Sender<Event>) -> Result<Infallible> {
    hush_library();
    let device = cpal::default_host().default_output_device().context("there is no device")?;
    let supported = device.default_output_config()?;
    let mut config = supported.config();
    if let cpal::SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
        // About a frame. Some defaults are a good part of a second.
        let frame = config.sample_rate / FRAMES_PER_SECOND;
        config.buffer_size = cpal::BufferSize::Fixed(frame.min(max).max(min));
    }
    let (queue, playback) = Playback::new(config.sample_rate, config.channels);
    let (failures, failure) = mpsc::sync_channel(1);
    let build = match supported.sample_format() {
        SampleFormat::U8 => build::<u8>,
        SampleFormat::I8 => build::<i8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        other => return Err(anyhow!("the device takes only {other} samples")),
    };
    let stream = build(&device, config, playback, failures)?;
    stream.play()?;
    _ = events.send(Event::Ready(queue));
    Err(anyhow!(failure.recv()?).context("the device was lost"))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut playback: Playback,
    failures: SyncSender<cpal::Error>,
) -> Result<Stream, cpal::Error> {
    let on_error = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied) {
            _ = failures.try_send(error);
        }
    };
    let first_call = Once::new();
    let on_data = move |buffer: &mut [T], _: &_| {
        first_call.call_once(hush_library);
        playback.fill(buffer);
    };
    device.build_output_stream(config, on_data, on_error, None)
}

/// Keeps ALSA's pages of complaints on this thread off the terminal. Our one line says enough.
fn hush_library() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}
