//! Worlds, from descriptions and from height maps.
//!
//! Both go one way: land is shaped or imported, painted, lit, and then stored with a palette
//! chosen for it. The result is the bytes that `axel8_terrain::World::parse` reads, and is the
//! same on every host.

pub(crate) mod color;
mod description;
mod encode;
mod grid;
mod import;
mod land;
mod look;
mod math;
mod noise;
pub(crate) mod own_colors;
pub(crate) mod palette;
mod shape;
mod size;
mod values;

pub use import::{MapOptions, Samples, from_height_map, is_height_map};
pub use own_colors::KeptColors;
pub use size::WorldSize;

use crate::files::{self, FileError};
use description::Description;
use ron::extensions::Extensions;
use std::path::{Path, PathBuf};

/// Several times what a description takes with all of its lists full.
const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;

/// Why a world could not be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum TerrainError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot use {} as a map: {cause}", path.display())]
    Map { path: PathBuf, cause: String },
    #[error("{} is a description, and every option but the size is for a height map", .0.display())]
    NotAMap(PathBuf),
}

/// A world, made from a file.
#[derive(Debug)]
pub struct Converted {
    /// What `axel8_terrain::World::parse` reads.
    pub world: Vec<u8>,
    /// How a height map was read, in a line for its user.
    pub reading: Option<String>,
}

/// The world that a description or a height map gives.
pub fn convert(path: &Path, options: &MapOptions) -> Result<Converted, TerrainError> {
    if !is_description(path) {
        return import::convert(path, options);
    }
    if options.is_for_a_map() {
        return Err(TerrainError::NotAMap(path.into()));
    }
    Ok(Converted { world: read_description(path)?.build(options), reading: None })
}

/// Whether a file is named as a description is. Any other is taken for a height map.
pub fn is_description(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

/// The world that a RON file describes.
pub fn from_description(path: &Path) -> Result<Vec<u8>, TerrainError> {
    Ok(read_description(path)?.build(&MapOptions::default()))
}

fn read_description(path: &Path) -> Result<Description, FileError> {
    let text = files::read_text(path, MAX_DESCRIPTION_BYTES)?;
    files::parse_text(&text, path.display(), Extensions::UNWRAP_VARIANT_NEWTYPES)
}
