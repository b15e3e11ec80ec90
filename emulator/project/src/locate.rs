//! Finding a project's folder.

use crate::BuildError;
use std::env;
use std::path::{Path, PathBuf};

/// The project in `folder`. With no folder, the one that the working folder lies in.
pub fn locate(folder: Option<&Path>) -> Result<PathBuf, BuildError> {
    match folder {
        Some(folder) if folder.join("Cargo.toml").is_file() => Ok(folder.into()),
        Some(folder) => Err(BuildError::NotProject(folder.into())),
        None => enclosing_project().ok_or(BuildError::OutsideProject),
    }
}

/// The project that the working folder lies in. `cart.ron` tells it from other Rust packages.
pub fn enclosing_project() -> Option<PathBuf> {
    let is_project =
        |folder: &&Path| ["Cargo.toml", "cart.ron"].iter().all(|name| folder.join(name).is_file());
    env::current_dir().ok()?.ancestors().find(is_project).map(Into::into)
}
