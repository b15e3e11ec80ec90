//! Convex shapes, row by row. A pixel is inside if its middle is, so shapes that share an edge
//! neither overlap nor leave a gap.

use crate::ui::{HEIGHT, WIDTH};
use axel8_sdk::Screen;
use core::ops::Range;

/// A corner of a shape on the screen, in sixteenths of a pixel.
pub type Corner = (i32, i32);

/// The pixel that a corner lies in.
pub fn pixel((x, y): Corner) -> (i32, i32) {
    (x >> 4, y >> 4)
}

/// Fills a shape with a colour. A triangle repeats a corner.
#[inline(never)]
pub fn paint(screen: &mut Screen, corners: &[Corner; 4], color: u8) {
    let pixels = screen.pixels_mut();
    fill(corners, |y, columns| {
        if let Some(span) = pixels[y as usize].get_mut(columns.start as usize..columns.end as usize)
        {
            span.fill(color);
        }
    });
}

/// Calls `span` with each row of a shape that is on the screen, and the columns it covers there.
#[inline(always)]
pub fn fill(corners: &[Corner; 4], mut span: impl FnMut(i32, Range<i32>)) {
    let top =
        (1..4).fold(0, |top, index| if corners[index].1 < corners[top].1 { index } else { top });
    let bottom = corners.iter().fold(0, |bottom, corner| corner.1.max(bottom));
    if corners.iter().all(|corner| corner.0 < 0)
        || corners.iter().all(|corner| corner.0 >= WIDTH << 4)
    {
        return;
    }
    let [mut one, mut other] =
        [1, 3].map(|turn| Side { corner: top, turn, end: 0, x: 0, slope: 0 });
    let (mut y, end) = (row_from(corners[top].1).max(0), row_from(bottom).min(HEIGHT));
    while y < end {
        one.reach(corners, y);
        other.reach(corners, y);
        let stop = one.end.min(other.end).min(end);
        for y in y..stop {
            let (a, b) = (one.x >> 8, other.x >> 8);
            span(y, a.min(b).max(0)..a.max(b).min(WIDTH));
            one.x += one.slope;
            other.x += other.slope;
        }
        y = stop;
    }
}

/// The first row whose middle is at or below a height in sixteenths.
fn row_from(y: i32) -> i32 {
    (y + 7) >> 4
}

/// One side of a shape, followed from the top corner down.
struct Side {
    corner: usize,
    /// What takes an index to the next corner this way round.
    turn: usize,
    /// The row at which the present edge is used up.
    end: i32,
    /// In 256ths of a pixel, and half a pixel to the right so that dropping the fraction rounds.
    x: i32,
    slope: i32,
}

impl Side {
    /// Moves on to the edge that crosses row `y`.
    #[inline(always)]
    fn reach(&mut self, corners: &[Corner; 4], y: i32) {
        while y >= self.end {
            let from = corners[self.corner % 4];
            self.corner += self.turn;
            let to = corners[self.corner % 4];
            self.end = row_from(to.1);
            if y < self.end {
                self.slope = ((to.0 - from.0) << 8) / (to.1 - from.1);
                self.x = ((from.0 + 8) << 4) + ((((y << 4) + 8 - from.1) * self.slope) >> 4);
            }
        }
    }
}
