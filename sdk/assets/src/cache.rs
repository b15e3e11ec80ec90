//! Keeping what is slow to make from one run of a build script to the next.
//!
//! Cargo runs the whole script again when any of its files changes. A kept asset stands while its own
//! files keep their contents, and the program that holds the converters is the same.

use std::env;
use std::fmt::Debug;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const MAX_INPUT_BYTES: u64 = 1 << 30;

/// Where results are kept, if anywhere.
#[derive(Clone, Copy)]
pub struct Cache<'a>(Option<&'a Path>);

impl<'a> Cache<'a> {
    pub const NONE: Self = Self(None);

    pub fn in_folder(folder: &'a Path) -> Self {
        Self(Some(folder))
    }

    /// What `make` gives, which must depend only on `inputs` and `options`.
    pub fn get_or_make<E>(
        self,
        name: &str,
        inputs: &[&Path],
        options: impl Debug,
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        let Some((folder, stamp)) = self.0.zip(stamp(inputs, options)) else { return make() };
        let path = folder.join(format!("{name}.cache"));
        // The stamp comes last, so that a file that was cut short does not have it.
        if let Some(kept) = fs::read(&path).unwrap_or_default().strip_suffix(stamp.as_bytes()) {
            return Ok(kept.into());
        }
        let made = make()?;
        // If this fails, the next build is only slower.
        let _ = fs::write(path, [&made, stamp.as_bytes()].concat());
        Ok(made)
    }
}

fn stamp(inputs: &[&Path], options: impl Debug) -> Option<String> {
    let program = fs::metadata(env::current_exe().ok()?).ok()?;
    let program = (program.len(), program.modified().ok()?);
    let mut stamp = format!("\nMade by {program:?} with {options:?}");
    for path in inputs {
        stamp += &format!(" {path:?} {:x}", digest(path)?);
    }
    Some(stamp)
}

/// Reads a piece at a time, since the file's size has not been checked yet.
fn digest(path: &Path) -> Option<u64> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).ok()?.take(MAX_INPUT_BYTES));
    let mut hasher = DefaultHasher::new();
    loop {
        let piece = file.fill_buf().ok()?;
        let length = piece.len();
        if length == 0 {
            // A file that reaches the limit may go on, so nothing that is made from it is kept.
            return (file.get_ref().limit() > 0).then(|| hasher.finish());
        }
        hasher.write(piece);
        file.consume(length);
    }
}
