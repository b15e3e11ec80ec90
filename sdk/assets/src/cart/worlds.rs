//! Terrain, through the converters in [`crate::terrain`].

use super::AssetError;
use super::module::Module;
use super::source::{Named, Text};
use crate::terrain::{self, MapOptions};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Terrain<'a> {
    /// A description in RON, or a height map.
    file: Text<'a>,
    /// How to read a height map.
    options: Option<MapOptions>,
}

pub fn convert(module: &mut Module, worlds: &Named<Terrain>) -> Result<(), AssetError> {
    for (name, Terrain { file, options }) in worlds.iter() {
        let (item, path) = (module.claim(name)?, module.input(file)?);
        let world = if terrain::is_height_map(&path) {
            let mut options = options.clone().unwrap_or_default();
            if let Some(colors) = &mut options.colors {
                *colors = module.input(&colors.to_string_lossy())?;
            }
            terrain::from_height_map(&path, &options)?
        } else if options.is_none() {
            terrain::from_description(&path)?
        } else {
            return Err(module.source.error(file, "only a height map takes `options`").into());
        };
        let bytes = module.blob(name, world)?;
        module.define("A world, for `axel8_terrain::World::parse`.", &item, "&[u8]", bytes);
    }
    Ok(())
}
