//! Maps as lines of tile numbers.

use crate::files::FileError;
use crate::source::Source;

const LAST_TILE: u8 = 254;

/// Reads lines of tile numbers, as Tiled or a spreadsheet saves them.
pub fn read_numbers(
    file: Source,
) -> impl Iterator<Item = impl Iterator<Item = Result<Option<u8>, FileError>>> {
    let cell = move |field: &str| {
        let text = field.trim().trim_matches('"');
        // Scripts and spreadsheets may write 7 as 7.0.
        match if text.is_empty() { Ok(-1.0) } else { text.parse::<f64>() } {
            Ok(-1.0) => Ok(None),
            Ok(tile) if tile == f64::from((tile as u8).min(LAST_TILE)) => Ok(Some(tile as u8)),
            _ => {
                let expected =
                    format!("expected a tile from 0 to {LAST_TILE} or -1, and then a comma");
                Err(file
                    .error(field, format_args!("{expected} (a map in symbols needs a `legend`)")))
            }
        }
    };
    // A file has one separator, so that neither a decimal comma nor a padding tab adds a cell.
    let separator = [';', ','].into_iter().find(|&mark| file.text.contains(mark)).unwrap_or('\t');
    let is_blank = move |end: char| end.is_whitespace() && end != separator;
    let lines = file.text.lines().map(move |line| line.trim_end_matches(is_blank));
    lines
        .filter(|line| !line.is_empty())
        .map(move |line| line.split_terminator(separator).map(cell))
}
