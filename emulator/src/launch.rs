//! What a run starts from. The window, headless runs and the profiler all share it.

use crate::cartridge_file::CartridgeFile;
use crate::script::Script;
use anyhow::Result;
use axel8_assets::files;
use axel8_machine::{Machine, Parameter};
use axel8_sdk::spec::memory::DATA;
use std::path::PathBuf;
use std::sync::Arc;

/// Which cartridge to load.
#[derive(Debug, Default, clap::Args)]
pub struct Source {
    /// A cartridge file [default: the built-in cartridge]
    #[arg(value_name = "CART")]
    pub cartridge: Option<PathBuf>,
    /// Load a file of up to 1 MB into ROM, for the cartridge to read
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
}

/// How to start it.
#[derive(Debug, Default, clap::Args)]
pub struct BootOptions {
    /// The boot parameter, such as "renderer=classic tour=7"
    #[arg(long, value_name = "TEXT")]
    pub param: Option<Parameter>,
    /// Take the buttons from a script
    #[arg(long, value_name = "FILE.ron")]
    pub input: Option<PathBuf>,
}

/// Everything that decides a run.
#[derive(Debug)]
pub struct Launch {
    pub file: Arc<CartridgeFile>,
    pub parameter: Parameter,
    pub script: Option<Script>,
}

impl Source {
    pub fn open(&self) -> Result<CartridgeFile> {
        let data =
            self.data.as_deref().map(|path| files::read(path, DATA.size() as u64)).transpose()?;
        CartridgeFile::open(self.cartridge.as_deref(), data)
    }

    pub fn launch(&self, options: &BootOptions) -> Result<Launch> {
        Launch::new(self.open()?, options)
    }
}

impl Launch {
    pub fn new(file: CartridgeFile, options: &BootOptions) -> Result<Self> {
        let script = options.input.as_deref().map(Script::read).transpose()?;
        Ok(Self { file: file.into(), parameter: options.param.clone().unwrap_or_default(), script })
    }

    /// A machine at reset.
    pub fn boot(&self) -> Machine {
        Machine::new(self.file.cartridge.clone(), self.parameter.clone())
    }

    /// The script's input for a frame: nothing held, if there is no script.
    pub fn input_at(&self, frame: u64) -> axel8_machine::Input {
        self.script.as_ref().map(|script| script.input_at(frame)).unwrap_or_default()
    }
}
