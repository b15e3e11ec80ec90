//! What can be wrong with a file.

use alloc::string::{String, ToString};
use core::fmt::Display;

/// Why a file could not be read. `name` is what the user calls it, which is usually its path.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileError {
    #[cfg(feature = "std")]
    #[error("cannot read {name}: {error}")]
    Unreadable { name: String, error: std::io::Error },
    #[error("{name} is too big: the limit is {limit} bytes")]
    TooBig { name: String, limit: u64 },
    #[error("{name} is not UTF-8 text: save it as UTF-8")]
    NotText { name: String },
    #[error("{name}:{line}:{column}: {message}")]
    Syntax { name: String, line: usize, column: usize, message: String },
    #[error("{name}: {message}")]
    Invalid { name: String, message: String },
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn invalid(name: impl Display, message: impl Display) -> Self {
        Self::Invalid { name: name.to_string(), message: message.to_string() }
    }
}
