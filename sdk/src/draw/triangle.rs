//! Triangles.

use super::slope::Slope;
use crate::Screen;

type Point = (i32, i32);

impl Screen {
    /// Draws the three sides of a triangle.
    ///
    /// Cost: 1,400 cycles for one 20 pixels across.
    pub fn triangle(&mut self, [a, b, c]: [(i32, i32); 3], color: u8) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            self.line(from.0, from.1, to.0, to.1, color);
        }
    }

    /// Fills a triangle. Each row runs between the pixels nearest to its sides, both included, so
    /// triangles that share a side leave no gap.
    ///
    /// Cost: 1,900 cycles for one 20 pixels across, and 23,000 cycles for half the screen.
    pub fn fill_triangle(&mut self, [a, b, c]: [(i32, i32); 3], color: u8) {
        let in_order = |a: Point, b: Point| if a.1 <= b.1 { (a, b) } else { (b, a) };
        let (a, b) = in_order(a, b);
        let (b, bottom) = in_order(b, c);
        let (top, middle) = in_order(a, b);
        let across = self.view.across;
        let word = u32::from_ne_bytes([color; 4]);
        let Some(visible) = self.view.down.clip_between(top.1, bottom.1) else { return };
        let (left, right) = (top.0.min(middle.0).min(bottom.0), top.0.max(middle.0).max(bottom.0));
        let rows = visible.of(self.pixels_mut());
        // It is one row high, or lies beside the screen and so fills nothing.
        if top.1 == bottom.1 || across.clip_between(left, right).is_none() {
            return across.fill_between(&mut rows[0], left, right, word);
        }

        let first_row = top.1.wrapping_add_unsigned(visible.skipped);
        let side = |from: Point, to: Point| {
            let skipped = first_row.max(from.1).abs_diff(from.1);
            Slope::between(from.0, to.0, from.1.abs_diff(to.1), skipped)
        };
        let above = middle.1.saturating_sub(first_row).clamp(0, rows.len() as i32);
        let (upper, lower) = rows.split_at_mut(above as usize);
        let mut long = side(top, bottom);
        for (rows, from, to) in [(upper, top, middle), (lower, middle, bottom)] {
            if !rows.is_empty() {
                let mut short = side(from, to);
                for row in rows {
                    let (one, other) = (long.take(), short.take());
                    across.fill_between(row, one.min(other), one.max(other), word);
                }
            }
        }
    }
}
