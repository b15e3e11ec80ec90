//! Opening cartridge files, and the one that is built in.

use anyhow::{Context, Result};
use axel8_play::{CartridgeFile, MAX_CARTRIDGE_BYTES, Origin};
use std::path::{Path, PathBuf};

/// A static, so that the program has it once.
pub static BUILT_IN: &[u8] = include_bytes!("../built/cartridge.elf");

/// Opens the file at `path`, or the built-in cartridge.
pub fn open(path: Option<&Path>, data: Option<Vec<u8>>) -> Result<CartridgeFile> {
    let Some(path) = path else {
        return CartridgeFile::load(BUILT_IN.into(), data)
            .context("cannot load the built-in cartridge");
    };
    let elf = axel8_files::read(path, MAX_CARTRIDGE_BYTES)?;
    let file = CartridgeFile::load(elf.into(), data)
        .with_context(|| format!("cannot load {} as a cartridge", path.display()))?;
    let whole_path = path.canonicalize().unwrap_or_else(|_| path.into());
    let origin = Origin {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        path: whole_path.to_string_lossy().into(),
    };
    Ok(CartridgeFile { origin: Some(origin), ..file })
}

/// Where a cartridge was read. The built-in one has no path, and neither has one from a state.
pub fn path_of(file: &CartridgeFile) -> Option<&Path> {
    Some(Path::new(&file.origin.as_ref()?.path))
}

/// A cartridge's file and, if Cargo built it, all the sources and assets that went into it.
pub fn inputs_of(file: &CartridgeFile) -> Vec<PathBuf> {
    let Some(path) = path_of(file) else { return Vec::new() };
    [vec![path.into()], axel8_project::listed_inputs(path)].concat()
}
