//! A cartridge as a file: its bytes, its manifest, and where it came from.

use anyhow::{Context, Result, ensure};
use axel8_assets::{Manifest, files};
use axel8_machine::{Cartridge, Segment};
use axel8_sdk::spec::{MANIFEST_SECTION, memory::ROM};
use object::{Endianness, Object, ObjectSection, read::elf::ElfFile32};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The largest cartridge file. Most of a large one is debug information.
pub const MAX_FILE_BYTES: u64 = 128 << 20;

const MAX_MANIFEST_BYTES: u64 = 64 << 10;

const BUILT_IN: &[u8] = include_bytes!("../built/cartridge.elf");

/// A cartridge that has loaded.
#[derive(Debug)]
pub struct CartridgeFile {
    /// Where it was read. The built-in cartridge has no path.
    pub path: Option<PathBuf>,
    /// The ELF file, with its symbols and debug information.
    pub elf: Cow<'static, [u8]>,
    /// What `--data` loaded.
    pub data: Option<Vec<u8>>,
    pub manifest: Option<Manifest>,
    pub cartridge: Arc<Cartridge>,
}

impl CartridgeFile {
    /// Opens the file at `path`, or the built-in cartridge.
    pub fn open(path: Option<&Path>, data: Option<Vec<u8>>) -> Result<Self> {
        let elf = match path {
            Some(path) => files::read(path, MAX_FILE_BYTES)?.into(),
            None => BUILT_IN.into(),
        };
        Self::from_bytes(path, elf, data)
    }

    pub fn from_bytes(
        path: Option<&Path>,
        elf: Cow<'static, [u8]>,
        data: Option<Vec<u8>>,
    ) -> Result<Self> {
        let name = path.unwrap_or(Path::new("the built-in cartridge")).display();
        let context = || format!("cannot load {name} as a cartridge");
        ensure!(!elf.is_empty(), "{}: it is empty", context());
        let cartridge = Cartridge::load(&elf, data.as_deref()).with_context(context)?.into();
        let manifest = read_manifest(&elf).with_context(context)?;
        Ok(Self { path: path.map(Into::into), elf, data, manifest, cartridge })
    }

    /// The manifest's title, or else the file's name. It may hold any text.
    pub fn title(&self) -> Cow<'_, str> {
        match (&self.manifest, self.path.as_deref().and_then(Path::file_stem)) {
            (Some(manifest), _) => manifest.title.as_str().into(),
            (None, stem) => stem.unwrap_or_default().to_string_lossy(),
        }
    }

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

/// The first 16 hexadecimal digits of a hash.
pub fn short_hex(hash: Sha256) -> String {
    format!("{:016x}", u64::from_be_bytes(hash.finalize().as_chunks().0[0]))
}

fn read_manifest(elf: &[u8]) -> Result<Option<Manifest>> {
    // A bare file has no sections to parse.
    let Ok(file) = ElfFile32::<Endianness>::parse(elf) else { return Ok(None) };
    let Some(section) = file.section_by_name(MANIFEST_SECTION) else { return Ok(None) };
    ensure!(
        section.size() <= MAX_MANIFEST_BYTES,
        "its manifest is too big: the limit is {MAX_MANIFEST_BYTES} bytes"
    );
    Ok(Some(files::parse_ron(section.data()?, MANIFEST_SECTION)?))
}
