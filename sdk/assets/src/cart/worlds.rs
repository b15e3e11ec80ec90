//! Terrain, through the converters in [`crate::terrain`].

use super::AssetError;
use super::context::Context;
use crate::cache::Cache;
use crate::model::Asset;
use crate::source::{Named, Text};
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

pub fn convert(
    context: &mut Context,
    cache: Cache,
    worlds: &Named<Terrain>,
) -> Result<(), AssetError> {
    for (name, Terrain { file, options }) in worlds.iter() {
        let item = context.item_name(name)?;
        let path = context.input(file)?;
        let is_description = terrain::is_description(&path);
        if options.is_some() && is_description {
            return Err(context.source.error(file, "only a height map takes `options`").into());
        }
        let mut options = options.clone().unwrap_or_default();
        if let Some(colors) = &mut options.colors {
            *colors = context.input(&colors.to_string_lossy())?;
        }
        let inputs: Vec<_> = [&*path].into_iter().chain(options.colors.as_deref()).collect();
        let world = cache.get_or_make(&item, &inputs, &options, || match is_description {
            true => terrain::from_description(&path),
            false => terrain::from_height_map(&path, &options),
        })?;
        context.add(name, Asset::World(world))?;
    }
    Ok(())
}
