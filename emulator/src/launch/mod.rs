//! What a run starts from. The window, headless runs and the profiler all share it.

mod battery;
mod job;
mod notice;
mod play;
mod recorder;

pub use job::Job;
pub use notice::Notice;
pub use play::Play;

use crate::cartridge_file::CartridgeFile;
use crate::script::Script;
use crate::storage::Folders;
use crate::storage::save::{self, SaveFile};
use crate::storage::state::SaveState;
use crate::{project, terminal};
use anyhow::Result;
use axel8_assets::files;
use axel8_machine::{Input, Machine, Parameter};
use axel8_sdk::spec::memory::DATA;
use std::path::PathBuf;
use std::sync::Arc;

/// Which cartridge to load.
#[derive(Debug, Default, clap::Args)]
pub struct Source {
    /// A cartridge file or a project folder [default: the project here, or the built-in cartridge]
    #[arg(value_name = "CART")]
    pub cartridge: Option<PathBuf>,
    /// Load a file of up to 4 MB into ROM, for the cartridge to read
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
}

/// How to start it.
#[derive(Debug, Default, clap::Args)]
pub struct BootOptions {
    /// Text for the cartridge to read as it starts, such as "renderer=classic tour=7"
    #[arg(long, value_name = "TEXT")]
    pub param: Option<Parameter>,
    /// Take the buttons from a script, or replay a recording
    #[arg(long, value_name = "FILE.ron")]
    pub input: Option<PathBuf>,
    /// Use the player's own save, which headless runs and --input otherwise leave alone
    #[arg(long)]
    pub player_save: bool,
    /// Use this file as the save
    #[arg(long, value_name = "FILE", conflicts_with = "player_save")]
    pub save_file: Option<PathBuf>,
}

/// Where save memory is kept between runs.
#[derive(Debug)]
pub enum Saves {
    Nowhere,
    Player(Folders),
    File(PathBuf),
}

/// Everything that decides a run.
#[derive(Debug)]
pub struct Launch {
    pub file: Arc<CartridgeFile>,
    pub parameter: Parameter,
    pub script: Option<Script>,
    pub saves: Saves,
}

impl Source {
    pub fn open(&self) -> Result<CartridgeFile> {
        project::open(self.cartridge.as_deref(), self.read_data()?)
    }

    pub fn read_data(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.data.as_deref().map(|path| files::read(path, DATA.size() as u64)).transpose()?)
    }

    pub fn launch(&self, options: &BootOptions) -> Result<Launch> {
        Launch::new(self.open()?, options)
    }
}

impl Launch {
    pub fn new(file: CartridgeFile, options: &BootOptions) -> Result<Self> {
        let script = options.input.as_deref().map(Script::read).transpose()?;
        let recorded = script.as_ref().and_then(|script| script.parameter.clone());
        let parameter = options.param.clone().or(recorded).unwrap_or_default();
        let saves = match &options.save_file {
            Some(path) => Saves::File(path.clone()),
            None if options.player_save => Saves::Player(Folders::of_player()?),
            None => Saves::Nowhere,
        };
        let launch = Self { file: file.into(), parameter, script, saves };
        launch.replay_warning().inspect(|warning| terminal::report(warning));
        Ok(launch)
    }

    /// Why the script may not replay as it was recorded.
    pub fn replay_warning(&self) -> Option<&'static str> {
        let Script { cartridge, parameter, .. } = self.script.as_ref()?;
        if cartridge.as_ref().is_some_and(|played| *played != self.file.digest()) {
            Some(
                "the cartridge or its data has changed since the recording, so the replay may differ",
            )
        } else if parameter.as_ref().is_some_and(|recorded| *recorded != self.parameter) {
            Some("--param is not the recording's boot parameter, so the replay may differ")
        } else {
            None
        }
    }

    /// A machine at reset, for a run that saves nothing.
    pub fn boot(&self) -> Machine {
        let (state, trouble) = self.start(self.save_file().as_mut());
        trouble.inspect(|trouble| terminal::report(trouble));
        state.machine
    }

    /// The file that holds this cartridge's progress.
    fn save_file(&self) -> Option<SaveFile> {
        Some(SaveFile::new(match &self.saves {
            Saves::Nowhere => return None,
            Saves::Player(folders) => folders.save(&self.file)?,
            Saves::File(path) => path.clone(),
        }))
    }

    /// A machine at reset, with the script's save memory or else the file's, and what was wrong
    /// with the file.
    fn start(&self, mut save_file: Option<&mut SaveFile>) -> (SaveState, Option<anyhow::Error>) {
        let (mut memory, trouble) =
            save_file.as_mut().map_or((save::EMPTY, None), |file| file.load());
        if let Some(recorded) = self.script.as_ref().and_then(|script| script.save) {
            memory = recorded;
            save_file.into_iter().for_each(|file| file.rebase(recorded));
        }
        let mut machine = Machine::new(self.file.cartridge.clone(), self.parameter.clone());
        *machine.save_memory_mut() = memory;
        (SaveState { file: self.file.clone(), machine, recording: None }, trouble)
    }

    /// The script's input for a frame: nothing held, if there is no script.
    pub fn input_at(&self, frame: u64) -> Input {
        self.script.as_ref().map(|script| script.input_at(frame)).unwrap_or_default()
    }
}
