//! What a cartridge says about itself.

use crate::Version;
use alloc::string::String;
use serde::{Deserialize, Serialize};

/// The RON in a cartridge's section `.axel8.manifest`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The version of this format.
    pub version: Version<1>,
    /// The name that players see. It may hold any text.
    pub title: String,
    /// The key to the cartridge's saves. With none, nothing persists. It may hold any text.
    #[serde(default)]
    pub save_id: Option<String>,
}
