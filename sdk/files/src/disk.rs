//! Reading from disk.

use crate::{FileError, MAX_RON_BYTES, as_text, parse_ron};
use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let name = || path.display().to_string();
    let unreadable = |error| FileError::Unreadable { name: name(), error };
    let too_big = || FileError::TooBig { name: name(), limit };
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    if length > limit {
        return Err(too_big());
    }
    // A pipe or a device has no length, so the limit applies to the reading too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit { Err(too_big()) } else { Ok(bytes) }
}

/// Reads a text file of at most `limit` bytes, as [`as_text`] gives it.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    as_text(&read(path, limit)?, path.display()).map(Cow::into_owned)
}

/// Reads a RON file.
pub fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, FileError> {
    parse_ron(&read(path, MAX_RON_BYTES)?, path.display())
}
