//! Cartridges that are still being written: building, watching and testing their projects.

pub mod testing;
mod watch;

pub use watch::Watcher;

use crate::{cartridges, terminal};
use anyhow::{Result, bail, ensure};
use axel8_play::CartridgeFile;
use axel8_project::{Build, Flavor, Mismatch, enclosing_project, locate, mismatch};
use std::env;
use std::path::{Path, PathBuf};

/// How to build a project. The default is as it is shipped.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct BuildOptions {
    /// Stop at any overflow or failed debug assertion. The checks cost cycles
    #[arg(long)]
    pub checked: bool,
    /// Whether gdb will attach.
    #[arg(skip)]
    pub debuggable: bool,
    /// Cargo's arguments for the target and the features that `cargo run` or `cargo test` chose.
    #[arg(skip)]
    pub selection: Vec<String>,
}

impl BuildOptions {
    /// A build of the project in `folder`, whose assets this program converts.
    pub fn build(&self, folder: &Path) -> Build {
        let flavor = Flavor { checked: self.checked, debuggable: self.debuggable };
        let selection: Vec<_> = self.selection.iter().map(String::as_str).collect();
        Build::new(folder).flavor(flavor).arguments(&selection).converter(env::current_exe().ok())
    }

    /// Opens a cartridge file, or builds a project's. With no argument, it takes the project that
    /// the working folder lies in, or else the built-in cartridge.
    pub fn open(&self, argument: Option<&Path>, data: Option<Vec<u8>>) -> Result<CartridgeFile> {
        let path = match self.origin(argument)? {
            None => None,
            Some(Origin::File(path)) => Some(path),
            Some(Origin::Project(folder)) => Some(self.cartridge_of(&folder)?),
        };
        cartridges::open(path.as_deref(), data)
    }

    fn origin(&self, argument: Option<&Path>) -> Result<Option<Origin>> {
        let origin = match argument {
            Some(path) if path.is_dir() => Some(Origin::Project(locate(Some(path))?)),
            Some(path) => Some(Origin::File(path.into())),
            None => enclosing_project().map(Origin::Project),
        };
        match &origin {
            Some(Origin::Project(folder)) => compare_sdk(folder)?,
            _ => ensure!(!self.checked, "--checked compiles checks in: name a project's folder"),
        }
        Ok(origin)
    }

    fn cartridge_of(&self, folder: &Path) -> Result<PathBuf> {
        let build = self.build(folder);
        let cartridge = build.run()?;
        if self.debuggable {
            terminal::report(format_args!(
                "built for debugging, with your code not optimised: start gdb in {} with {}",
                build.workspace_root()?.display(),
                cartridge.display()
            ));
        }
        Ok(cartridge)
    }
}

/// What a command's `CART` argument names.
#[derive(Debug)]
enum Origin {
    File(PathBuf),
    Project(PathBuf),
}

/// [`BuildOptions::open`], for a cartridge as it is shipped.
pub fn open(argument: Option<&Path>, data: Option<Vec<u8>>) -> Result<CartridgeFile> {
    BuildOptions::default().open(argument, data)
}

/// Refuses a project from a newer `axel8`, and mentions one from any other.
pub fn compare_sdk(folder: &Path) -> Result<()> {
    match mismatch(folder)? {
        Some(newer @ Mismatch::Newer(_)) => bail!(newer),
        Some(renewable) => terminal::report(renewable),
        None => {}
    }
    Ok(())
}
