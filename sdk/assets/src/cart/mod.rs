//! The fields of `cart.ron`, a file for each kind of asset.

mod colors;
mod context;
mod fonts;
mod instruments;
mod label;
mod levels;
mod maps;
mod midi;
mod models;
mod music;
mod objects;
mod sprites;
mod worlds;

use crate::cache::Cache;
use crate::files::{self, FileError, Version};
use crate::hex::Hex;
use crate::source::{Named, Source, Text};
use crate::terrain::{KeptColors, TerrainError};
use crate::{Manifest, emit};
use axel8_sdk::spec::PALETTE_COLORS;
use context::Context;
use ron::extensions::Extensions;
use serde::Deserialize;
use std::io;
use std::path::{Path, PathBuf};

/// The largest `cart.ron`, which has room to draw in text all that ROM holds.
const MAX_BYTES: u64 = 8 << 20;
/// The longest title, save id or author.
const MAX_NAME_BYTES: usize = 1024;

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
    author: Option<Text<'a>>,
    label: Option<Text<'a>>,
    palette: Option<Text<'a>>,
    kept_colors: Option<KeptColors>,
    #[serde(default)]
    colors: Named<'a, Hex>,
    #[serde(default)]
    sprites: Named<'a, sprites::Sheet<'a>>,
    #[serde(default)]
    maps: Named<'a, maps::Map<'a>>,
    #[serde(default)]
    objects: Named<'a, objects::Objects<'a>>,
    #[serde(default)]
    fonts: Named<'a, fonts::Font<'a>>,
    #[serde(default)]
    terrain: Named<'a, worlds::Terrain<'a>>,
    #[serde(default)]
    models: Named<'a, models::Model<'a>>,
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

    let name = |text: &str| match text.len() {
        ..=MAX_NAME_BYTES => Ok(text.to_owned()),
        _ => Err(source.error(text, format_args!("the limit is {MAX_NAME_BYTES} bytes"))),
    };
    let mut manifest = Manifest {
        version: Version::default(),
        title: name(&cart.title)?,
        save_id: cart.save_id.as_deref().map(name).transpose()?,
        author: cart.author.as_deref().map(name).transpose()?,
        label: None,
    };

    let kept = cart.kept_colors.unwrap_or_default();
    let shares_palette = cart.kept_colors.is_some() || !cart.models.is_empty();
    let own_colors =
        if shares_palette || !cart.terrain.is_empty() { kept.count() } else { PALETTE_COLORS };
    let mut context = Context::new(source, inputs, own_colors);
    manifest.label = cart.label.map(|file| label::convert(&mut context, &file)).transpose()?;
    colors::convert(&mut context, cart.palette.as_deref(), &cart.colors)?;
    worlds::convert(&mut context, cache, &cart.terrain, kept)?;
    if shares_palette {
        worlds::lend_colors(&mut context, kept);
    }
    let sheets = sprites::convert(&mut context, &cart.sprites)?;
    let mut levels = levels::Levels::default();
    maps::convert(&mut context, &sheets, &mut levels, &cart.maps)?;
    objects::convert(&mut context, &mut levels, &cart.objects)?;
    fonts::convert(&mut context, &cart.fonts)?;
    models::convert(&mut context, &cart.models)?;
    worlds::add_own_colors(&mut context, kept);
    let band = instruments::convert(&mut context, &cart.instruments)?;
    music::convert(&mut context, &band, &cart.effects, &cart.music)?;

    let module = emit::module(&manifest.in_oldest_version(), &context.palette, &context.items);
    let warnings = context.warnings;
    Ok(Conversion { code: module.code, blobs: module.blobs, warnings, inputs: Vec::new() })
}
