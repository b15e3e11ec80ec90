//! Tile maps, from rows of text, from numbers, or from an editor's file.

use super::context::Context;
use super::levels::{Levels, Request};
use crate::files::{self, FileError};
use crate::hex::Hex;
use crate::import::csv::read_numbers;
use crate::import::is_level;
use crate::import::symbols::{read_legend, read_rows, read_symbols};
use crate::model::grid::Grid;
use crate::model::map::{self, Builder, LAST_TILE, Tile};
use crate::model::picture::Coloring;
use crate::model::{Asset, Id};
use crate::source::{Entries, Named, Source, Text};
use axel8_sdk::Flip;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::Path;

/// Eight bytes of text for each cell that ROM holds.
const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Map<'a> {
    file: Option<Text<'a>>,
    /// Tiles that a game may flip in any way.
    #[serde(default)]
    flips: Vec<u16>,

    // For a map in text or in numbers.
    tiles: Option<Text<'a>>,
    #[serde(default)]
    legend: Entries<char, u16>,
    rows: Option<Vec<Text<'a>>>,

    // For an editor's file.
    level: Option<Text<'a>>,
    layer: Option<Text<'a>>,
    drawn: Option<bool>,
    key: Option<Hex>,
    alpha: Option<u8>,
    reduce: Option<u16>,
}

pub fn convert(
    context: &mut Context,
    sheets: &HashMap<&str, Id>,
    levels: &mut Levels,
    maps: &Named<Map>,
) -> Result<(), FileError> {
    for (name, fields) in maps.iter() {
        if fields.flips.iter().any(|&tile| tile > LAST_TILE) {
            return Err(context
                .source
                .error(name, format_args!("tiles are numbered 0 to {LAST_TILE}")));
        }
        // With `tiles`, it is a map in text whatever its file is called.
        let map = match (&fields.tiles, &fields.file) {
            (Some(tiles), _) => fields.read_plain(context, sheets, name, tiles)?,
            (None, Some(file))
                if is_level(Path::new(&**file))
                    && fields.rows.is_none()
                    && fields.legend.is_empty() =>
            {
                levels.map(context, &fields.request(file))?
            }
            _ => {
                let cause = "a map needs `tiles`, unless it is only a `file` from Tiled or LDtk";
                return Err(context.source.error(name, cause));
            }
        };
        context.add(name, Asset::Map(map))?;
    }
    Ok(())
}

impl Map<'_> {
    fn coloring(&self) -> Coloring {
        Coloring { key: self.key, alpha: self.alpha, reduce: self.reduce }
    }

    fn request<'a>(&'a self, file: &'a str) -> Request<'a> {
        Request {
            file,
            level: self.level.as_deref(),
            layer: self.layer.as_deref(),
            drawn: self.drawn,
            coloring: self.coloring(),
            flips: &self.flips,
        }
    }

    fn read_plain(
        &self,
        context: &mut Context,
        sheets: &HashMap<&str, Id>,
        name: &str,
        tiles: &str,
    ) -> Result<map::Map, FileError> {
        let source = context.source;
        let is_for_editor = self.level.is_some()
            || self.layer.is_some()
            || self.drawn.is_some()
            || self.coloring() != Coloring::default();
        let is_editors = |file: &str| self.legend.is_empty() && is_level(Path::new(file));
        if is_for_editor || self.file.as_deref().is_some_and(is_editors) {
            return Err(source.error(name, "a map from Tiled or LDtk finds its own tiles, and no other has layers or colours: leave out `tiles`, or those fields"));
        }
        let unknown = || source.error(tiles, format_args!("{tiles:?} is not in `sprites`"));
        let sheet = *sheets.get(tiles).ok_or_else(unknown)?;
        let grid = self.read_grid(context, name)?;
        let mut builder = Builder::new(context.items[sheet].asset.sheet(), grid.width, grid.height);
        for (cell, tile) in grid.cells.into_iter().enumerate() {
            if let Some(tile) = tile {
                builder.lay(cell, tile);
            }
        }
        self.flips.iter().for_each(|&tile| builder.add_flips(tile));
        builder.finish(sheet, false).map_err(context.blame(name))
    }

    fn read_grid(&self, context: &mut Context, name: &str) -> Result<Grid<Tile>, FileError> {
        let source = context.source;
        let legend = read_legend(source, name, &self.legend, |&tile| match tile {
            ..=LAST_TILE => Ok((tile, Flip::NONE)),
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
