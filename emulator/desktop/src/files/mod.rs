//! The player's saves and states, as files.

mod folders;
#[cfg(test)]
mod tests;

pub use folders::Folders;

use crate::job::Background;
use crate::output::{self, create_parent};
use anyhow::{Context, Result};
use axel8_play::{CartridgeFile, Moment, Place, Shelf, ShelfError, names, state};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Where a run keeps things.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Where save memory goes.
    pub saves: Saves,
    /// The folder for states, in a run that can make any.
    pub states: Option<PathBuf>,
}

/// Where save memory is kept between runs.
#[derive(Clone, Debug, Default)]
pub enum Saves {
    /// It is not kept.
    #[default]
    Nowhere,
    /// In this folder, under the cartridge's save id.
    Folder(PathBuf),
    /// In this file, whatever the cartridge.
    File(PathBuf),
}

impl Files {
    /// The player's own saves and states.
    pub fn of(folders: &Folders) -> Self {
        let saves = Saves::Folder(folders.data.join("saves"));
        Self { saves, states: Some(folders.data.join("states")) }
    }
}

impl Shelf for Files {
    type Place = StoredFile;
    type Job<T: Send + 'static> = Background<T>;

    fn save(&self, file: &CartridgeFile) -> Option<StoredFile> {
        Some(StoredFile(match &self.saves {
            Saves::Nowhere => return None,
            Saves::Folder(folder) => folder.join(names::key(file.save_id()?) + ".sav"),
            Saves::File(path) => path.clone(),
        }))
    }

    fn slot(&self, owner: &str, slot: u8) -> Option<StoredFile> {
        Some(StoredFile(self.states.as_ref()?.join(format!("{owner}.{slot}.state"))))
    }
}

/// The path of a save or a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredFile(pub PathBuf);

impl fmt::Display for StoredFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(out)
    }
}

impl Place for StoredFile {
    fn exists(&self) -> bool {
        self.0.exists()
    }

    fn read(&self, limit: u64) -> Result<Option<Vec<u8>>, ShelfError> {
        self.exists().then(|| axel8_files::read(&self.0, limit)).transpose().map_err(in_words)
    }

    fn write(&self, bytes: &[u8]) -> Result<(), ShelfError> {
        create_parent(&self.0).and_then(|()| output::write(&self.0, bytes)).map_err(in_words)
    }

    fn keep_copy(&self) -> Result<String, ShelfError> {
        Ok(output::keep_copy(&self.0).map_err(in_words)?.display().to_string())
    }

    fn backup(&self) -> Self {
        Self(self.0.with_added_extension("backup"))
    }

    fn in_turn<T>(&self, work: impl FnOnce() -> Result<T, ShelfError>) -> Result<T, ShelfError> {
        let _turn = self.lock().map_err(in_words)?;
        work()
    }
}

impl StoredFile {
    /// Makes other running programs wait, until the result is dropped.
    fn lock(&self) -> Result<File> {
        create_parent(&self.0)?;
        let file = File::create(self.0.with_added_extension("lock"))
            .with_context(|| format!("cannot write {self}"))?;
        // Some network file systems have no locks, and saving matters more.
        _ = file.lock();
        Ok(file)
    }
}

fn in_words(error: impl fmt::Display) -> ShelfError {
    ShelfError(format!("{error:#}"))
}

/// Whether a file is named as a state is.
pub fn is_state(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("state"))
}

/// Reads a state file.
pub fn read_state(path: &Path) -> Result<Moment> {
    Moment::decode(&axel8_files::read(path, state::MAX_BYTES)?)
        .with_context(|| format!("cannot load {} as a state", path.display()))
}
