//! From bytes to text, and from RON to values.

use crate::FileError;
use alloc::borrow::Cow;
use alloc::string::ToString;
use core::fmt::Display;
use ron::extensions::Extensions;
use serde::de::{Deserialize, DeserializeOwned};

/// The largest RON file, in bytes.
pub const MAX_RON_BYTES: u64 = 32 << 20;
/// How deeply RON may nest.
const MAX_RON_DEPTH: usize = 32;

/// The text in a file, without any byte-order mark, and with `\n` for every kind of line end.
pub fn as_text(bytes: &[u8], name: impl Display) -> Result<Cow<'_, str>, FileError> {
    let text = str::from_utf8(bytes).map_err(|_| FileError::NotText { name: name.to_string() })?;
    let text = text.trim_start_matches('\u{FEFF}');
    Ok(match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text.into(),
    })
}

/// Parses the RON in the file `name`. Optional fields need no `Some(...)`.
pub fn parse_ron<T: DeserializeOwned>(bytes: &[u8], name: impl Display) -> Result<T, FileError> {
    parse_text(&as_text(bytes, &name)?, &name, Extensions::empty())
}

/// Parses RON that may also use these extensions without naming them.
pub fn parse_text<'a, T: Deserialize<'a>>(
    text: &'a str,
    name: impl Display,
    extensions: Extensions,
) -> Result<T, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::invalid(name, "it is empty"));
    }
    ron::Options::default()
        .with_default_extension(extensions | Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MAX_RON_DEPTH)
        .from_str(text)
        .map_err(|error| FileError::Syntax {
            name: name.to_string(),
            line: error.span.start.line,
            column: error.span.start.col,
            message: error.code.to_string(),
        })
}
