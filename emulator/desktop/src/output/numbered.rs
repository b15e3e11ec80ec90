//! New files, under names that nothing else has.

use super::{cannot_write, create_parent};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Has `write` fill the first free one of `name(1)`, `name(2)` and so on, and gives its path.
pub fn create_numbered(
    name: impl Fn(u32) -> PathBuf,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    create_parent(&name(1))?;
    // Creating the file claims its name, even against another running program.
    let (path, claimed) = (1..)
        .map(name)
        .map(|path| (path.clone(), File::create_new(path).map(drop)))
        .find(|(_, claimed)| !matches!(claimed, Err(e) if e.kind() == ErrorKind::AlreadyExists))
        .context("every name is taken")?;
    claimed.with_context(|| cannot_write(&path))?;
    write(&path).inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}

/// Copies a file that is about to be replaced to a name that is never written again.
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    let copy = |to: &Path| {
        let copied = fs::copy(path, to).and_then(|_| File::options().append(true).open(to));
        let synced = copied.and_then(|file| file.sync_data());
        synced.with_context(|| format!("cannot keep a copy of {}", path.display()))
    };
    create_numbered(|number| path.with_added_extension(format!("kept-{number}")), copy)
}
