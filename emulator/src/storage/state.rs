//! Save states. Each carries its cartridge and data, so it outlasts a rebuild.

use super::envelope::Envelope;
use crate::cartridge_file::{CartridgeFile, MAX_FILE_BYTES};
use crate::output::{self, create_parent, keep_copy};
use crate::script::Script;
use anyhow::{Context, Result, ensure};
use axel8_assets::files::MAX_RON_BYTES;
use axel8_machine::{Machine, State};
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{panic, thread};

/// Room for the largest cartridge, recording, data and machine, compressed or not.
const MAX_BYTES: u64 = MAX_FILE_BYTES + MAX_RON_BYTES + (8 << 20);

pub(super) const ENVELOPE: Envelope =
    Envelope { signature: b"AXEL8STA", name: "state", max_bytes: MAX_BYTES };

/// A moment of a play.
#[derive(Clone, Debug)]
pub struct SaveState {
    pub file: Arc<CartridgeFile>,
    pub machine: Machine,
    /// How the play got here from reset, if it was being recorded.
    pub recording: Option<Script>,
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

impl SaveState {
    pub fn read(path: &Path) -> Result<Self> {
        ENVELOPE.read(path, |compressed| {
            let (size, _) = lz4_flex::block::uncompressed_size(compressed)?;
            ensure!(size as u64 <= MAX_BYTES, "it unpacks to over {MAX_BYTES} bytes");
            let bytes = lz4_flex::block::decompress_size_prepended(compressed)?;
            let Contents { elf, data, recording, machine } =
                decode(&bytes).context("it is damaged")?;
            ensure!(
                recording.is_none_or(|text| text.len() as u64 <= MAX_RON_BYTES),
                "its recording is too big: the limit is {MAX_RON_BYTES} bytes"
            );
            let data = data.map(|data| data.to_vec());
            let file = CartridgeFile::from_bytes(Some(path), elf.to_vec().into(), data)?;
            Ok(Self {
                machine: Machine::resume(file.cartridge.clone(), machine),
                file: file.into(),
                recording: recording
                    .map(|text| Script::parse(text.as_bytes(), path))
                    .transpose()?,
            })
        })
    }

    /// Replaces the state at `path`. If that one cannot be read, gives the copy that is kept.
    pub fn write(&self, path: &Path) -> Result<Option<PathBuf>> {
        let recording = self.recording.as_ref().map(Script::to_string);
        let bytes = postcard::to_stdvec(&Contents {
            elf: Bytes::new(&self.file.elf),
            data: self.file.data.as_deref().map(Bytes::new),
            recording: recording.as_deref(),
            machine: self.machine.state().clone().into(),
        })?;
        create_parent(path)?;
        let unreadable = path.exists() && Self::read(path).is_err();
        let kept = unreadable.then(|| keep_copy(path)).transpose()?;
        output::write(path, &ENVELOPE.wrap(&lz4_flex::block::compress_prepend_size(&bytes)))?;
        Ok(kept)
    }
}

/// Decodes on a stack of its own. Serde hands all of RAM up through each of its layers by value,
/// which takes megabytes in a debug build.
fn decode(bytes: &[u8]) -> Result<Contents<'_>> {
    thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size(16 << 20);
        let decoder = roomy.spawn_scoped(scope, || postcard::from_bytes(bytes))?;
        Ok(decoder.join().unwrap_or_else(|panic| panic::resume_unwind(panic))?)
    })
}
