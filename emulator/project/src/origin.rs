//! Which `axel8` a project's SDK came from, and what its files held before anyone edited them.

use crate::templates::supplied_files;
use crate::tools::digest;
use axel8_files::{FileError, Version};
use cargo_metadata::semver;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};

/// Where a project keeps its [`Origin`].
pub(crate) const ORIGIN: &str = "sdk/origin.ron";

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Origin {
    version: Version<1>,
    axel8: semver::Version,
    /// The [`fingerprint`] of each file, by its path in the project.
    pub files: BTreeMap<String, String>,
}

/// How a project's SDK differs from this `axel8`'s.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Mismatch {
    #[error(
        "this project's SDK came with another axel8 than this one, so the two may not fit. \
         `axel8 upgrade` renews it, and loses no edit"
    )]
    Renewable,
    #[error(
        "this project's SDK came with axel8 {0}, and this is axel8 {VERSION}: install the newer one"
    )]
    Newer(String),
}

/// Compares the SDK in the project at `root` with this `axel8`'s. Edits to it do not count.
pub fn mismatch(root: &Path) -> Result<Option<Mismatch>, FileError> {
    Ok(Origin::of(root)?.and_then(|origin| origin.mismatch()))
}

impl Origin {
    /// That of a project made now.
    pub fn current() -> Self {
        let files = supplied_files().into_iter().map(|(path, bytes)| (path, fingerprint(&bytes)));
        let axel8 = VERSION.parse().expect("Cargo has checked the version");
        Self { version: Version::default(), axel8, files: files.collect() }
    }

    /// That of the project at `root`, unless it takes its SDK from elsewhere, as the examples do.
    pub fn of(root: &Path) -> Result<Option<Self>, FileError> {
        let path = root.join(ORIGIN);
        if !path.exists() {
            let has = |file| root.join(file).exists();
            let is_copy = has("sdk/link.x") && has("sdk/assets") && !has("sdk/examples");
            let first = || axel8_files::parse_ron(include_bytes!("first-origin.ron"), ORIGIN);
            return is_copy.then(first).transpose();
        }
        let origin: Self = axel8_files::read_ron(&path)?;
        // An upgrade deletes files that are listed here, so the list must not lead out of its place.
        match origin.files.keys().find(|file| !is_supplied_place(Path::new(file))) {
            Some(file) => Err(FileError::invalid(
                path.display(),
                format_args!("{file:?} is no file of the SDK"),
            )),
            None => Ok(Some(origin)),
        }
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        let current = Self::current();
        if self.axel8 > current.axel8 {
            return Some(Mismatch::Newer(self.axel8.to_string()));
        }
        (self.files != current.files).then_some(Mismatch::Renewable)
    }

    pub fn to_ron(&self) -> String {
        let layout = ron::ser::PrettyConfig::new().new_line("\n");
        let ron = ron::ser::to_string_pretty(self, layout).expect("it is plain data");
        format!("// `axel8 upgrade` tells your edits by this list. Leave it as it is.\n{ron}\n")
    }
}

/// A digest that stays the same when Git changes the file's line ends.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    digest(&bytes.split(|&byte| byte == b'\r').collect::<Vec<_>>().concat())
}

fn is_supplied_place(file: &Path) -> bool {
    let is_plain = file.components().all(|part| matches!(part, Component::Normal(_)));
    is_plain && (file.starts_with("sdk") || file.starts_with(".cargo"))
}
