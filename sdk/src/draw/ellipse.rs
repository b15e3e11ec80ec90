//! Circles and ellipses.
//!
//! A pixel is inside if its middle is within the ellipse whose radii are half a pixel longer: with
//! `a` and `b` for the squares of the diameters, if `4 x² b + 4 y² a <= a b`. The outline is the
//! inside pixels that have a neighbour outside.

use super::view::{Axis, Stretch};
use super::words::fill_run;
use crate::{Framebuffer, SCREEN_WIDTH, Screen};

/// The longest radius whose edge can be walked in 32 bits.
const LONGEST_WALK: i32 = 500;

impl Screen {
    /// Draws a circle round the pixel `x`, `y`. It is `2 * radius + 1` pixels across.
    ///
    /// Cost: 2,200 cycles for a radius of 8, and 9,700 cycles for 50.
    #[inline]
    pub fn circle(&mut self, x: i32, y: i32, radius: i32, color: u8) {
        self.ellipse(x, y, radius, radius, color);
    }

    /// Fills a circle round the pixel `x`, `y`. It is `2 * radius + 1` pixels across.
    ///
    /// Cost: 2,100 cycles for a radius of 8, and 21,000 cycles for 50.
    #[inline]
    pub fn fill_circle(&mut self, x: i32, y: i32, radius: i32, color: u8) {
        self.fill_ellipse(x, y, radius, radius, color);
    }

    /// Draws an ellipse round the pixel `x`, `y`.
    ///
    /// Cost: 2,700 cycles for radii of 16 and 8.
    pub fn ellipse(&mut self, x: i32, y: i32, radius_x: i32, radius_y: i32, color: u8) {
        self.oval::<false>(x, y, radius_x, radius_y, color);
    }

    /// Fills an ellipse round the pixel `x`, `y`.
    ///
    /// Cost: 2,600 cycles for radii of 16 and 8.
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
        let (Some(across), Some(down)) =
            (Extent::new(self.view.across, x, radius_x), Extent::new(self.view.down, y, radius_y))
        else {
            return;
        };
        let pixels = self.pixels_mut();
        let extents = [across, down];
        if radius_x.max(radius_y) <= LONGEST_WALK {
            draw::<FILLED>(pixels, extents, walked(extents, radius_x, radius_y), color);
        } else {
            draw_huge::<FILLED>(pixels, extents, radius_x, radius_y, color);
        }
    }
}

/// The visible part of an ellipse along one axis.
#[derive(Clone, Copy)]
struct Extent {
    first: i32,
    last: i32,
    /// The pixel from `first` to `last` that is nearest to the centre. Drawing is mirrored in it:
    /// if it is not the centre, one of the two images is out of sight.
    mirror: i32,
    /// How far that is from the centre.
    gap: u32,
}

impl Extent {
    #[inline(always)]
    fn new(axis: Axis, center: i32, radius: i32) -> Option<Self> {
        let (from, to) = (center.saturating_sub(radius.max(0)), center.saturating_add(radius));
        let Stretch { start, length, .. } = axis.clip_between(from, to).filter(|_| radius >= 0)?;
        let (first, last) = (start as i32, (start + length - 1) as i32);
        let nearest = center.max(axis.camera + first).min(axis.camera + last);
        Some(Self { first, last, mirror: nearest - axis.camera, gap: nearest.abs_diff(center) })
    }

    /// How far from the mirror the farthest visible pixel is.
    fn farthest(&self) -> i32 {
        (self.mirror - self.first).max(self.last - self.mirror)
    }
}

/// `reach` gives, for each row from the mirror outwards, how far from the mirror its last inside
/// pixel is. That is negative if the row has none.
#[inline(never)]
fn draw<const FILLED: bool>(
    pixels: &mut Framebuffer,
    [across, down]: [Extent; 2],
    mut reach: impl FnMut() -> i32,
    color: u8,
) {
    let pixels = pixels.as_flattened_mut();
    let word = u32::from_ne_bytes([color; 4]);
    let mut outer = reach();
    for distance in 0..down.farthest() + 1 {
        let above = down.mirror - distance;
        let below = down.mirror + distance;
        let next = reach();
        // A row that is out of sight is replaced by its twin, which is not.
        let above = if above < down.first { below } else { above };
        let below = if below > down.last { above } else { below };
        let rows = [above as usize * SCREEN_WIDTH, below as usize * SCREEN_WIDTH];
        if outer < 0 {
            break;
        } else if FILLED {
            let left = (across.mirror - outer).max(across.first) as usize;
            let end = (across.mirror + outer).min(across.last) as usize + 1;
            fill_run(&mut pixels[rows[0] + left..rows[0] + end], word);
            fill_run(&mut pixels[rows[1] + left..rows[1] + end], word);
        } else {
            for offset in (next + 1).min(outer).max(0)..outer + 1 {
                for column in [across.mirror - offset, across.mirror + offset] {
                    if (across.first..=across.last).contains(&column) {
                        pixels[rows[0] + column as usize] = color;
                        pixels[rows[1] + column as usize] = color;
                    }
                }
            }
        }
        outer = next;
    }
}

/// Kept apart, so that small ellipses do not pay to save its registers.
#[inline(never)]
fn draw_huge<const FILLED: bool>(
    pixels: &mut Framebuffer,
    extents: [Extent; 2],
    radius_x: i32,
    radius_y: i32,
    color: u8,
) {
    draw::<FILLED>(pixels, extents, walked_in_sight(extents, radius_x, radius_y), color);
}

/// The reach of each row, found by walking the edge from its widest point with additions alone.
#[inline(always)]
fn walked([across, down]: [Extent; 2], radius_x: i32, radius_y: i32) -> impl FnMut() -> i32 {
    // A circle's factors cancel, which keeps its numbers narrow and so cheap.
    let square = |radius: i32| if radius_x == radius_y { 1 } else { (2 * radius + 1).pow(2) };
    let (a, b) = (square(radius_x), square(radius_y));
    // A quarter of what the right side exceeds the left by, and how the next steps change that.
    let mut slack = radius_x * b + b / 4;
    let mut inwards = (2 * radius_x - 1) * b;
    let mut outwards = a;
    let mut reach = radius_x - across.gap as i32;
    let mut rows_left = radius_y;
    let mut next = move || {
        if rows_left < 0 {
            return -1;
        }
        while slack < 0 {
            slack += inwards;
            inwards -= 2 * b;
            reach -= 1;
        }
        slack -= outwards;
        outwards += 2 * a;
        rows_left -= 1;
        reach
    };
    (0..down.gap).for_each(|_| _ = next());
    next
}

/// The same for an ellipse of any size: in 128 bits, and starting where it comes into sight.
#[inline(always)]
fn walked_in_sight(
    [across, down]: [Extent; 2],
    radius_x: i32,
    radius_y: i32,
) -> impl FnMut() -> i32 {
    let square = |size: u64| u128::from(size * size);
    let (a, b) = (square(2 * radius_x as u64 + 1), square(2 * radius_y as u64 + 1));
    let mut reach = (across.farthest() + 1).min(radius_x - across.gap as i32);
    let (x, y) = (u64::from(across.gap) + reach as u64, u64::from(down.gap));
    // `4 x² b` and what the row leaves for it, and how the next steps change them.
    let mut used = square(2 * x) * b;
    let mut inwards = u128::from((8 * x).saturating_sub(4)) * b;
    let mut room = a * (b - square(2 * y));
    let mut outwards = u128::from(8 * y + 4) * a;
    let mut rows_left = radius_y - down.gap as i32;
    move || {
        if rows_left < 0 {
            return -1;
        }
        // What wraps, past the middle column or the last row, is never used.
        while reach >= 0 && used > room {
            used -= inwards;
            inwards = inwards.wrapping_sub(8 * b);
            reach -= 1;
        }
        (room, outwards, rows_left) =
            (room.wrapping_sub(outwards), outwards + 8 * a, rows_left - 1);
        reach
    }
}
