//! Worlds, from descriptions and from height maps.
//!
//! Both go one way: land is shaped or imported, painted, lit, and then stored with a palette
//! chosen for it. The result is the bytes that `axel8_terrain::World::parse` reads, and is the
//! same on every host.

mod color;
mod description;
mod encode;
mod grid;
mod import;
mod land;
mod look;
mod math;
mod noise;
mod palette;
mod shape;
mod values;

pub use import::{MAX_SAMPLES, MAX_SIDE, MapOptions, from_height_map, is_height_map};

use crate::files::{self, FileError};
use description::Description;
use ron::extensions::Extensions;
use std::path::{Path, PathBuf};

/// Why a world could not be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TerrainError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot use {} as a map: {cause}", path.display())]
    Map { path: PathBuf, cause: String },
}

/// The world that a RON file describes.
pub fn from_description(path: &Path) -> Result<Vec<u8>, TerrainError> {
    Ok(files::read_ron_with::<Description>(path, Extensions::UNWRAP_VARIANT_NEWTYPES)?.build())
}
