//! Readers of what authors' tools save: a file for each format.
//!
//! Each checks a size before it unpacks anything, and refuses by name what the machine would not
//! show or play as the tool does.

mod aseprite;
mod bdf;
pub mod csv;
pub mod font_grid;
mod foreign;
pub mod gltf;
mod ldtk;
pub mod midi;
pub mod notation;
pub mod obj;
pub mod palette;
mod png;
pub mod symbols;
mod texture;
mod tiled;
mod truetype;
pub mod vox;

pub use aseprite::{Frames, Tag};
pub use foreign::{Wanted, refuse_foreign};

use crate::files::{self, FileError};
use crate::model::font::Font;
use crate::model::level::Level;
use crate::model::picture::Picture;
use std::path::{Path, PathBuf};

/// The largest font file, in bytes.
const MAX_FONT_BYTES: u64 = 64 << 20;

/// The end of a file's name, in small letters.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a PNG or an Aseprite file.
pub fn frames(path: &Path) -> Result<Frames, FileError> {
    refuse_foreign(path, Wanted::Picture)?;
    let bytes = files::read(path, png::MAX_BYTES)?;
    let invalid = |cause: &str| FileError::invalid(path.display(), cause);
    if bytes.starts_with(b"\x89PNG") {
        Ok(Frames { picture: Picture::decode(&bytes, path)?, count: 1, tags: None })
    } else if aseprite::is_aseprite(&bytes) {
        aseprite::read(&bytes).map_err(|cause| invalid(&cause))
    } else {
        Err(invalid("cannot read it as a PNG picture or as an Aseprite file: save it as one"))
    }
}

/// Reads a picture: of an animation, the first frame.
pub fn picture(path: &Path) -> Result<Picture, FileError> {
    let Frames { mut picture, count, .. } = frames(path)?;
    picture.height /= count;
    picture.pixels.truncate(picture.width * picture.height);
    Ok(picture)
}

/// Whether a file is named as those of Tiled and LDtk are.
pub fn is_level(path: &Path) -> bool {
    matches!(&*extension(path), "tmx" | "tmj" | "json" | "xml" | "ldtk")
}

/// Reads a map from Tiled, or the level of this name from LDtk.
pub fn level(path: &Path, name: Option<&str>, inputs: &mut Inputs) -> Result<Level, FileError> {
    match name {
        _ if extension(path) == "ldtk" => ldtk::read(path, name, inputs),
        None => tiled::read(path, inputs),
        Some(_) => Err(FileError::invalid(path.display(), "only an LDtk project takes `level`")),
    }
}

/// Reads these characters, or the usual ones, of a BDF font or of an outline font at a size.
pub fn font(path: &Path, pixels: Option<u8>, characters: Option<&str>) -> Result<Font, FileError> {
    refuse_foreign(path, Wanted::Font)?;
    let bytes = files::read(path, MAX_FONT_BYTES)?;
    let invalid = |cause| FileError::invalid(path.display(), cause);
    let font = match pixels {
        None if extension(path) == "bdf" => bdf::read(&bytes, path, characters)?,
        Some(_) if extension(path) == "bdf" => {
            return Err(invalid("a BDF font has one size: leave out `pixels`".into()));
        }
        _ => truetype::read(&bytes, pixels, characters).map_err(invalid)?,
    };
    font.finish(characters).map_err(invalid)
}

/// Every file that has been looked for, found or not: a change to any may change the result.
pub struct Inputs<'a>(pub &'a mut Vec<PathBuf>);

impl Inputs<'_> {
    /// Finds a file that the file `from` names.
    pub fn find(&mut self, from: &Path, name: &str) -> Result<PathBuf, String> {
        // Either slash serves on every host, so that a project can move.
        let path = from.with_file_name("").join(name.replace('\\', "/"));
        self.0.push(path.clone());
        if name.contains(char::is_control) || !path.is_file() {
            return Err(format!("there is no file {name:?}"));
        }
        Ok(path)
    }
}
