//! Making contents decide what is built again.
//!
//! Cargo looks only at times, so it overlooks a file that was replaced by an older one, as `mv`,
//! `cp -p` and `unzip` do. The ledger keeps a digest of each input. A file that has changed behind
//! Cargo's back gets the present time, which every kind of build then notices.

use crate::BuildError;
use crate::tools::{digest, replace_file};
use filetime::FileTime;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

/// Larger inputs are left to Cargo. No converter takes one.
const MAX_INPUT_BYTES: u64 = 1 << 30;

/// What a package's inputs held when its last build began.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// When that was, in seconds and nanoseconds since 1970.
    checked_at: (i64, u32),
    /// A file that is missing has no digest.
    digests: BTreeMap<PathBuf, Option<String>>,
}

impl Ledger {
    /// One that is missing or damaged starts afresh, like any other file in `target`.
    pub fn read(path: &Path) -> Self {
        axel8_files::read_ron(path).unwrap_or_default()
    }

    /// If this fails, the next build is compared with an earlier one.
    pub fn write(&self, path: &Path) {
        if let Ok(text) = ron::to_string(self) {
            _ = replace_file(path, text.as_bytes());
        }
    }

    pub fn into_inputs(self) -> Vec<PathBuf> {
        self.digests.into_keys().collect()
    }

    /// Brings to Cargo's notice each change that it would overlook, and tells whether there was one.
    pub fn check(&mut self) -> Result<bool, BuildError> {
        let now = FileTime::now();
        let last_check = FileTime::from_unix_time(self.checked_at.0, self.checked_at.1);
        let mut found_one = false;
        for (path, recorded) in &mut self.digests {
            let current = digest_of(path);
            let is_overlooked = |file: Metadata| is_backdated(&file, last_check);
            if current != *recorded && fs::metadata(path).is_ok_and(is_overlooked) {
                filetime::set_file_mtime(path, now)
                    .map_err(|error| BuildError::Backdated { path: path.clone(), error })?;
                found_one = true;
            }
            *recorded = current;
        }
        self.checked_at = (now.unix_seconds(), now.nanoseconds());
        self.digests.retain(|_, digest| digest.is_some());
        Ok(found_one)
    }

    /// Adds the inputs that it does not have yet.
    pub fn extend(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        for path in inputs {
            self.digests.entry(path).or_insert_with_key(|path| digest_of(path));
        }
    }
}

fn digest_of(path: &Path) -> Option<String> {
    // Reading a pipe might never end.
    let bytes = path.is_file().then(|| axel8_files::read(path, MAX_INPUT_BYTES))?;
    Some(digest(&bytes.ok()?))
}

/// Whether a file that has changed since `last_check` bears an earlier time than that change. An
/// ordinary save does not, and is left alone, or the editor would take it for someone else's edit.
fn is_backdated(file: &Metadata, last_check: FileTime) -> bool {
    let modified = FileTime::from_last_modification_time(file);
    // Plain Cargo may have built since the last check. Unix tells when the file really arrived.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::ctime(file) > modified.unix_seconds() + 1 {
        return true;
    }
    modified <= last_check
}
