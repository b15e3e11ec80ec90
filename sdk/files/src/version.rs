//! The version numbers of file formats.

use alloc::format;
use alloc::string::String;

/// A file format's version number, which reads only if it is from 1 to `NEWEST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version<const NEWEST: u32>(u32);

impl<const NEWEST: u32> Version<NEWEST> {
    /// Version 1.
    pub const FIRST: Self = Self(1);
}

impl<const NEWEST: u32> Default for Version<NEWEST> {
    fn default() -> Self {
        Self(NEWEST)
    }
}

impl<const NEWEST: u32> TryFrom<u32> for Version<NEWEST> {
    type Error = String;
    fn try_from(version: u32) -> Result<Self, String> {
        if (1..=NEWEST).contains(&version) {
            Ok(Self(version))
        } else {
            Err(format!(
                "format version {version} is unknown: this axel8 reads up to version {NEWEST}"
            ))
        }
    }
}

impl<const NEWEST: u32> From<Version<NEWEST>> for u32 {
    fn from(version: Version<NEWEST>) -> Self {
        version.0
    }
}
