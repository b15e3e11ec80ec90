//! Sprites and maps that are drawn in text.

use super::source::{Entries, Source};
use crate::files::FileError;
use axel8_sdk::spec::memory::ROM;
use std::collections::HashMap;

/// A rectangle of cells, some of them empty.
pub struct Grid<Cell> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<Option<Cell>>,
}

impl<Cell: Copy> Grid<Cell> {
    /// Pads short rows with empty cells. Gives the reason if the result would be of no use.
    pub fn from_rows(rows: Vec<Vec<Option<Cell>>>) -> Result<Self, String> {
        let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        check_size(width, height)?;
        let pad = |row: Vec<_>| row.into_iter().chain(std::iter::repeat(None)).take(width);
        Ok(Self { width, height, cells: rows.into_iter().flat_map(pad).collect() })
    }
}

/// Whether a sprite or a map can have this size.
pub fn check_size(width: usize, height: usize) -> Result<(), String> {
    let side = usize::from(u16::MAX);
    if width == 0 || height == 0 {
        Err("it is empty".into())
    } else if width.max(height) > side || width * height > ROM.size() {
        Err(format!("it is {width} x {height}: the limits are {side} a side, and 4 MB in all"))
    } else {
        Ok(())
    }
}

/// Reads rows of characters through a legend. `.` and space are empty unless the legend has them.
pub fn read_rows<'a, Cell: Copy>(
    source: Source,
    rows: impl IntoIterator<Item = &'a str>,
    legend: &HashMap<char, Cell>,
) -> Result<Vec<Vec<Option<Cell>>>, FileError> {
    let cell = |symbol: &str| match symbol.parse().ok().and_then(|key| legend.get(&key)) {
        Some(&cell) => Ok(Some(cell)),
        None if symbol == "." || symbol == " " => Ok(None),
        None => Err(source.error(symbol, format_args!("{symbol:?} is not in the legend"))),
    };
    rows.into_iter().map(|row| row.split_inclusive(|_| true).map(cell).collect()).collect()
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
