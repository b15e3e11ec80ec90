//! Convex shapes on the screen, row by row. A pixel is inside if its middle is, so shapes that share
//! an edge neither overlap nor leave a gap.

use crate::narrow::exact;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::mem::take;

/// 65,535 over each height that an edge can have.
static RECIPROCALS: [u16; 256] = {
    let mut table = [0; _];
    let mut rows = 1;
    while rows < table.len() {
        table[rows] = u16::MAX / rows as u16;
        rows += 1;
    }
    table
};

pub type Row = [u8; SCREEN_WIDTH];

/// The corners of what is being drawn, by number. A byte indexes them with no check.
#[derive(Debug)]
pub struct Corners {
    pub xs: [u8; 256],
    pub ys: [u8; 256],
    /// The sides of the view that each lies beyond, as bits. Then it has no place on the screen.
    pub beyond: [u8; 256],
}

#[derive(Clone, Copy)]
struct Corner {
    x: u8,
    y: usize,
}

impl Corners {
    #[inline(always)]
    pub fn new() -> Self {
        Self { xs: [0; _], ys: [0; _], beyond: [0; _] }
    }

    #[inline(always)]
    fn at(&self, number: u8) -> Corner {
        Corner { x: self.xs[usize::from(number)], y: self.ys[usize::from(number)].into() }
    }

    /// Draws a shape with a pen. `ring` has its corners anticlockwise, twice over. A shape that is seen
    /// from behind has no rows.
    #[inline(always)]
    pub fn trace(&self, pixels: &mut Framebuffer, ring: &[u8], pen: impl Pen) {
        match *ring {
            [a, b, c, _, _, _] => triangle(pixels, [self.at(a), self.at(b), self.at(c)], pen),
            _ => self.polygon(pixels, ring, pen),
        }
    }

    #[inline(always)]
    fn polygon(&self, pixels: &mut Framebuffer, ring: &[u8], pen: impl Pen) {
        let count = ring.len() / 2;
        // With a corner's place in the ring below its row, one comparison finds both.
        let mut highest = SCREEN_HEIGHT << 8;
        for (place, &corner) in ring[..count].iter().enumerate() {
            highest = highest.min((self.at(corner).y << 8) + place);
        }
        let top = highest & 0xFF;
        let mut y = highest >> 8;
        // From the top corner round to itself. The left side eats it from the front, and the right
        // side from the back.
        let Some(mut rest) = ring.get(top..top + count + 1) else { return };
        let mut rows = rows_from(pixels, y);
        let mut left = Edge::default();
        let mut right = left;
        loop {
            while left.end <= y {
                let &[from, to, ..] = rest else { return };
                rest = &rest[1..];
                left = Edge::left(Corner { y, ..self.at(from) }, self.at(to));
            }
            while right.end <= y {
                let &[.., to, from] = rest else { return };
                rest = &rest[..rest.len() - 1];
                right = Edge::right(Corner { y, ..self.at(from) }, self.at(to));
            }
            y = between(&mut rows, y, &mut left, &mut right, pen);
        }
    }
}

/// A triangle saves looking for its next edges.
#[inline(always)]
fn triangle(pixels: &mut Framebuffer, [a, b, c]: [Corner; 3], pen: impl Pen) {
    let [top, left_end, right_end] = if a.y <= b.y.min(c.y) {
        [a, b, c]
    } else if b.y <= c.y {
        [b, c, a]
    } else {
        [c, a, b]
    };
    let mut left = Edge::left(top, left_end);
    let mut right = Edge::right(top, right_end);
    let mut rows = rows_from(pixels, top.y);
    let y = between(&mut rows, top.y, &mut left, &mut right, pen);
    if left_end.y < right_end.y {
        left = Edge::left(left_end, right_end);
    } else {
        right = Edge::right(right_end, left_end);
    }
    between(&mut rows, y, &mut left, &mut right, pen);
}

/// What a shape's rows are drawn with.
pub trait Pen: Copy {
    /// Draws from one column of row `y` to another, both included.
    fn draw(self, y: usize, row: &mut Row, first: usize, last: usize);
}

/// One colour.
#[derive(Clone, Copy)]
pub struct Solid(pub u8);

impl Pen for Solid {
    /// Most of a small model's runs are so short that working inwards from both ends is quickest.
    #[inline(always)]
    fn draw(self, _: usize, row: &mut Row, first: usize, last: usize) {
        // The compiler can see that neither end is outside the row, and so checks no index.
        let Some(run) = row.get_mut(first..last + 1) else { return };
        let Some(end) = run.len().checked_sub(1) else { return };
        if end >= 8 {
            return fill_long(run, self.0);
        }
        let mut pair = |inset: usize| {
            run[inset] = self.0;
            run[end - inset] = self.0;
        };
        pair(0);
        if end >= 2 {
            pair(1);
            if end >= 4 {
                pair(2);
                pair(3);
            }
        }
    }
}

#[inline(always)]
fn fill_long(run: &mut [u8], color: u8) {
    // Hiding the colour keeps this multiplication out of the way of the short runs.
    let color = exact(color.into()).cast_unsigned();
    axel8_sdk::__fill_run(run, color.wrapping_mul(0x0101_0101));
}

#[derive(Clone, Copy, Default)]
struct Edge {
    /// In 256ths of a pixel, and moved so that dropping the fraction gives the nearest pixel inside.
    x: i32,
    slope: i32,
    /// The row at which it is used up.
    end: usize,
}

impl Edge {
    #[inline(always)]
    fn left(from: Corner, to: Corner) -> Self {
        let reciprocal = i32::from(RECIPROCALS[to.y.wrapping_sub(from.y) % RECIPROCALS.len()]);
        let slope = ((i32::from(to.x) - i32::from(from.x)) * reciprocal) >> 8;
        Self { x: (i32::from(from.x) << 8) + 127 + (slope >> 1), slope, end: to.y }
    }

    #[inline(always)]
    fn right(from: Corner, to: Corner) -> Self {
        let edge = Self::left(from, to);
        Self { x: edge.x - 256, ..edge }
    }
}

#[inline(always)]
fn rows_from(pixels: &mut Framebuffer, top: usize) -> &mut [Row] {
    &mut pixels[top.min(SCREEN_HEIGHT)..]
}

/// Follows two edges down from row `top`, which is the next of `rows`, until one is used up. Gives the
/// row at which it is.
#[inline(always)]
fn between(
    rows: &mut &mut [Row],
    top: usize,
    left: &mut Edge,
    right: &mut Edge,
    pen: impl Pen,
) -> usize {
    let stop = left.end.min(right.end);
    for y in top..stop {
        let Some((row, below)) = take(rows).split_first_mut() else { break };
        *rows = below;
        let first = (left.x >> 8) as usize;
        let last = (right.x >> 8) as usize;
        if first <= last && last < SCREEN_WIDTH {
            pen.draw(y, row, first, last);
        }
        left.x += left.slope;
        right.x += right.slope;
    }
    stop
}

/// Fills a run of any length.
#[inline(always)]
pub fn fill_run(run: &mut [u8], color: u8) {
    axel8_sdk::__fill_run(run, u32::from_ne_bytes([color; 4]));
}
