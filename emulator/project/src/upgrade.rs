//! Renewing a project's copy of the SDK.

use crate::UpgradeError;
use crate::origin::{Mismatch, ORIGIN, Origin, fingerprint};
use crate::templates::supplied_files;
use crate::tools::replace_file;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Far more than any source file holds.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// What an upgrade did. Paths are from the project's root.
#[derive(Debug, Default)]
pub struct Upgraded {
    /// How many files it wrote or removed.
    pub renewed: usize,
    /// Edited files that stay as they are, since the new SDK does not change them.
    pub kept: Vec<PathBuf>,
    /// Edited files that the new SDK changes too, and where the edited version of each now lies.
    pub set_aside: Vec<(PathBuf, PathBuf)>,
}

/// Gives the project at `root` this `axel8`'s SDK and settings. Files that were added stay. If it is
/// cut short, running it again finishes the work.
pub fn upgrade(root: &Path) -> Result<Upgraded, UpgradeError> {
    let old = Origin::of(root)?.ok_or_else(|| UpgradeError::NoCopy(root.into()))?;
    if let Some(newer @ Mismatch::Newer(_)) = old.mismatch() {
        return Err(UpgradeError::Newer(newer));
    }
    let new = Origin::current();
    let supplied = supplied_files();
    let mut upgraded = Upgraded::default();
    for file in old.files.keys().chain(new.files.keys()).collect::<BTreeSet<_>>() {
        let path = root.join(file);
        let found = path.exists().then(|| axel8_files::read(&path, MAX_FILE_BYTES)).transpose()?;
        let is = found.as_deref().map(fingerprint);
        let was = old.files.get(file);
        let will_be = new.files.get(file);
        if is.as_ref() == will_be {
            continue;
        }
        if let Some(edited) = found.filter(|_| is.as_ref() != was) {
            if was == will_be {
                upgraded.kept.push(file.into());
                continue;
            }
            let aside = free_name(root, file);
            replace_file(&root.join(&aside), &edited).map_err(unwritable(&aside))?;
            upgraded.set_aside.push((file.into(), aside));
        }
        match supplied.get(file) {
            Some(bytes) => replace_file(&path, bytes),
            None => remove(&path),
        }
        .map_err(unwritable(&path))?;
        upgraded.renewed += 1;
    }
    let path = root.join(ORIGIN);
    if old != new {
        replace_file(&path, new.to_ron().as_bytes()).map_err(unwritable(&path))?;
    }
    Ok(upgraded)
}

/// `FILE.edited`, with a number after it if an earlier upgrade left one.
fn free_name(root: &Path, file: &str) -> PathBuf {
    let mut name = format!("{file}.edited");
    let mut number = 1;
    while root.join(&name).symlink_metadata().is_ok() {
        number += 1;
        name = format!("{file}.edited-{number}");
    }
    name.into()
}

/// Removes a file, and the folders that this leaves empty.
fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
    Ok(())
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> UpgradeError {
    |error| UpgradeError::Unwritable { path: path.into(), error }
}
