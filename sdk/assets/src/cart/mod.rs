//! From `cart.ron` to a Rust module.

mod grid;
mod instruments;
mod maps;
mod module;
mod music;
mod notation;
mod palette;
mod source;
mod sprites;
mod worlds;

use crate::Manifest;
use crate::cache::Cache;
use crate::files::{self, FileError, Version};
use crate::hex::Hex;
use crate::terrain::TerrainError;
use module::Module;
use ron::extensions::Extensions;
use serde::Deserialize;
use source::{Named, Source, Text};
use std::io;
use std::path::{Path, PathBuf};

/// The largest `cart.ron`, which has room to draw in text all that ROM holds.
const MAX_BYTES: u64 = 8 << 20;
/// The longest title or save id.
const MAX_LABEL_BYTES: usize = 1024;

/// Why the assets could not be converted.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum AssetError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Terrain(#[from] TerrainError),
    #[error("cannot write {}: {error}", path.display())]
    Unwritable { path: PathBuf, error: io::Error },
}

/// The contents of `cart.ron`. `docs/assets.md` is its reference.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct Cart<'a> {
    #[allow(dead_code, reason = "reading it checks it")]
    version: Version<1>,
    title: Text<'a>,
    save_id: Option<Text<'a>>,
    palette: Option<Text<'a>>,
    #[serde(default)]
    colors: Named<'a, Hex>,
    #[serde(default)]
    sprites: Named<'a, sprites::Sheet<'a>>,
    #[serde(default)]
    maps: Named<'a, maps::Map<'a>>,
    #[serde(default)]
    terrain: Named<'a, worlds::Terrain<'a>>,
    #[serde(default)]
    instruments: Named<'a, instruments::Recipe>,
    #[serde(default)]
    effects: Named<'a, music::Effect<'a>>,
    #[serde(default)]
    music: Named<'a, music::Music<'a>>,
}

/// What a `cart.ron` converts to.
#[derive(Debug, Default)]
pub struct Conversion {
    /// The Rust code of the module `assets`.
    pub code: String,
    /// The names and contents of the files that the code includes from its own folder.
    pub blobs: Vec<(String, Vec<u8>)>,
    /// The files that it was made from.
    pub inputs: Vec<PathBuf>,
    /// What the author should know, though it stops nothing.
    pub warnings: Vec<String>,
}

/// Converts a `cart.ron`, and writes nothing. The files that it names lie relative to it.
pub fn convert(path: &Path) -> Result<Conversion, AssetError> {
    let mut inputs = Vec::new();
    let conversion = convert_with(path, Cache::NONE, &mut inputs)?;
    Ok(Conversion { inputs, ..conversion })
}

/// Adds each file that it looks for to `inputs`, which therefore can mend a failure too.
pub(crate) fn convert_with(
    path: &Path,
    cache: Cache,
    inputs: &mut Vec<PathBuf>,
) -> Result<Conversion, AssetError> {
    inputs.push(path.into());
    let source = Source { path, text: &files::read_text(path, MAX_BYTES)? };
    let cart: Cart = files::parse_text(source.text, path.display(), Extensions::empty())?;
    let mut module = Module::new(source, inputs);

    let label = |text: &str| match text.len() {
        ..=MAX_LABEL_BYTES => Ok(text.to_owned()),
        _ => Err(source.error(text, format_args!("the limit is {MAX_LABEL_BYTES} bytes"))),
    };
    let (title, save_id) = (label(&cart.title)?, cart.save_id.as_deref().map(label).transpose()?);
    let manifest = ron::to_string(&Manifest { version: Version::default(), title, save_id });
    module.line(format!("::axel8_sdk::manifest!({:?});", manifest.expect("it is plain data")));

    let mut palette = palette::Palette::new(!cart.terrain.is_empty());
    palette.start(&mut module, cart.palette.as_deref(), &cart.colors)?;
    let sheets = sprites::convert(&mut module, &mut palette, &cart.sprites)?;
    palette.finish(&mut module);
    maps::convert(&mut module, &sheets, &cart.maps)?;
    worlds::convert(&mut module, cache, &cart.terrain)?;
    let band = instruments::convert(&mut module, &cart.instruments)?;
    music::convert(&mut module, &band, &cart.effects, &cart.music)?;
    Ok(module.finish())
}
