//! Cartridges that are still being written: building, watching and testing their projects.

pub mod testing;
mod watch;

pub use watch::Watcher;

use crate::cartridges;
use anyhow::Result;
use axel8_play::CartridgeFile;
use axel8_project::{Build, enclosing_project, locate};
use std::path::{Path, PathBuf};

/// What a command's `CART` argument names.
#[derive(Debug)]
enum Origin {
    File(PathBuf),
    Project(PathBuf),
}

impl Origin {
    /// With no argument, it is the project that the working folder lies in, if there is one.
    fn of(argument: Option<&Path>) -> Result<Option<Self>> {
        Ok(match argument {
            Some(path) if path.is_dir() => Some(Self::Project(locate(Some(path))?)),
            Some(path) => Some(Self::File(path.into())),
            None => enclosing_project().map(Self::Project),
        })
    }

    /// The cartridge file, built first if it comes from a project.
    fn build(&self) -> Result<PathBuf> {
        match self {
            Self::File(path) => Ok(path.clone()),
            Self::Project(folder) => Ok(Build::new(folder).run()?),
        }
    }
}

/// Opens a cartridge file, or builds a project's. With no argument, it takes the project that the
/// working folder lies in, or else the built-in cartridge.
pub fn open(argument: Option<&Path>, data: Option<Vec<u8>>) -> Result<CartridgeFile> {
    let path = Origin::of(argument)?.map(|origin| origin.build()).transpose()?;
    cartridges::open(path.as_deref(), data)
}

/// Like [`open`], for a cartridge that others will get: a build holds none of this machine's paths.
pub fn open_for_shipping(argument: Option<&Path>, data: Option<Vec<u8>>) -> Result<CartridgeFile> {
    let Some(Origin::Project(folder)) = Origin::of(argument)? else { return open(argument, data) };
    let build = Build::new(&folder);
    let root = build.workspace_root()?;
    cartridges::open(Some(&build.for_shipping(&root).run()?), data)
}
