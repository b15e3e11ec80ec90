//! Tile maps, from rows of text or from the numbers that Tiled exports.

use super::context::Context;
use crate::files::{self, FileError};
use crate::import::csv::read_numbers;
use crate::import::symbols::{read_legend, read_rows, read_symbols};
use crate::model::grid::Grid;
use crate::model::{Asset, Id};
use crate::source::{Entries, Named, Source, Text};
use axel8_sdk::TileMap;
use serde::Deserialize;
use std::collections::HashMap;

const LAST_TILE: u8 = TileMap::EMPTY - 1;
/// Eight bytes of text for each cell that ROM holds.
const MAX_FILE_BYTES: u64 = 32 << 20;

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
    context: &mut Context,
    sheets: &HashMap<&str, Id>,
    maps: &Named<Map>,
) -> Result<(), FileError> {
    let source = context.source;
    for (name, map) in maps.iter() {
        let unknown =
            || source.error(&map.tiles, format_args!("{:?} is not in `sprites`", &*map.tiles));
        let tiles = *sheets.get(&*map.tiles).ok_or_else(unknown)?;
        let grid = map.read(context, name)?;
        let sheet = context.items[tiles].asset.sheet();
        if grid.width.max(grid.height) * sheet.width.max(sheet.height) > i32::MAX as usize {
            return Err(source.error(name, "its size in pixels does not fit in an `i32`"));
        }
        context.add(name, Asset::Map(tiles, grid))?;
    }
    Ok(())
}

impl Map<'_> {
    fn read(&self, context: &mut Context, name: &str) -> Result<Grid<u8>, FileError> {
        let source = context.source;
        let legend = read_legend(source, name, &self.legend, |&tile| match tile {
            ..=LAST_TILE => Ok(tile),
            _ => Err(source.error(name, format_args!("tiles are numbered 0 to {LAST_TILE}"))),
        })?;
        match (&self.rows, &self.file) {
            (Some(rows), None) => {
                let rows = rows.iter().map(|row| read_symbols(source, row, &legend));
                read_rows(source, name, rows)
            }
            (None, Some(file)) => {
                let path = &context.input(file)?;
                let file = Source { path, text: &files::read_text(path, MAX_FILE_BYTES)? };
                if legend.is_empty() {
                    return read_rows(source, name, read_numbers(file));
                }
                // Spaces that no one can see do not make the map bigger.
                let is_blank = |end: char| end.is_whitespace() && !legend.contains_key(&end);
                let lines = file.text.trim_end_matches(is_blank).lines();
                let rows =
                    lines.map(|line| read_symbols(file, line.trim_end_matches(is_blank), &legend));
                read_rows(source, name, rows)
            }
            _ => Err(source.error(name, "a map needs either `rows` or `file`")),
        }
    }
}
