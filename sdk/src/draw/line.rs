//! Lines.

use super::blocks;
use super::slope::Slope;
use super::view::Axis;
use crate::{Framebuffer, SCREEN_WIDTH, Screen};

impl Screen {
    /// Draws a line, both ends included. Swapping the ends gives the same pixels.
    ///
    /// Cost: 500 cycles for 20 pixels, 3,000 cycles from corner to corner, and 460 cycles straight
    /// across the screen.
    pub fn line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: u8) {
        let (across, down) = (&self.view.across, &self.view.down);
        let locate = |x, y| Some((across.locate(x)? as i32, down.locate(y)? as i32));
        match (locate(x0, y0), locate(x1, y1)) {
            _ if x0 == x1 || y0 == y1 => self.straight_line(x0, y0, x1, y1, color),
            (Some(from), Some(to)) => whole_line(self.pixels_mut(), from, to, color),
            _ => self.clipped_line(x0, y0, x1, y1, color),
        }
    }

    #[inline(never)]
    fn straight_line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: u8) {
        if let Some(columns) = self.view.across.clip_between(x0.min(x1), x0.max(x1))
            && let Some(rows) = self.view.down.clip_between(y0.min(y1), y0.max(y1))
        {
            blocks::fill(self.pixels_mut(), [columns, rows], color);
        }
    }

    #[inline(never)]
    fn clipped_line(&mut self, x0: i32, y0: i32, x1: i32, y1: i32, color: u8) {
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
    if short.clip_between(a.1.min(b.1), a.1.max(b.1)).is_none() {
        return;
    }
    let mut slope = Slope::between(from.1, to.1, from.0.abs_diff(to.0), steps.skipped);
    for step in steps.range() {
        if let Some(aside) = short.locate(slope.take()) {
            plot(step, aside);
        }
    }
}

/// Draws the same pixels as [`walk`] for a line that is all visible, by stepping an address.
#[inline(always)]
fn whole_line(pixels: &mut Framebuffer, (x0, y0): (i32, i32), (x1, y1): (i32, i32), color: u8) {
    const ROW: i32 = SCREEN_WIDTH as i32;
    let (across, down) = ((x1 - x0, 1), (y1 - y0, ROW));
    let ((run, onwards), (rise, aside)) =
        if across.0.abs() >= down.0.abs() { (across, down) } else { (down, across) };
    let aside = if (run ^ rise) < 0 { -aside } else { aside };
    let mut at = if run < 0 { y1 * ROW + x1 } else { y0 * ROW + x0 };
    let (run, rise) = (run.abs(), rise.abs());
    let mut error = run / 2 - run;
    for _ in 0..run + 1 {
        pixels.as_flattened_mut()[at as usize] = color;
        at += onwards;
        error += rise;
        if error >= 0 {
            at += aside;
            error -= run;
        }
    }
}
