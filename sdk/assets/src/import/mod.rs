//! Readers of what authors' tools save: a file for each format.
//!
//! Each checks a size before it unpacks anything, and refuses by name what the machine would not
//! show or play as the tool does.

pub mod csv;
pub mod notation;
pub mod palette;
mod png;
pub mod symbols;

use std::path::{Path, PathBuf};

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
