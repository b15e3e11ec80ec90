//! Finding which pixels of an object the terrain hides.

use super::{DepthMap, Layout, depth_code};
use crate::Viewport;
use core::fmt;
use core::ops::Range;

/// Depth codes by which an object may lie behind the terrain and still show. It keeps what rests on
/// the ground from flickering, as the terrain's depth is known only every few pixels.
const BIAS: u8 = 1;

/// A sheet of glass at one depth in the last picture. What is drawn on it is clipped to the viewport,
/// and hidden by nearer terrain. Objects do not hide each other, so draw them from far to near.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    layout: &'a Layout,
    map: &'a DepthMap,
    /// Where the view's part of the map starts.
    start: usize,
    code: u8,
}

/// How much of a rectangle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// All of it that is in the viewport.
    Shown,
    /// None of it.
    Hidden,
    /// Some of it, perhaps.
    Partly,
}

impl<'a> Layer<'a> {
    pub(super) fn new(layout: &'a Layout, map: &'a DepthMap, start: usize, depth: i32) -> Self {
        Self { layout, map, start, code: depth_code(depth) - BIAS }
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.layout.viewport
    }

    /// Whether a pixel is in the viewport, with no terrain in front of the layer.
    pub fn shows(&self, x: i32, y: i32) -> bool {
        let viewport = &self.layout.viewport;
        let is_inside =
            |at: i32, first: i32, count: i32| (at.wrapping_sub(first) as u32) < count as u32;
        is_inside(x, viewport.x, viewport.width)
            && is_inside(y, viewport.y, viewport.height)
            && self.probe(x, y)
    }

    /// Gives each stretch of `columns` in row `y` that shows to `visit`, from left to right.
    ///
    /// Cost: about 150 cycles, and 4 a pixel. With the camera rolled past 45 degrees, 30 a pixel.
    #[inline(always)]
    pub fn runs(&self, y: i32, columns: Range<i32>, mut visit: impl FnMut(Range<usize>)) {
        let viewport = &self.layout.viewport;
        if y.wrapping_sub(viewport.y) as u32 >= viewport.height as u32 {
            return;
        }
        let mut x = columns.start.max(viewport.x);
        let end = columns.end.min(viewport.x + viewport.width);
        while x < end {
            let (shows, next) = self.run(x, end, y);
            if shows {
                visit(x as usize..next.min(end) as usize);
            }
            x = next;
        }
    }

    /// How much of a rectangle shows. Unless it is [`Cover::Partly`], its rows need no tests.
    ///
    /// Cost: about 400 cycles, and 2 a pixel.
    pub fn cover(&self, columns: Range<i32>, rows: Range<i32>) -> Cover {
        self.cover_in_steps::<1>(columns, rows)
    }

    /// The same, from its lowest row and each `STEP`th above that.
    #[inline(never)]
    pub(crate) fn cover_in_steps<const STEP: usize>(
        &self,
        columns: Range<i32>,
        rows: Range<i32>,
    ) -> Cover {
        let layout = self.layout;
        let Viewport { x, y, width, height } = layout.viewport;
        let columns = columns.start.max(x)..columns.end.min(x + width);
        let rows = rows.start.max(y)..rows.end.min(y + height);
        if columns.is_empty() || rows.is_empty() {
            return Cover::Hidden;
        }
        // Under a roll this takes in more than the rectangle, which errs towards `Partly`.
        let (lines, rows) = layout.locate_rectangle(columns, rows);
        let shows = self.is_before(lines.start, rows.start);
        if shows && self.all::<STEP>(lines.clone(), rows.clone(), |code| self.code <= code) {
            Cover::Shown
        } else if !shows && self.all::<STEP>(lines, rows, |code| self.code > code) {
            Cover::Hidden
        } else {
            Cover::Partly
        }
    }

    /// Whether the codes of some lines pass a test, in each `STEP`th of some rows.
    #[inline(always)]
    fn all<const STEP: usize>(
        &self,
        lines: Range<usize>,
        rows: Range<usize>,
        test: impl Fn(u8) -> bool,
    ) -> bool {
        let Layout { height, lines_kept, .. } = *self.layout;
        let end = self.start + height * lines_kept;
        let mut slot = self.index(lines.start, 0);
        for _ in lines {
            let column = self.map.column(slot);
            let mut row = rows.start;
            while row < rows.end.min(column.len()) {
                if !test(column[row].get()) {
                    return false;
                }
                row += STEP;
            }
            slot += height;
            if slot == end {
                slot = self.start;
            }
        }
        true
    }

    /// Whether a pixel shows, and where the pixels to its right stop being alike, or past `end`.
    #[inline(always)]
    fn run(&self, x: i32, end: i32, y: i32) -> (bool, i32) {
        let strip = self.layout.strip as i32;
        if self.layout.is_on_end() {
            // Few things are thinner than this, so pixels between two that are alike are alike too.
            const THINNEST: i32 = 5;
            let shows = self.probe(x, y);
            let last = (x + THINNEST).min(end - 1);
            let is_alike = last > x && self.probe(last, y) == shows;
            return (shows, if is_alike { last + 1 } else { x + 1 });
        }
        let (row, mut line, offset) = self.layout.locate(x, y);
        let shows = self.is_before(line - 1, row);
        let mut next = x - offset as i32;
        if self.is_before(line, row) != shows {
            let split = self.split(line, row);
            return if offset < split {
                (shows, next + split as i32)
            } else {
                (!shows, next + strip)
            };
        }
        loop {
            line += 1;
            next += strip;
            if next >= end || self.is_before(line, row) != shows {
                return (shows, next);
            }
        }
    }

    /// Whether a pixel of the viewport shows.
    fn probe(&self, x: i32, y: i32) -> bool {
        let (row, line, offset) = self.layout.locate(x, y);
        let left = self.is_before(line - 1, row);
        let right = self.is_before(line, row);
        if left == right || offset < self.split(line, row) { left } else { right }
    }

    #[inline(always)]
    fn index(&self, line: usize, row: usize) -> usize {
        self.start + self.layout.slot(line) + row
    }

    /// Whether the layer is in front of what a line shows in a row.
    #[inline(always)]
    fn is_before(&self, line: usize, row: usize) -> bool {
        self.code <= self.map.code(self.index(line, row))
    }

    /// How many pixels of a strip's row go with the line on its left.
    #[inline(always)]
    fn split(&self, line: usize, row: usize) -> usize {
        let [left, right] = [line - 1, line].map(|line| self.index(line, row));
        if self.layout.is_outline(self.map.code(left), self.map.code(right)) {
            usize::from(self.map.split(right)).min(self.layout.strip)
        } else {
            self.layout.strip / 2
        }
    }
}

impl fmt::Debug for Layer<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Layer").field("code", &self.code).finish_non_exhaustive()
    }
}
