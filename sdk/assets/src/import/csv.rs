//! Maps as lines of tile numbers.

use super::tiled::split_flips;
use crate::files::FileError;
use crate::model::map::{LAST_TILE, Tile};
use crate::source::Source;

/// Reads lines of tile numbers, as Tiled or a spreadsheet saves them.
pub fn read_numbers(
    file: Source,
) -> impl Iterator<Item = impl Iterator<Item = Result<Option<Tile>, FileError>>> {
    let cell = move |field: &str| {
        let text = field.trim().trim_matches('"');
        // Scripts and spreadsheets may write 7 as 7.0.
        let number = if text.is_empty() { Some(-1.0) } else { text.parse::<f64>().ok() };
        if number == Some(-1.0) {
            return Ok(None);
        }
        number.and_then(tile).map(Some).ok_or_else(|| {
            let expected = format!("expected a tile from 0 to {LAST_TILE} or -1, and then a comma");
            file.error(field, format_args!("{expected} (a map in symbols needs a `legend`)"))
        })
    };
    // A file has one separator, so that neither a decimal comma nor a padding tab adds a cell.
    let separator = [';', ','].into_iter().find(|&mark| file.text.contains(mark)).unwrap_or('\t');
    let is_blank = move |end: char| end.is_whitespace() && end != separator;
    let lines = file.text.lines().map(move |line| line.trim_end_matches(is_blank));
    lines
        .filter(|line| !line.is_empty())
        .map(move |line| line.split_terminator(separator).map(cell))
}

/// Tiled keeps flips in the top bits of 32, and exports the whole with a sign.
fn tile(number: f64) -> Option<Tile> {
    let is_word =
        number.fract() == 0.0 && (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number);
    let (number, flip) = split_flips(is_word.then_some(number as i64 as u32)?);
    (number <= u32::from(LAST_TILE)).then_some((number as u16, flip))
}
