//! What saves and states are wrapped in: a signature, a version and a checksum.

use alloc::{string::String, vec::Vec};
use axel8_files::Version;
use sha2::{Digest, Sha256};

/// One kind of binary file, whose newest format is `VERSION`.
pub(crate) struct Envelope<const VERSION: u32> {
    pub signature: &'static [u8; 8],
}

/// Why bytes are not a whole save or state.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum EnvelopeError {
    #[error("it is empty")]
    Empty,
    #[error("it is damaged, or another kind of file")]
    OtherKind,
    #[error("{0}")]
    Version(String),
    #[error("it is truncated or damaged")]
    Damaged,
}

impl<const VERSION: u32> Envelope<VERSION> {
    pub fn header_bytes(&self) -> usize {
        self.signature.len() + size_of_val(&VERSION) + Sha256::output_size()
    }

    pub fn wrap(&self, contents: &[u8]) -> Vec<u8> {
        [self.signature, &VERSION.to_le_bytes()[..], &Sha256::digest(contents), contents].concat()
    }

    pub fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8], EnvelopeError> {
        if file.is_empty() {
            return Err(EnvelopeError::Empty);
        }
        let rest = file.strip_prefix(self.signature).ok_or(EnvelopeError::OtherKind)?;
        let (version, rest) = rest.split_first_chunk().ok_or(EnvelopeError::Damaged)?;
        Version::<VERSION>::try_from(u32::from_le_bytes(*version))
            .map_err(EnvelopeError::Version)?;
        let (checksum, contents) = rest.split_first_chunk::<32>().ok_or(EnvelopeError::Damaged)?;
        if Sha256::digest(contents)[..] != checksum[..] {
            return Err(EnvelopeError::Damaged);
        }
        Ok(contents)
    }
}
