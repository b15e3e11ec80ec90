//! What can go wrong with a project.

use crate::TARGET;
use std::io;
use std::path::PathBuf;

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
    #[error("the cartridge did not build")]
    Failed,
    #[error("the project builds no cartridge: it has no src/main.rs")]
    NoCartridge,
    #[error("the project builds several cartridges ({0}): choose one with `cargo run --bin NAME`")]
    SeveralCartridges(String),
}

/// Why no project was made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CreateError {
    #[error("{} exists already, so nothing was written: choose another folder", .0.display())]
    Exists(PathBuf),
    #[error("cannot write {}: {error}", path.display())]
    Unwritable { path: PathBuf, error: io::Error },
}
