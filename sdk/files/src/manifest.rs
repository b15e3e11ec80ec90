//! What a cartridge says about itself.

use crate::Version;
use alloc::string::String;
use serde::{Deserialize, Serialize};

/// The RON in a cartridge's section `.axel8.manifest`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The version of this format. The second adds `author` and `label`.
    pub version: Version<2>,
    /// The name that players see. It may hold any text.
    pub title: String,
    /// The key to the cartridge's saves. With none, nothing persists. It may hold any text.
    #[serde(default)]
    pub save_id: Option<String>,
    /// Who made it. It may hold any text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// The picture that stands for it: a PNG file of 8-bit RGBA, in base 64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl Manifest {
    /// The largest manifest, in bytes.
    pub const MAX_BYTES: u64 = 2 << 20;
    /// The largest label, as a PNG file.
    pub const MAX_LABEL_BYTES: usize = 1 << 20;
    /// The most pixels along a side of a label.
    pub const MAX_LABEL_SIDE: usize = 1024;

    /// The same, in the oldest version that holds it, so that the most players can open it.
    #[must_use]
    pub fn in_oldest_version(self) -> Self {
        let is_first = self.author.is_none() && self.label.is_none();
        Self { version: if is_first { Version::FIRST } else { Version::default() }, ..self }
    }
}
