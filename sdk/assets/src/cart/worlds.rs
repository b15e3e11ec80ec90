//! Terrain, through the converters in [`crate::terrain`].

use super::AssetError;
use super::context::Context;
use crate::cache::Cache;
use crate::hex::Hex;
use crate::model::{Asset, Item};
use crate::source::{Named, Text};
use crate::terrain::{self, KeptColors, MapOptions, own_colors};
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
    kept_colors: KeptColors,
) -> Result<(), AssetError> {
    for (name, Terrain { file, options }) in worlds.iter() {
        let item = context.item_name(name)?;
        let path = context.input(file)?;
        let mut options = MapOptions { kept_colors, ..options.clone().unwrap_or_default() };
        if !terrain::is_description(&path) {
            // A cartridge's code has places in it, which a larger file must not move.
            options.size.get_or_insert_default();
        } else if options.is_for_a_map() {
            let message = "only a height map takes `options` other than `size`";
            return Err(context.source.error(file, message).into());
        }
        if let Some(colors) = &mut options.colors {
            *colors = context.input(&colors.to_string_lossy())?;
        }
        let inputs: Vec<_> = [&*path].into_iter().chain(options.colors.as_deref()).collect();
        let world = cache.get_or_make(&item, &inputs, &options, || {
            terrain::convert(&path, &options).map(|converted| converted.world)
        })?;
        context.add(name, Asset::World(world))?;
    }
    Ok(())
}

fn stored(items: &mut [Item]) -> impl Iterator<Item = &mut Vec<u8>> {
    items.iter_mut().filter_map(|item| match &mut item.asset {
        Asset::World(bytes) => Some(bytes),
        _ => None,
    })
}

/// Lets art use the world's colours, if there is just one world. With more, each has its own.
pub fn lend_colors(context: &mut Context, kept: KeptColors) {
    if let [world] = &mut stored(&mut context.items).collect::<Vec<_>>()[..] {
        context.palette.lend(own_colors::world_colors(world, kept.count()).into_iter().map(Hex));
    }
}

/// Gives each world fog and shadows for the cartridge's own colours, which must all be known.
pub fn add_own_colors(context: &mut Context, kept: KeptColors) {
    let own: Vec<_> = context.palette.entries().iter().map(|color| color.0).collect();
    for world in stored(&mut context.items) {
        own_colors::add_own_colors(world, &own, kept.count());
    }
}
