//! From the layers of an editor's level to one map, with the tiles that they use.

use super::context::Context;
use crate::files::FileError;
use crate::import;
use crate::model::grid::check_size;
use crate::model::level::{Art, Layer, Level, Placed, TileSet, Tiles};
use crate::model::map::{Builder, LAST_TILE, Map};
use crate::model::picture::{Coloring, MAX_PIXELS};
use crate::model::sheet::{Layout, Pixels, Sheet};
use crate::model::{Asset, Id};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

/// What `cart.ron` asks for. The strings are its own, so that an error can point at them.
pub struct Request<'a> {
    pub file: &'a str,
    pub level: Option<&'a str>,
    pub layer: Option<&'a str>,
    pub drawn: Option<bool>,
    pub coloring: Coloring,
    pub flips: &'a [u16],
}

/// What has been read so far, since several maps and lists of objects often share a file.
#[derive(Default)]
pub struct Levels {
    levels: HashMap<(PathBuf, Option<String>), Rc<Level>>,
    /// The tiles of each picture. Reducing one a second time would add more colours.
    art: HashMap<(PathBuf, Layout, Coloring), Rc<[Pixels]>>,
}

/// Tiles by their numbers, and the number of the first of each set.
#[derive(Default)]
struct Numbering {
    tiles: BTreeMap<u32, Pixels>,
    firsts: HashMap<u32, u32>,
}

impl Levels {
    pub fn read(
        &mut self,
        context: &mut Context,
        file: &str,
        name: Option<&str>,
    ) -> Result<Rc<Level>, FileError> {
        let key = (context.input(file)?, name.map(String::from));
        if !self.levels.contains_key(&key) {
            let level = import::level(&key.0, name, &mut context.inputs)?;
            self.levels.insert(key.clone(), level.into());
        }
        Ok(self.levels[&key].clone())
    }

    pub fn map(&mut self, context: &mut Context, request: &Request) -> Result<Map, FileError> {
        let level = self.read(context, request.file, request.level)?;
        let blame = context.blame(request.layer.unwrap_or(request.file));
        let in_file = |cause| blame(format!("{}: {cause}", request.file));
        let layers = level.select(request.layer).map_err(in_file)?;
        let (layers, is_drawn) = choose(&layers, request.drawn).map_err(in_file)?;
        let Tiles { tile_size, columns, rows, .. } = *layers[0];
        check_size(columns, rows).and(check_size(tile_size.0, tile_size.1)).map_err(in_file)?;

        let sets = layers.iter().flat_map(|layer| &layer.placed).map(|placed| placed.set).collect();
        let numbering = match is_drawn {
            true => self
                .number_tiles(context, &level, sets, tile_size, request.coloring)
                .map_err(in_file)?,
            false => Numbering::default(),
        };
        let sheet = Sheet::with_gaps(tile_size, &numbering.tiles).map_err(in_file)?;
        let sheet = share(context, request.file, sheet)?;

        let mut builder = Builder::new(context.items[sheet].asset.sheet(), columns, rows);
        for layer in layers {
            let values = layer.values.as_ref().filter(|_| !is_drawn);
            for placed @ &Placed { column, row, flip, .. } in values.unwrap_or(&layer.placed) {
                let number = match values {
                    Some(_) => Ok(placed.tile),
                    None if is_drawn => numbering.of(&level, placed, tile_size),
                    None => Ok(level.tile_sets[placed.set as usize]
                        .first
                        .unwrap_or(0)
                        .saturating_add(placed.tile)),
                };
                let number = number.and_then(narrow).map_err(in_file)?;
                if (0..columns as i32).contains(&column) && (0..rows as i32).contains(&row) {
                    builder.lay(row as usize * columns + column as usize, (number, flip));
                }
            }
        }
        request.flips.iter().for_each(|&tile| builder.add_flips(tile));
        builder.finish(sheet, true).map_err(in_file)
    }

    /// Reads all the tiles of these sets that have the map's size, since a game may set any.
    fn number_tiles(
        &mut self,
        context: &mut Context,
        level: &Level,
        sets: BTreeSet<u32>,
        size: (usize, usize),
        coloring: Coloring,
    ) -> Result<Numbering, String> {
        let mut numbering = Numbering::default();
        let mut pixels = 0;
        for index in sets {
            let set = &level.tile_sets[index as usize];
            let within = |cause| format!("tile set {:?} {cause}", set.name);
            if let Some(flaw) = &set.flaw {
                return Err(within(flaw.clone()));
            }
            let after_the_last = numbering.tiles.last_key_value().map_or(0, |(last, _)| last + 1);
            let first = set.first.unwrap_or(after_the_last);
            numbering.firsts.insert(index, first);
            for art in set.art.iter().filter(|art| art.layout.size == size) {
                let tiles = self
                    .cut(context, art, coloring)
                    .map_err(|cause| within(format!("has {:?}: {cause}", art.file.1)))?;
                let start = first.saturating_add(art.first);
                narrow(start.saturating_add(tiles.len().saturating_sub(1) as u32))?;
                pixels += tiles.len() * size.0 * size.1;
                if pixels > MAX_PIXELS {
                    return Err(format!("its tiles have over {MAX_PIXELS} pixels"));
                }
                numbering.tiles.extend((start..).zip(tiles.iter().cloned()));
            }
        }
        Ok(numbering)
    }

    fn cut(
        &mut self,
        context: &mut Context,
        art: &Art,
        coloring: Coloring,
    ) -> Result<Rc<[Pixels]>, String> {
        let path = context.inputs.find(&art.file.0, &art.file.1)?;
        let key = (path, art.layout, Coloring { key: art.key.or(coloring.key), ..coloring });
        if !self.art.contains_key(&key) {
            let mut picture = import::picture(&key.0).map_err(|error| error.to_string())?;
            picture.keep_only(art.layout);
            let tiles = art.layout.cut(&context.palette.paint(picture, key.2)?)?;
            self.art.insert(key.clone(), tiles.into());
        }
        Ok(self.art[&key].clone())
    }
}

/// The tile layers that make a map, and whether it is drawn. Numbers with no tiles are not.
fn choose<'a>(layers: &[&'a Layer], drawn: Option<bool>) -> Result<(Vec<&'a Tiles>, bool), String> {
    let is_only_values = |layer: &Layer| {
        layer.tiles.as_ref().is_some_and(|tiles| tiles.values.is_some() && tiles.placed.is_empty())
    };
    let mut layers: Vec<&Layer> =
        layers.iter().copied().filter(|layer| layer.objects.is_none()).collect();
    let is_drawn = drawn.unwrap_or(!layers.iter().all(|layer| is_only_values(layer)));
    if is_drawn {
        layers.retain(|layer| !is_only_values(layer));
        if let Some((layer, flaw)) =
            layers.iter().find_map(|layer| Some((layer, layer.flaw.as_ref()?)))
        {
            return Err(format!("layer {:?} {flaw}", layer.name()));
        }
    }
    let chosen: Vec<(&Layer, &Tiles)> =
        layers.iter().filter_map(|&layer| Some((layer, layer.tiles.as_ref()?))).collect();
    let shape = |&(layer, tiles): &(&Layer, &Tiles)| {
        (layer.parallax, tiles.tile_size, tiles.columns, tiles.rows)
    };
    let first = chosen
        .first()
        .ok_or("no layer of tiles shows there (a layer of objects goes under `objects`)")?;
    if let Some((other, _)) = chosen.iter().find(|other| shape(other) != shape(first)) {
        return Err(format!(
            "layers {:?} and {:?} differ in their parallax or their grid: make each a map, with `layer`",
            first.0.name(),
            other.name()
        ));
    }
    Ok((chosen.into_iter().map(|(_, tiles)| tiles).collect(), is_drawn))
}

impl Numbering {
    /// The number of a tile that is to be drawn.
    fn of(
        &self,
        level: &Level,
        placed: &Placed,
        (width, height): (usize, usize),
    ) -> Result<u32, String> {
        let TileSet { name, animated, .. } = &level.tile_sets[placed.set as usize];
        let number = self.firsts[&placed.set].saturating_add(placed.tile);
        let cause = if animated.contains(&placed.tile) {
            "is animated: remove its animation, and change the cell with `set`".into()
        } else if !self.tiles.contains_key(&number) {
            format!(
                "is not a tile of the map's {width} x {height} pixels: draw larger things as objects"
            )
        } else {
            return Ok(number);
        };
        Err(format!(
            "tile {} of {name:?}, at column {}, row {}, {cause}",
            placed.tile, placed.column, placed.row
        ))
    }
}

fn narrow(number: u32) -> Result<u16, String> {
    let narrow = u16::try_from(number).ok().filter(|&number| number <= LAST_TILE);
    narrow.ok_or_else(|| format!("its tiles reach number {number}, and the limit is {LAST_TILE}"))
}

/// The item that has these tiles, which other maps may have too.
fn share(context: &mut Context, owner: &str, sheet: Sheet) -> Result<Id, FileError> {
    let is_same = |asset: &Asset| matches!(asset, Asset::Sheet(other) if *other == sheet);
    match context.items.iter().position(|item| is_same(&item.asset)) {
        Some(id) => Ok(id),
        None => context.add_unnamed(owner, Asset::Sheet(sheet)),
    }
}
