//! `axel8 run`

use crate::cartridges;
use crate::debug::Gdb;
use crate::headless::{self, Captures, HeadlessOptions};
use crate::options::{BootOptions, Source};
use crate::project::{BuildOptions, Watcher};
use crate::workbench::WORKBENCH;
use anyhow::{Result, ensure};
use axel8_desktop::files::{Files, Folders, Saves, read_state};
use axel8_desktop::output::{Kind, Outputs};
use axel8_desktop::{Attendant, Play, window};
use axel8_machine::Parameter;
use axel8_play::{CartridgeFile, Launch, Notice};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Play a cartridge, in a window or headless
#[derive(Debug, Default, clap::Args)]
pub struct Run {
    #[command(flatten)]
    source: Source,
    /// Rebuild and reload the cartridge when its files change
    #[arg(long, conflicts_with = "gdb")]
    watch: bool,
    #[command(flatten)]
    pub build: BuildOptions,
    #[command(flatten)]
    options: RunOptions,
}

/// The options of every command that plays a cartridge.
#[derive(Debug, Default, clap::Args)]
pub struct RunOptions {
    #[command(flatten)]
    boot: BootOptions,
    /// Write the play's inputs to a file, for --input to replay
    #[arg(long, value_name = "FILE.ron", conflicts_with = "gdb")]
    record: Option<PathBuf>,
    /// Go on from a save state, with the cartridge that it carries
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Stop after this many frames, of 1/60 s each. A headless run needs this, or a recording
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Wait for gdb to connect to this port of 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "PORT")]
    gdb: Option<u16>,
    #[command(flatten)]
    headless: HeadlessOptions,
}

/// A run whose outputs are known to be safe, and which lacks only its cartridge.
pub struct Prepared<'a> {
    options: &'a RunOptions,
    outputs: Outputs,
    captures: Captures,
    pub attendant: Attendant,
    /// The boot parameter, if neither the options nor their script give one.
    pub default_parameter: Parameter,
}

impl Run {
    pub fn execute(self) -> Result<ExitCode> {
        let Self { source, options, .. } = &self;
        let mut run = options.prepare(&source.inputs())?;
        let build = BuildOptions { debuggable: options.gdb.is_some(), ..self.build.clone() };
        if !self.watch {
            return run.play(build.open(source.cartridge.as_deref(), source.read_data()?)?);
        }
        let (watcher, file) =
            Watcher::start(&build, source.cartridge.as_deref(), source.read_data()?)?;
        run.attendant.watcher = Some(Box::new(watcher));
        run.play(file)
    }
}

/// What `axel8` does with no command, even inside a project.
pub fn play_built_in() -> Result<ExitCode> {
    RunOptions::default().prepare(&[])?.play(cartridges::open(None, None)?)
}

impl RunOptions {
    /// Claims the run's outputs, given what else the command reads. Call it before any work.
    pub fn prepare(&self, inputs: &[Option<&Path>]) -> Result<Prepared<'_>> {
        let own_inputs = [self.boot.input.as_deref(), self.state.as_deref()];
        let mut outputs = Outputs::reading(inputs.iter().copied().chain(own_inputs));
        if let Some(path) = &self.boot.save_file {
            outputs.reserve("--save-file", path, Kind::Save)?;
        }
        let mut attendant = Attendant::new(WORKBENCH);
        attendant.recording = outputs.claim_any("--record", &self.record, Kind::Replay)?;
        let captures = self.headless.claim(&mut outputs)?;
        Ok(Prepared {
            options: self,
            outputs,
            captures,
            attendant,
            default_parameter: Parameter::default(),
        })
    }

    fn start(&self, launch: Launch, files: Files) -> Result<Play> {
        let mut play = Play::new(launch, files);
        if let Some(warning) = play.launch.replay_warning() {
            play.notify(Notice::warning(warning));
        }
        if self.record.is_some() {
            play.record();
        }
        if let Some(path) = &self.state {
            let moment = read_state(path)?;
            ensure!(
                self.record.is_none() || moment.recording.is_some(),
                "cannot record from {}: it was saved in a play that was not recorded",
                path.display()
            );
            play.resume(moment);
        }
        if let Some(port) = self.gdb {
            play.debugger = Some(Box::new(Gdb::listen(port)?));
        }
        play.frames_left = self.frames;
        Ok(play)
    }
}

impl Prepared<'_> {
    pub fn play(mut self, file: CartridgeFile) -> Result<ExitCode> {
        self.outputs.also_reading(cartridges::inputs_of(&file))?;
        let options = self.options;
        let launch = options.boot.launch_with(file, self.default_parameter)?;
        let chosen_saves = options.boot.saves()?;
        if options.headless.headless {
            let files = Files { saves: chosen_saves.unwrap_or_default(), states: None };
            return headless::run(options.start(launch, files)?, self.attendant, &self.captures);
        }
        let folders = Folders::of_player()?;
        let mut files = Files::of(&folders);
        // What a script achieves is not the player's progress.
        if let Some(saves) = chosen_saves.or(launch.script.is_some().then_some(Saves::Nowhere)) {
            files.saves = saves;
        }
        window::run(options.start(launch, files)?, self.attendant, folders)
    }
}
