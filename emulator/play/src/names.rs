//! Whose a save or a state is, as a name that is safe in a file name on every system.

use crate::CartridgeFile;
use alloc::{format, string::String, vec::Vec};
use sha2::{Digest, Sha256};

const MAX_WORDS_LENGTH: usize = 40;

/// The ASCII words of any text, in lower case and joined by hyphens.
pub fn words_of(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    name.truncate(MAX_WORDS_LENGTH);
    if name.is_empty() { "cartridge".into() } else { name }
}

/// A name that no other id has, even on a file system that ignores case.
pub fn key(id: &str) -> String {
    format!("{}-{}", words_of(id), hash_of(id))
}

/// The name that a game's states share. Each game has its own, and so does each terrain in it.
pub fn state_owner(file: &CartridgeFile) -> String {
    let game = match (file.save_id(), &file.origin) {
        (Some(id), _) => key(id),
        (None, Some(origin)) => {
            format!("{}-{}-file", words_of(&origin.name), hash_of(&origin.path))
        }
        (None, None) => format!("{}-{}-build", words_of(file.title()), file.digest()),
    };
    match &file.data {
        Some(data) => format!("{game}-data-{}", hash_of(data)),
        None => game,
    }
}

/// The name that version 0.1 gave a game's states. Terrains shared it, and so did equal titles.
pub(crate) fn first_state_owner(file: &CartridgeFile) -> String {
    file.save_id().map_or_else(|| key(file.title()) + "-titled", key)
}

/// A short name for any bytes.
pub fn hash_of(bytes: impl AsRef<[u8]>) -> String {
    short_hex(Sha256::new_with_prefix(bytes))
}

/// The first 16 hexadecimal digits of a hash.
pub(crate) fn short_hex(hash: Sha256) -> String {
    format!("{:016x}", u64::from_be_bytes(hash.finalize().as_chunks().0[0]))
}
