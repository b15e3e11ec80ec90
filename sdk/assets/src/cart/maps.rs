//! Tile maps, from rows of text or from the numbers that Tiled exports.

use super::grid::{Grid, read_legend, read_rows};
use super::module::Module;
use super::source::{Entries, Named, Source, Text};
use super::sprites::Tiles;
use crate::files::{self, FileError};
use axel8_sdk::TileMap;
use serde::Deserialize;
use std::collections::HashMap;

const TILE_MAP: &str = "::axel8_sdk::TileMap";
const LAST_TILE: u8 = TileMap::EMPTY - 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Map<'a> {
    tiles: Text<'a>,
    #[serde(default)]
    legend: Entries<char, u8>,
    rows: Option<Vec<Text<'a>>>,
    file: Option<Text<'a>>,
}

pub fn convert(
    module: &mut Module,
    sheets: &HashMap<&str, Tiles>,
    maps: &Named<Map>,
) -> Result<(), FileError> {
    let source = module.source;
    for (name, map) in maps.iter() {
        let item = module.claim(name)?;
        let unknown =
            || source.error(&map.tiles, format_args!("{:?} is not in `sprites`", &*map.tiles));
        let tiles = sheets.get(&*map.tiles).ok_or_else(unknown)?;
        let Grid { width, height, cells } = map.read(module, name)?;
        if width.max(height) * tiles.side > i32::MAX as usize {
            return Err(source.error(name, "its size in pixels does not fit in an `i32`"));
        }
        let cells = cells.iter().map(|cell| cell.unwrap_or(TileMap::EMPTY)).collect();
        let (cells, slice) = (module.blob(name, cells)?, &tiles.slice);
        // A sheet may have more tiles than a cell can name.
        let count = tiles.count.min(TileMap::EMPTY.into());
        let kind = format!("{TILE_MAP}<[u8; {}]>", width * height);
        let value =
            format!("{TILE_MAP}::new(<[_]>::split_at({slice}, {count}).0, {width}, *{cells})");
        module.define(&format!("{width} x {height} cells."), &item, &kind, value);
    }
    Ok(())
}

impl Map<'_> {
    fn read(&self, module: &mut Module, name: &str) -> Result<Grid<u8>, FileError> {
        let source = module.source;
        let legend = read_legend(source, name, &self.legend, |&tile| match tile {
            ..=LAST_TILE => Ok(tile),
            _ => Err(source.error(name, format_args!("tiles are numbered 0 to {LAST_TILE}"))),
        })?;
        let rows = match (&self.rows, &self.file) {
            (Some(rows), None) => read_rows(source, rows.iter().map(|row| &**row), &legend)?,
            (None, Some(file)) => {
                let path = &module.input(file)?;
                let bytes = files::read(path, files::MAX_RON_BYTES)?;
                let file = Source { path, text: files::as_text(&bytes, path)? };
                if legend.is_empty() {
                    read_numbers(file)?
                } else {
                    // Spaces that no one can see do not make the map bigger.
                    let is_blank = |end: char| end.is_whitespace() && !legend.contains_key(&end);
                    let rows = file.text.trim_end_matches(is_blank).lines();
                    read_rows(file, rows.map(|row| row.trim_end_matches(is_blank)), &legend)?
                }
            }
            _ => return Err(source.error(name, "a map needs either `rows` or `file`")),
        };
        Grid::from_rows(rows).map_err(|cause| source.error(name, cause))
    }
}

/// Reads lines of tile numbers, as Tiled or a spreadsheet saves them.
fn read_numbers(file: Source) -> Result<Vec<Vec<Option<u8>>>, FileError> {
    let cell = |field: &str| match field.trim().trim_matches('"') {
        "-1" | "" => Ok(None),
        number => {
            number.parse().ok().filter(|&tile| tile <= LAST_TILE).map(Some).ok_or_else(|| {
                let expected =
                    format!("expected a tile from 0 to {LAST_TILE} or -1, and then a comma");
                file.error(field, format_args!("{expected} (a map in symbols needs a `legend`)"))
            })
        }
    };
    let lines = file.text.split(['\r', '\n']).filter(|line| !line.trim_matches(' ').is_empty());
    lines
        .map(|line| {
            line.trim_end_matches(' ').split_terminator([',', ';', '\t']).map(cell).collect()
        })
        .collect()
}
