//! What the terrain leaves of each row of a model, found once for all of its faces.

use super::polygon::fill_run;
use crate::Layer;
use axel8_sdk::{SCREEN_HEIGHT, Screen};
use core::ops::Range;

/// As a row's first column: it shows in more than one run, so each face must ask the layer.
const BROKEN: u8 = u8::MAX;

pub struct Mask<'a> {
    layer: Layer<'a>,
    /// The first column that shows in each row, and the one after the last.
    rows: [[u8; 2]; SCREEN_HEIGHT],
}

impl<'a> Mask<'a> {
    #[inline(always)]
    pub fn empty(layer: Layer<'a>) -> Self {
        Self { layer, rows: [[0; 2]; _] }
    }

    /// Opens it wherever the layer shows in a rectangle.
    #[inline(never)]
    pub fn open(&mut self, columns: Range<i32>, rows: Range<i32>) {
        for (y, row) in rows.clone().zip(&mut self.rows[rows.start as usize..]) {
            self.layer.runs(y, columns.clone(), |run| {
                let [start, end] = row;
                if *end == 0 {
                    *start = run.start as u8;
                } else if usize::from(*end) != run.start {
                    *start = BROKEN;
                }
                *end = run.end as u8;
            });
        }
    }

    /// Fills what shows of a run.
    #[inline(always)]
    pub fn span(&self, screen: &mut Screen, y: usize, columns: Range<usize>, color: u8) {
        let [first, last] = self.rows[y];
        let start = columns.start.max(first.into());
        let end = columns.end.min(last.into());
        if start < end {
            fill_run(&mut screen.pixels_mut()[y][start..end], color);
        } else if first == BROKEN {
            self.layer.span(screen, y as i32, columns.start as i32..columns.end as i32, color);
        }
    }
}
