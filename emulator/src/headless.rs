//! Running as fast as possible, with no display, GPU or sound card.

use crate::capture::{self, GifWriter};
use crate::launch::Launch;
use crate::output::{self, OutputFile};
use crate::terminal;
use anyhow::Result;
use axel8_machine::{Machine, Status};
use axel8_sdk::spec::sound::SAMPLE_RATE;
use std::path::PathBuf;
use std::process::ExitCode;

/// The exit status after a fault or a panic.
const CRASHED: u8 = 101;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Headless")]
pub struct HeadlessOptions {
    /// Run with no window and no sound, as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Write the last picture
    #[arg(long, value_name = "FILE.png", requires = "headless")]
    screenshot: Option<PathBuf>,
    /// Record the pictures
    #[arg(long, value_name = "FILE.gif", requires = "headless")]
    gif: Option<PathBuf>,
    /// Record the sound
    #[arg(long, value_name = "FILE.wav", requires = "headless")]
    wav: Option<PathBuf>,
}

const WAV: hound::WavSpec = hound::WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: hound::SampleFormat::Int,
};

pub fn run(launch: &Launch, frames: u64, options: &HeadlessOptions) -> Result<ExitCode> {
    let create = |path: &Option<PathBuf>| path.as_deref().map(OutputFile::create).transpose();
    let mut gif = create(&options.gif)?.map(GifWriter::new).transpose()?;
    let mut wav_file = create(&options.wav)?;
    let mut wav = wav_file.as_mut().map(|file| hound::WavWriter::new(file, WAV)).transpose()?;

    let mut machine = launch.boot();
    while *machine.status() == Status::Running && machine.frames() < frames {
        let frame = machine.run_frame(&launch.input_at(machine.frames()));
        terminal::print_log(&frame.log)?;
        if let Some(wav) = &mut wav {
            frame.samples.as_flattened().iter().try_for_each(|&sample| wav.write_sample(sample))?;
        }
        if let Some(gif) = &mut gif {
            gif.add_frame(machine.display())?;
        }
    }

    let status = exit_status(&machine);
    if let Some(path) = &options.screenshot {
        output::write(path, &capture::png(machine.display())?)?;
    }
    wav.map(hound::WavWriter::finalize).transpose()?;
    let gif_file = gif.map(GifWriter::finish).transpose()?;
    [gif_file, wav_file].into_iter().flatten().try_for_each(OutputFile::finish)?;
    Ok(status)
}

/// Reports a fault, if there was one, and gives the status that the program ends with.
pub fn exit_status(machine: &Machine) -> ExitCode {
    match machine.status() {
        Status::Running => ExitCode::SUCCESS,
        Status::Exited(status) => ExitCode::from(*status),
        Status::Faulted(fault) => {
            terminal::report(fault);
            ExitCode::from(CRASHED)
        }
    }
}
