//! Keeping what is slow to make from one run of a build script to the next.
//!
//! Cargo runs the whole script again when any of its files changes. This applies Cargo's test to
//! one asset: it stands while its files keep their sizes and times. The script itself counts as one
//! of them, since it holds the converters.

use std::fmt::Debug;
use std::path::Path;
use std::{env, fs};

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
    let script = env::current_exe().ok()?;
    let mut stamp = format!("\nMade with {options:?}");
    for path in [&*script].iter().chain(inputs) {
        let file = fs::metadata(path).ok()?;
        stamp += &format!(" {:?}", (path, file.len(), file.modified().ok()?));
    }
    Some(stamp)
}
