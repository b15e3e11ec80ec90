//! A cartridge as a file: its bytes, its manifest, and where it came from.

use crate::names::short_hex;
use alloc::{borrow::Cow, string::String, sync::Arc, vec::Vec};
use axel8_files::{FileError, Manifest};
use axel8_machine::{Cartridge, LoadError, Segment};
use axel8_sdk::spec::{MANIFEST_SECTION, memory::ROM};
use base64::prelude::{BASE64_STANDARD, Engine};
use object::{Endianness, Object, ObjectSection, read::elf::ElfFile32};
use sha2::{Digest, Sha256};

/// The largest cartridge file. Most of a large one is debug information.
pub const MAX_CARTRIDGE_BYTES: u64 = 128 << 20;

/// A cartridge that has loaded.
#[derive(Clone, Debug)]
pub struct CartridgeFile {
    /// Where it was read, if it has a file of its own.
    pub origin: Option<Origin>,
    /// The ELF file, with its symbols and debug information.
    pub elf: Cow<'static, [u8]>,
    /// What `--data` loaded.
    pub data: Option<Vec<u8>>,
    /// What it says about itself.
    pub manifest: Option<Manifest>,
    /// What the machine runs.
    pub cartridge: Arc<Cartridge>,
}

/// The file that a cartridge came from. It tells apart games that have no save id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file's name, without its extension.
    pub name: String,
    /// Its whole path, which a rebuild does not change.
    pub path: String,
}

/// Why bytes are not a cartridge.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CartridgeError {
    #[error("it is empty")]
    Empty,
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("its manifest is too big: the limit is {} bytes", Manifest::MAX_BYTES)]
    ManifestTooBig,
    #[error(transparent)]
    Manifest(#[from] FileError),
}

impl CartridgeFile {
    /// Loads an ELF file, with the contents of `--data` if there are any.
    pub fn load(elf: Cow<'static, [u8]>, data: Option<Vec<u8>>) -> Result<Self, CartridgeError> {
        let file = Self::with_manifest(elf, data, None)?;
        Ok(Self { manifest: read_manifest(&file.elf)?, ..file })
    }

    /// Like [`load`](Self::load), for a host that knows the manifest and would carry no RON parser.
    pub fn with_manifest(
        elf: Cow<'static, [u8]>,
        data: Option<Vec<u8>>,
        manifest: Option<Manifest>,
    ) -> Result<Self, CartridgeError> {
        if elf.is_empty() {
            return Err(CartridgeError::Empty);
        }
        let cartridge = Cartridge::load(&elf, data.as_deref())?.into();
        Ok(Self { origin: None, elf, data, manifest, cartridge })
    }

    /// The manifest's title, or else the file's name. It may hold any text.
    pub fn title(&self) -> &str {
        match (&self.manifest, &self.origin) {
            (Some(manifest), _) => &manifest.title,
            (None, Some(origin)) => &origin.name,
            (None, None) => "",
        }
    }

    /// Who made it, if it says. It may hold any text.
    pub fn author(&self) -> Option<&str> {
        self.manifest.as_ref()?.author.as_deref()
    }

    /// The picture that stands for it. It should be a PNG file, and may be any bytes.
    pub fn label(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(self.manifest.as_ref()?.label.as_ref()?).ok()
    }

    /// What its saves are kept under. With none, nothing persists.
    pub fn save_id(&self) -> Option<&str> {
        self.manifest.as_ref()?.save_id.as_deref()
    }

    /// What one of the cartridge's segments holds at reset.
    pub fn contents(&self, &Segment { start, end, .. }: &Segment) -> &[u8] {
        let from_start = match ROM.offset_of(start, 1) {
            Some(offset) => &self.cartridge.rom()[offset..],
            None => &self.cartridge.initial_ram()[start as usize..],
        };
        &from_start[..(end - start) as usize]
    }

    /// Identifies what is loaded into the machine. Symbols and line tables do not count.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new_with_prefix(self.cartridge.entry().to_le_bytes());
        for segment in self.cartridge.segments() {
            hash.update(segment.start.to_le_bytes());
            hash.update(self.contents(segment));
        }
        hash.update(self.data.as_deref().unwrap_or_default());
        short_hex(hash)
    }
}

fn read_manifest(elf: &[u8]) -> Result<Option<Manifest>, CartridgeError> {
    // A bare file has no sections to parse.
    let Ok(file) = ElfFile32::<Endianness>::parse(elf) else { return Ok(None) };
    let Some(section) = file.section_by_name(MANIFEST_SECTION) else { return Ok(None) };
    if section.size() > Manifest::MAX_BYTES {
        return Err(CartridgeError::ManifestTooBig);
    }
    let text = section.data().map_err(|_| LoadError::Damaged)?;
    Ok(Some(axel8_files::parse_ron(text, MANIFEST_SECTION)?))
}
