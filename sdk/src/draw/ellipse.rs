//! Circles and ellipses.
//!
//! A pixel is inside if its middle is within the ellipse whose radii are half a pixel longer. The
//! outline is the inside pixels that have a neighbour outside.

use crate::Screen;

/// Up to this radius, walking the whole edge is cheaper than a square root for each visible row.
const LONGEST_WALK: i32 = 600;

impl Screen {
    /// Draws a circle round the pixel `x`, `y`. It is `2 * radius + 1` pixels across.
    ///
    /// Cost: 0 cycles for a radius of 8, and 0 cycles for 50.
    #[inline]
    pub fn circle(&mut self, x: i32, y: i32, radius: i32, color: u8) {
        self.ellipse(x, y, radius, radius, color);
    }

    /// Fills a circle round the pixel `x`, `y`. It is `2 * radius + 1` pixels across.
    ///
    /// Cost: 0 cycles for a radius of 8, and 0 cycles for 50.
    #[inline]
    pub fn fill_circle(&mut self, x: i32, y: i32, radius: i32, color: u8) {
        self.fill_ellipse(x, y, radius, radius, color);
    }

    /// Draws an ellipse round the pixel `x`, `y`.
    ///
    /// Cost: 0 cycles for radii of 16 and 8.
    pub fn ellipse(&mut self, x: i32, y: i32, radius_x: i32, radius_y: i32, color: u8) {
        self.oval::<false>(x, y, radius_x, radius_y, color);
    }

    /// Fills an ellipse round the pixel `x`, `y`.
    ///
    /// Cost: 0 cycles for radii of 16 and 8.
    pub fn fill_ellipse(&mut self, x: i32, y: i32, radius_x: i32, radius_y: i32, color: u8) {
        self.oval::<true>(x, y, radius_x, radius_y, color);
    }

    #[inline(always)]
    fn oval<const FILLED: bool>(
        &mut self,
        x: i32,
        y: i32,
        radius_x: i32,
        radius_y: i32,
        color: u8,
    ) {
        if radius_x < 0 || radius_y < 0 {
            return;
        }
        let (across, down) = (self.view.across, self.view.down);
        let visible = down.clip_between(y.saturating_sub(radius_y), y.saturating_add(radius_y));
        let columns = across.clip_between(x.saturating_sub(radius_x), x.saturating_add(radius_x));
        let (Some(rows), Some(_)) = (visible, columns) else { return };
        let top = down.camera + rows.start as i32;
        let bottom = top + (rows.length as i32 - 1);
        let nearest = y.abs_diff(y.clamp(top, bottom));
        let farthest = y.abs_diff(top).max(y.abs_diff(bottom));

        let (pixels, word) = (self.pixels_mut(), u32::from_ne_bytes([color; 4]));
        let mut edge = Edge::new(radius_x, radius_y);
        let mut outer = edge.reach(nearest);
        for distance in nearest..farthest + 1 {
            let next = edge.reach(distance + 1);
            let inner = if FILLED { 0 } else { (next + 1).min(outer) };
            let (left, right) = (x.saturating_sub(outer), x.saturating_add(outer));
            for row in [y.checked_sub_unsigned(distance), y.checked_add_unsigned(distance)] {
                let Some(row) = row.and_then(|row| down.locate(row)) else { continue };
                if inner == 0 {
                    across.fill_between(&mut pixels[row], left, right, word);
                    continue;
                }
                if let Some(end) = x.checked_sub(inner) {
                    across.fill_between(&mut pixels[row], left, end, word);
                }
                across.fill_between(&mut pixels[row], x.saturating_add(inner), right, word);
            }
            outer = next;
        }
    }
}

/// A quarter of an ellipse's edge. With `A` and `B` for the diameters, a pixel is inside if
/// `4 x² B² + 4 y² A² <= A² B²`.
struct Edge {
    radii: (i32, i32),
    /// The pixel that the walk has come to.
    x: i32,
    y: u32,
    /// A quarter of the right side less the left, for that pixel.
    slack: i64,
    /// What the slack gains by the next step inwards, and loses by the next step down.
    steps: (i64, i64),
    /// `2 B²` and `2 A²`: how those change from step to step.
    bends: (i64, i64),
}

impl Edge {
    #[inline(always)]
    fn new(radius_x: i32, radius_y: i32) -> Self {
        let (x, y) = (radius_x.min(LONGEST_WALK), radius_y.min(LONGEST_WALK));
        // A circle's factors cancel, which keeps its numbers narrow and so cheap.
        let (a, b) = if x == y { (1, 1) } else { ((2 * x + 1).pow(2), (2 * y + 1).pow(2)) };
        let (a, b) = (i64::from(a), i64::from(b));
        Self {
            radii: (radius_x, radius_y),
            x,
            y: 0,
            slack: (i64::from(4 * x + 1) * b) >> 2,
            steps: (i64::from(2 * x - 1) * b, a),
            bends: (2 * b, 2 * a),
        }
    }

    /// The last column inside, or -1, in a row that is no nearer than the last one asked for.
    #[inline(always)]
    fn reach(&mut self, row: u32) -> i32 {
        if row > self.radii.1 as u32 {
            return -1;
        }
        if self.radii.0.max(self.radii.1) > LONGEST_WALK {
            return solve(self.radii, row);
        }
        while self.y < row {
            self.slack -= self.steps.1;
            self.steps.1 += self.bends.1;
            self.y += 1;
        }
        while self.slack < 0 {
            self.slack += self.steps.0;
            self.steps.0 -= self.bends.0;
            self.x -= 1;
        }
        self.x
    }
}

/// The last column inside an ellipse of any size, in a row that crosses it.
#[cold]
fn solve(radii: (i32, i32), row: u32) -> i32 {
    let [a, b] = [radii.0, radii.1].map(|radius| (2 * radius as u64 + 1).pow(2));
    let mut square = b - 4 * u64::from(row).pow(2);
    if a != b {
        square = (u128::from(square) * u128::from(a) / u128::from(b)) as u64;
    }
    (square.isqrt() / 2) as i32
}
