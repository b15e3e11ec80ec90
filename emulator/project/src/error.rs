//! What can go wrong with a project.

use crate::{Mismatch, TARGET};
use axel8_files::FileError;
use std::io;
use std::path::PathBuf;
use std::process::Command;

/// Why no cartridge was built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BuildError {
    #[error("cannot run {tool}: {error}. Cartridges are built with Rust, from https://rustup.rs")]
    Tool { tool: String, error: io::Error },
    #[error("Rust's target for cartridges is missing. Install it with: rustup target add {TARGET}")]
    TargetMissing,
    #[error("{} holds no Cargo.toml, so it is not a project. `axel8 new` makes one", .0.display())]
    NotProject(PathBuf),
    #[error("this folder is not in a cartridge's project. Name one, or make one with `axel8 new`")]
    OutsideProject,
    #[error("cannot understand Cargo's account of the project: {0}")]
    Metadata(#[from] cargo_metadata::Error),
    #[error(
        "{} has changed, but Cargo takes it for old and its time cannot be set: {error}. \
         Run `cargo clean`, and build again",
        path.display()
    )]
    Backdated { path: PathBuf, error: io::Error },
    #[error("the cartridge did not build{}", as_lines(hints))]
    Failed { hints: Vec<&'static str> },
    #[error("the project builds no cartridge: it has no src/main.rs")]
    NoCartridge,
    #[error("the project builds several cartridges ({0}): choose one with `cargo run --bin NAME`")]
    SeveralCartridges(String),
}

impl BuildError {
    pub(crate) fn tool(command: &Command, error: io::Error) -> Self {
        Self::Tool { tool: command.get_program().display().to_string(), error }
    }
}

fn as_lines(hints: &[&str]) -> String {
    hints.iter().map(|hint| format!("\nhint: {hint}")).collect()
}

/// Why no project was made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CreateError {
    #[error("{} exists already, so nothing was written: choose another folder", .0.display())]
    Exists(PathBuf),
    #[error("cannot write {}: {error}", path.display())]
    Unwritable { path: PathBuf, error: io::Error },
    #[error(
        "the `members` in {} take in this folder, and a project is a workspace of its own. \
         Nothing was written: take it out of `members`, or choose another folder",
        .0.display()
    )]
    Claimed(PathBuf),
}

/// Why a project's SDK was not renewed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum UpgradeError {
    #[error("{} has no copy of the SDK from `axel8 new`, so there is nothing to renew", .0.display())]
    NoCopy(PathBuf),
    #[error("{0}")]
    Newer(Mismatch),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot write {}: {error}. Nothing is lost: mend that, and upgrade again", path.display())]
    Unwritable { path: PathBuf, error: io::Error },
}
