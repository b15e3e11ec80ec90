//! A stand-in for a sound card: ALSA's `file` plugin writes to a pipe, which we read in real time.

use super::Desktop;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

/// A device that takes only 16-bit stereo, at 44.1 kHz.
#[derive(Debug)]
pub struct SoundCard {
    pipe: PathBuf,
}

impl SoundCard {
    /// Samples a second.
    pub const RATE: u32 = 44_100;

    /// Makes it the desktop's default device.
    pub fn install(desktop: &Desktop) -> Self {
        let pipe = desktop.home().join("sound.pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().expect("mkfifo runs").success());
        let config = format!(
            "pcm.pipe {{ type file; file {pipe:?}; format raw; slave.pcm {{ type null }} }}
             pcm.default {{ type plug; slave {{ pcm pipe; format S16_LE; channels 2; rate {} }} }}",
            Self::RATE
        );
        fs::write(desktop.sound_config(), config).expect("the home is writable");
        Self { pipe }
    }

    /// The left channel, as it is played. Dropping the iterator unplugs the device.
    pub fn listen(&self) -> impl Iterator<Item = f32> + use<> {
        let mut pipe = File::open(&self.pipe).expect("the pipe opens");
        let mut due = Instant::now();
        let hundredth = move || {
            due += Duration::from_millis(10);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let mut samples = [[0; 4]; Self::RATE as usize / 100];
            pipe.read_exact(samples.as_flattened_mut()).ok()?;
            Some(
                samples.map(|[low, high, ..]| f32::from(i16::from_le_bytes([low, high])) / 32768.0),
            )
        };
        std::iter::from_fn(hundredth).flatten()
    }
}
