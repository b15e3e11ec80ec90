//! A moment of a play, and its layout as a file.

use crate::envelope::{Envelope, EnvelopeError};
use crate::script::{self, Script};
use crate::{CartridgeError, CartridgeFile, MAX_CARTRIDGE_BYTES};
use alloc::{borrow::Cow, boxed::Box, string::ToString, sync::Arc, vec::Vec};
use axel8_files::{FileError, Manifest};
use axel8_machine::{Machine, State};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

/// What a state file starts with.
pub const SIGNATURE: &[u8; 8] = b"AXEL8STA";
/// Room for the largest cartridge, recording, data and machine, packed or not.
pub const MAX_BYTES: u64 = MAX_CARTRIDGE_BYTES + script::MAX_BYTES + (8 << 20);

const ENVELOPE: Envelope<1> = Envelope { signature: SIGNATURE };

/// All that a play needs to go on from one frame.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The build that was running.
    pub file: Arc<CartridgeFile>,
    /// The machine.
    pub machine: Machine,
    /// How the play got here from reset, if it was being recorded.
    pub recording: Option<Script>,
}

/// Why bytes are not a state.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StateError {
    #[error(transparent)]
    Envelope(#[from] EnvelopeError),
    #[error("it unpacks to over {MAX_BYTES} bytes")]
    TooBig,
    #[error("it is damaged")]
    Damaged,
    #[error("its cartridge does not load: {0}")]
    Cartridge(CartridgeError),
    #[error(transparent)]
    Recording(#[from] FileError),
}

/// The contents, as postcard encodes them.
#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    #[serde(borrow)]
    elf: &'a Bytes,
    data: Option<&'a Bytes>,
    recording: Option<&'a str>,
    machine: Box<State>,
}

impl<'a> Contents<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self, StateError> {
        postcard::from_bytes(bytes).map_err(|_| StateError::Damaged)
    }

    fn into_moment(
        self,
        load: impl FnOnce(Cow<'static, [u8]>, Option<Vec<u8>>) -> Result<CartridgeFile, CartridgeError>,
    ) -> Result<Moment, StateError> {
        let data = self.data.map(|data| data.to_vec());
        let file = load(self.elf.to_vec().into(), data).map_err(StateError::Cartridge)?;
        let machine = Machine::resume(file.cartridge.clone(), self.machine);
        Ok(Moment { file: file.into(), machine, recording: None })
    }
}

impl Moment {
    /// The moment as a state file.
    pub fn encode(&self) -> Vec<u8> {
        let recording = self.recording.as_ref().map(Script::to_string);
        let contents = Contents {
            elf: Bytes::new(&self.file.elf),
            data: self.file.data.as_deref().map(Bytes::new),
            recording: recording.as_deref(),
            machine: self.machine.state().clone().into(),
        };
        let bytes = postcard::to_allocvec(&contents).expect("plain data always encodes");
        ENVELOPE.wrap(&lz4_flex::block::compress_prepend_size(&bytes))
    }

    /// The moment in a state file.
    pub fn decode(file: &[u8]) -> Result<Self, StateError> {
        let bytes = unpack(ENVELOPE.open(file)?)?;
        let contents = Contents::parse(&bytes)?;
        let parse = |text: &str| Script::parse(text.as_bytes(), "its recording");
        let recording = contents.recording.map(parse).transpose()?;
        Ok(Self { recording, ..contents.into_moment(CartridgeFile::load)? })
    }

    /// Like [`decode`](Self::decode), for a host that knows the manifest and records nothing.
    pub fn decode_with_manifest(
        file: &[u8],
        manifest: Option<Manifest>,
    ) -> Result<Self, StateError> {
        let bytes = unpack(ENVELOPE.open(file)?)?;
        Contents::parse(&bytes)?
            .into_moment(|elf, data| CartridgeFile::with_manifest(elf, data, manifest))
    }

    /// Notes that this is a build of `game`. A state file does not say where its cartridge lay.
    pub(crate) fn adopt_origin_of(&mut self, game: &CartridgeFile) {
        Arc::make_mut(&mut self.file).origin.clone_from(&game.origin);
    }
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, StateError> {
    let (size, _) = lz4_flex::block::uncompressed_size(packed).map_err(|_| StateError::Damaged)?;
    if size as u64 > MAX_BYTES {
        return Err(StateError::TooBig);
    }
    lz4_flex::block::decompress_size_prepended(packed).map_err(|_| StateError::Damaged)
}
