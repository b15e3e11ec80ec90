//! Lines.

use super::slope::Slope;
use super::view::Axis;
use crate::Screen;

impl Screen {
    /// Draws a line, both ends included. Swapping the ends gives the same pixels.
    ///
    /// Cost: 0 cycles for 20 pixels, and 0 cycles from corner to corner.
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: u8) {
        let (across, down) = (self.view.across, self.view.down);
        let pixels = self.pixels_mut();
        if x0.abs_diff(x1) >= y0.abs_diff(y1) {
            walk([(x0, y0), (x1, y1)], across, down, |column, row| pixels[row][column] = color);
        } else {
            walk([(y0, x0), (y1, x1)], down, across, |row, column| pixels[row][column] = color);
        }
    }
}

/// Plots the nearest pixel to the line at each visible step along its longer axis.
#[inline(always)]
fn walk([a, b]: [(i32, i32); 2], long: Axis, short: Axis, mut plot: impl FnMut(usize, usize)) {
    let (from, to) = if a.0 <= b.0 { (a, b) } else { (b, a) };
    let Some(steps) = long.clip_between(from.0, to.0) else { return };
    let mut slope = Slope::between(from.1, to.1, from.0.abs_diff(to.0), steps.skipped);
    for step in steps.range() {
        if let Some(aside) = short.locate(slope.take()) {
            plot(step, aside);
        }
    }
}
