//! What the terrain leaves of each row of a model, found once for all of its faces.

use super::polygon::{Broad, Pen, Row};
use crate::Layer;
use axel8_sdk::SCREEN_HEIGHT;
use core::ops::Range;

/// As a row's first column: it shows in more than one run, so each face must ask the layer.
const BROKEN: u8 = u8::MAX;

pub struct Mask<'a> {
    layer: &'a Layer<'a>,
    /// The first column that shows in each row, and the one after the last.
    rows: [[u8; 2]; SCREEN_HEIGHT],
}

impl<'a> Mask<'a> {
    #[inline(always)]
    pub fn empty(layer: &'a Layer<'a>) -> Self {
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

    #[cold]
    #[inline(never)]
    fn fill_broken(&self, row: &mut Row, y: usize, columns: Range<i32>, pen: Broad) {
        self.layer.runs(y as i32, columns, |run| pen.draw(y, row, run));
    }
}

/// One colour, where a mask is open.
#[derive(Clone, Copy)]
pub struct Masked<'a>(pub &'a Mask<'a>, pub Broad);

impl Pen for Masked<'_> {
    #[inline(always)]
    fn draw(self, y: usize, row: &mut Row, columns: Range<usize>) {
        let Self(mask, pen) = self;
        let [start, end] = mask.rows[y];
        let from = columns.start.max(start.into());
        let to = columns.end.min(end.into());
        if from < to {
            pen.draw(y, row, from..to);
        } else if start == BROKEN {
            mask.fill_broken(row, y, columns.start as i32..columns.end as i32, pen);
        }
    }
}
