//! Sprites and maps that are drawn in text.

use crate::files::FileError;
use crate::model::grid::{Grid, MAX_SIDE, check_size, fits};
use crate::source::{Entries, Source};
use std::collections::HashMap;
use std::iter;

/// Reads the rows of the asset `name` until they pass a limit. Short ones are padded with empty
/// cells.
pub fn read_rows<Cell: Copy>(
    source: Source,
    name: &str,
    rows: impl Iterator<Item = impl Iterator<Item = Result<Option<Cell>, FileError>>>,
) -> Result<Grid<Cell>, FileError> {
    let mut read = Vec::<Vec<_>>::new();
    let mut width = 0;
    for row in rows {
        read.push(row.take(MAX_SIDE + 1).collect::<Result<_, _>>()?);
        width = read.last().map_or(0, Vec::len).max(width);
        if !fits(width, read.len()) {
            break;
        }
    }
    let height = read.len();
    check_size(width, height).map_err(|cause| source.error(name, cause))?;
    let pad = |row: Vec<_>| row.into_iter().chain(iter::repeat(None)).take(width);
    Ok(Grid { width, height, cells: read.into_iter().flat_map(pad).collect() })
}

/// Reads a row of characters through a legend. `.` and space are empty unless the legend has them.
pub fn read_symbols<Cell: Copy>(
    source: Source,
    row: &str,
    legend: &HashMap<char, Cell>,
) -> impl Iterator<Item = Result<Option<Cell>, FileError>> {
    row.char_indices().map(move |(at, symbol)| match legend.get(&symbol) {
        Some(&cell) => Ok(Some(cell)),
        None if symbol == '.' || symbol == ' ' => Ok(None),
        None => {
            let symbol = &row[at..][..symbol.len_utf8()];
            Err(source.error(symbol, format_args!("{symbol:?} is not in the legend")))
        }
    })
}

/// Looks up what each symbol of a legend stands for. `owner` is the asset's name.
pub fn read_legend<Value, Cell>(
    source: Source,
    owner: &str,
    legend: &Entries<char, Value>,
    mut meaning: impl FnMut(&Value) -> Result<Cell, FileError>,
) -> Result<HashMap<char, Cell>, FileError> {
    let mut cells = HashMap::new();
    for (symbol, value) in legend.iter() {
        if cells.insert(*symbol, meaning(value)?).is_some() {
            return Err(source.error(owner, format_args!("its legend has {symbol:?} twice")));
        }
    }
    Ok(cells)
}
