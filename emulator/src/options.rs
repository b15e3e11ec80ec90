//! The options that several commands share: which cartridge to load, and how to start it.

use crate::project;
use anyhow::Result;
use axel8_desktop::files::{Files, Folders, Saves};
use axel8_machine::Parameter;
use axel8_play::{CartridgeFile, Launch, Script, script};
use axel8_sdk::spec::memory::DATA;
use std::path::{Path, PathBuf};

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

impl Source {
    /// The files that these options name.
    pub fn inputs(&self) -> [Option<&Path>; 2] {
        [self.cartridge.as_deref(), self.data.as_deref()]
    }

    pub fn open(&self) -> Result<CartridgeFile> {
        project::open(self.cartridge.as_deref(), self.read_data()?)
    }

    pub fn read_data(&self) -> Result<Option<Vec<u8>>> {
        let read = |path| axel8_files::read(path, DATA.size() as u64);
        Ok(self.data.as_deref().map(read).transpose()?)
    }
}

impl BootOptions {
    pub fn launch(&self, file: CartridgeFile) -> Result<Launch> {
        self.launch_with(file, Parameter::default())
    }

    /// `parameter` holds if neither the options nor their script give one.
    pub fn launch_with(&self, file: CartridgeFile, parameter: Parameter) -> Result<Launch> {
        let read = |path: &Path| {
            Script::parse(&axel8_files::read(path, script::MAX_BYTES)?, path.display())
        };
        let script = self.input.as_deref().map(read).transpose()?;
        let recorded = script.as_ref().and_then(|script| script.parameter.clone());
        let parameter = self.param.clone().or(recorded).unwrap_or(parameter);
        Ok(Launch { file: file.into(), parameter, script })
    }

    /// Where the options say that the save is, if they do.
    pub fn saves(&self) -> Result<Option<Saves>> {
        Ok(match &self.save_file {
            Some(path) => Some(Saves::File(path.clone())),
            None if self.player_save => Some(Files::of(&Folders::of_player()?).saves),
            None => None,
        })
    }
}
