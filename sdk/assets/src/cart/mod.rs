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
use crate::files::{self, FileError, Version};
use crate::terrain::TerrainError;
use module::Module;
use ron::extensions::Extensions;
use serde::Deserialize;
use source::{Named, Source, Text};
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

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
    title: String,
    save_id: Option<String>,
    palette: Option<Text<'a>>,
    #[serde(default)]
    colors: Named<'a, palette::Hex>,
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
}

/// Converts the package's `cart.ron`. This is the whole of a cartridge's `build.rs`:
///
/// ```no_run
/// axel8_assets::build();
/// ```
///
/// A mistake stops the build, with a message that names the file and the place.
pub fn build() {
    let folder =
        |name| PathBuf::from(env::var_os(name).expect("`build` is called from a build.rs"));
    let cart = folder("CARGO_MANIFEST_DIR").join("cart.ron");
    if let Err(error) = convert(&cart).and_then(|assets| assets.hand_over(&folder("OUT_DIR"))) {
        // Cargo reruns a failed script by itself. Exiting with 0 keeps its report to this line.
        println!("cargo::error={}", error.to_string().replace(char::is_control, " "));
        process::exit(0);
    }
}

/// Converts a `cart.ron`, and writes nothing. The files that it names lie relative to it.
pub fn convert(path: &Path) -> Result<Conversion, AssetError> {
    let bytes = files::read(path, files::MAX_RON_BYTES)?;
    let source = Source { path, text: files::as_text(&bytes, path)? };
    let cart: Cart = files::parse_text(source.text, path, Extensions::empty())?;
    let mut module = Module::new(source);

    let Cart { title, save_id, .. } = cart;
    let manifest = ron::to_string(&Manifest { version: Version::default(), title, save_id });
    module.line(format!("::axel8_sdk::manifest!({:?});", manifest.expect("it is plain data")));

    let mut palette = palette::Palette::new(!cart.terrain.is_empty());
    palette.start(&mut module, cart.palette.as_deref(), &cart.colors)?;
    let sheets = sprites::convert(&mut module, &mut palette, &cart.sprites)?;
    palette.finish(&mut module);
    maps::convert(&mut module, &sheets, &cart.maps)?;
    worlds::convert(&mut module, &cart.terrain)?;
    let band = instruments::convert(&mut module, &cart.instruments)?;
    music::convert(&mut module, &band, &cart.effects, &cart.music)?;
    Ok(module.finish())
}

impl Conversion {
    /// Writes the module into `folder`, and tells Cargo of it.
    fn hand_over(self, folder: &Path) -> Result<(), AssetError> {
        const MODULE: &str = "assets.rs";
        for (name, bytes) in self.blobs.into_iter().chain([(MODULE.into(), self.code.into())]) {
            let path = folder.join(name);
            fs::write(&path, bytes).map_err(|error| AssetError::Unwritable { path, error })?;
        }
        for input in self.inputs {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        println!("cargo::rustc-env=AXEL8_ASSETS={}", folder.join(MODULE).display());
        Ok(())
    }
}
