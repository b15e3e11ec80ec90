//! Numbers and columns, for a terminal.

use crate::profile::Focus;
pub use axel8_profiler_core::grouped;
use std::fmt;

/// Longer names lose their middle, so that a row stays on one line.
const MAX_NAME_WIDTH: usize = 64;

pub(super) fn percent(part: f64, whole: f64) -> String {
    format!("{:.1}%", if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
}

pub(super) fn shortened(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    if characters.len() <= MAX_NAME_WIDTH {
        return name.into();
    }
    let head = MAX_NAME_WIDTH / 3;
    let tail = characters.len() - MAX_NAME_WIDTH * 2 / 3;
    characters[..head].iter().chain(&['…']).chain(&characters[tail..]).collect()
}

/// Columns of figures, aligned right, and then one of names. With no rows it prints nothing.
pub(super) struct Table<const COLUMNS: usize> {
    rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&str; COLUMNS], rows: impl Iterator<Item = [String; COLUMNS]>) -> Self {
        Self { rows: [headings.map(String::from)].into_iter().chain(rows).collect() }
    }
}

impl<const COLUMNS: usize> fmt::Display for Table<COLUMNS> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.rows.len() == 1 {
            return Ok(());
        }
        let width = |column: usize| self.rows.iter().map(|row| row[column].len()).max();
        let widths: Vec<usize> = (0..COLUMNS - 1).filter_map(width).collect();
        writeln!(out)?;
        for row in &self.rows {
            for (cell, width) in row.iter().zip(&widths) {
                write!(out, "  {cell:>width$}")?;
            }
            writeln!(out, "  {}", row[COLUMNS - 1])?;
        }
        Ok(())
    }
}

/// Shows the cycles of several pictures as those of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub pictures: u64,
    pub total_cycles: u64,
}

impl Scale {
    pub fn of(focus: Focus) -> Self {
        Self { pictures: focus.pictures, total_cycles: focus.breakdown.total_cycles }
    }

    /// A count, with decimals only where it would otherwise mislead.
    pub fn count(self, count: u64) -> String {
        match count as f64 / self.pictures as f64 {
            mean if mean < 9.995 && mean.fract() != 0.0 => format!("{mean:.2}"),
            mean => grouped(mean.round() as u64),
        }
    }

    pub fn share(self, cycles: u64) -> String {
        percent(cycles as f64, self.total_cycles as f64)
    }
}
