//! Sprites and sheets of them, from PNG files or from text.

use super::context::Context;
use crate::files::FileError;
use crate::import::symbols::{read_legend, read_rows, read_symbols};
use crate::model::grid::{Grid, check_size};
use crate::model::picture::Picture;
use crate::model::sheet::{self, Layout};
use crate::model::{Asset, Id};
use crate::source::{Entries, Named, Text};
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Sheet<'a> {
    file: Option<Text<'a>>,
    #[serde(default)]
    legend: Entries<char, Text<'a>>,
    rows: Option<Vec<Text<'a>>>,
    size: Option<(u16, u16)>,
}

/// Gives the sheets by name, for maps to take their tiles from.
pub fn convert<'a>(
    context: &mut Context,
    sheets: &'a Named<Sheet>,
) -> Result<HashMap<&'a str, Id>, FileError> {
    let mut ids = HashMap::new();
    for (name, fields) in sheets.iter() {
        let grid = fields.read(context, name)?;
        let size = fields.size.map_or((grid.width, grid.height), |(x, y)| (x.into(), y.into()));
        let sprites = Layout { size, margin: 0, spacing: 0 }.cut(&grid);
        let sheet = sprites.and_then(|sprites| sheet::Sheet::new(size, sprites));
        let sheet = sheet.map_err(context.blame(name))?;
        let asset = if fields.size.is_some() { Asset::Sheet(sheet) } else { Asset::Sprite(sheet) };
        ids.insert(&**name, context.add(name, asset)?);
    }
    Ok(ids)
}

impl Sheet<'_> {
    fn read(&self, context: &mut Context, name: &str) -> Result<Grid<u8>, FileError> {
        let source = context.source;
        match (&self.file, &self.rows) {
            (Some(file), None) if self.legend.is_empty() => {
                let picture = Picture::read(&context.input(file)?)?;
                let (width, height) = (picture.width, picture.height);
                let cells =
                    check_size(width, height).and_then(|()| context.palette.entries_for(&picture));
                let failed = |cause| source.error(file, format_args!("{}: {cause}", &**file));
                Ok(Grid { width, height, cells: cells.map_err(failed)? })
            }
            (None, Some(rows)) => {
                let legend = read_legend(source, name, &self.legend, |color| {
                    context
                        .palette
                        .entry_for_text(color)
                        .map_err(|cause| source.error(color, cause))
                })?;
                let rows = rows.iter().map(|row| read_symbols(source, row, &legend));
                read_rows(source, name, rows)
            }
            _ => Err(source.error(name, "a sprite needs either `file`, or `legend` and `rows`")),
        }
    }
}
