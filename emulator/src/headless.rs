//! Running as fast as possible, with no display, GPU or sound card.

use crate::workbench;
use anyhow::{Context, Result, ensure};
use axel8_desktop::capture::{self, GifWriter};
use axel8_desktop::output::{Draft, Kind, Output, Outputs};
use axel8_desktop::{Attendant, Play, terminal};
use axel8_sdk::spec::{CLOCK_HZ, FRAMES_PER_SECOND, sound::SAMPLE_RATE};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Headless")]
pub struct HeadlessOptions {
    /// Run with no window and no sound, as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Write the last picture
    #[arg(long, value_name = "FILE.png", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// Write every picture, as an animation
    #[arg(long, value_name = "FILE.gif", requires = "headless")]
    gif: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "FILE.wav", requires = "headless")]
    wav: Option<PathBuf>,
}

/// The files that a headless run writes.
#[derive(Debug)]
pub struct Captures {
    screenshot: Option<Output>,
    gif: Option<Output>,
    wav: Option<Output>,
}

const WAV: hound::WavSpec = hound::WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: hound::SampleFormat::Int,
};

/// A WAV file counts its bytes in 32 bits.
const MAX_WAV_FRAMES: u64 = 6 * 3_600 * FRAMES_PER_SECOND as u64;

/// A run that ends this far into a picture says where the cartridge is.
const SUSPECT_CYCLES: u64 = CLOCK_HZ as u64 / 4;
/// One that ends this far in has failed.
const STUCK_CYCLES: u64 = CLOCK_HZ as u64;
/// Its exit status, which is the one that `timeout` gives.
const STUCK: u8 = 124;

impl HeadlessOptions {
    pub fn claim(&self, outputs: &mut Outputs) -> Result<Captures> {
        Ok(Captures {
            screenshot: outputs.claim_any("--screenshot", &self.screenshot, Kind::Png)?,
            gif: outputs.claim_any("--gif", &self.gif, Kind::Gif)?,
            wav: outputs.claim_any("--wav", &self.wav, Kind::Wav)?,
        })
    }
}

pub fn run(mut play: Play, mut attendant: Attendant, captures: &Captures) -> Result<ExitCode> {
    let recorded = play.launch.script.as_ref().and_then(|script| script.frames);
    let rest = recorded.map(|frames| frames.saturating_sub(play.machine().frames()));
    play.frames_left = play.frames_left.or(rest);
    let frames = play.frames_left.context("say when a headless run stops, with --frames N")?;
    ensure!(
        captures.wav.is_none() || frames <= MAX_WAV_FRAMES,
        "--wav cannot hold {frames} frames: the limit is {MAX_WAV_FRAMES}, or six hours"
    );
    let outcome = run_and_capture(&mut play, &mut attendant, captures);
    let ended_stuck = report_if_stuck(&play);
    let status = outcome.and(attendant.finish(play))?;
    Ok(if ended_stuck { STUCK.into() } else { status })
}

fn run_and_capture(play: &mut Play, attendant: &mut Attendant, captures: &Captures) -> Result<()> {
    let create = |output: &Option<Output>| output.as_ref().map(Output::create).transpose();
    let mut screenshot = create(&captures.screenshot)?;
    let mut gif = create(&captures.gif)?.map(GifWriter::new).transpose()?;
    let mut wav_file = create(&captures.wav)?;
    let mut wav = wav_file.as_mut().map(|file| hound::WavWriter::new(file, WAV)).transpose()?;

    while run_frame(play, attendant) {
        let frame = play.machine().frame();
        terminal::print_log(&frame.log)?;
        if let Some(wav) = &mut wav {
            frame.samples.as_flattened().iter().try_for_each(|&sample| wav.write_sample(sample))?;
        }
        if let Some(gif) = &mut gif {
            gif.add_frame(play.machine().display())?;
        }
    }

    if let Some(file) = &mut screenshot {
        file.write_all(&capture::png(play.machine().display())?)?;
    }
    wav.map(hound::WavWriter::finalize).transpose()?;
    let gif_file = gif.map(GifWriter::finish).transpose()?;
    [screenshot, gif_file, wav_file].into_iter().flatten().try_for_each(Draft::finish)
}

/// Runs a frame, waiting for the debugger if it has to. Says no once the run is over.
fn run_frame(play: &mut Play, attendant: &mut Attendant) -> bool {
    loop {
        attendant.attend(play);
        if !play.can_run() {
            return false;
        }
        let input = play.launch.input_at(play.machine().frames());
        if play.run_frame(&input) {
            return true;
        }
        if let Some(debugger) = &play.debugger {
            debugger.wait();
        }
    }
}

/// Says where a cartridge is that ended the run deep inside a picture, and whether that is a failure.
fn report_if_stuck(play: &Play) -> bool {
    if !play.is_running() || play.debugger.is_some() {
        return false;
    }
    let cycles = play.machine().picture_cycles();
    // One that the play calls stuck has been reported already.
    if cycles >= SUSPECT_CYCLES && !play.is_stuck() {
        terminal::report(workbench::explain(play.now()));
    }
    cycles >= STUCK_CYCLES
}
