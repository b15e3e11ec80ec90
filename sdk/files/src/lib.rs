//! Reading users' files: within a limit, and with errors that name the file and the place.
//!
//! Parsing takes bytes and a name for the messages, so it needs no file system. The feature `std`
//! adds reading from disk.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "std")]
mod disk;
mod error;
mod manifest;
mod text;
mod version;

#[cfg(feature = "std")]
pub use disk::{read, read_ron, read_text};
pub use error::FileError;
pub use manifest::Manifest;
pub use text::{MAX_RON_BYTES, as_text, parse_ron, parse_text};
pub use version::Version;
