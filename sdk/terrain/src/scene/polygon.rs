//! Convex shapes on the screen, row by row. A pixel is inside if its middle is, so shapes that share
//! an edge neither overlap nor leave a gap.

use crate::narrow::exact;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::marker::PhantomData;
use core::ops::Range;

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
    xs: [u8; 256],
    ys: [u8; 256],
}

#[derive(Clone, Copy)]
struct Corner {
    x: i32,
    y: usize,
}

impl Corners {
    #[inline(always)]
    pub fn new() -> Self {
        Self { xs: [0; _], ys: [0; _] }
    }

    #[inline(always)]
    pub fn set(&mut self, number: usize, [x, y]: [u8; 2]) {
        self.xs[number] = x;
        self.ys[number] = y;
    }

    /// The column and the row of each, to be set.
    #[inline(always)]
    pub fn slots(&mut self) -> impl Iterator<Item = (&mut u8, &mut u8)> {
        self.xs.iter_mut().zip(&mut self.ys)
    }

    #[inline(always)]
    pub fn get(&self, number: u8) -> [u8; 2] {
        [self.xs[usize::from(number)], self.ys[usize::from(number)]]
    }

    #[inline(always)]
    fn at(&self, number: u8) -> Corner {
        let [x, y] = self.get(number);
        Corner { x: x.into(), y: y.into() }
    }

    /// Draws a shape with a pen. `ring` has its corners anticlockwise. A shape that is seen from behind
    /// has no pixels.
    #[inline(always)]
    pub fn trace(&self, pixels: &mut Framebuffer, ring: &[u8], pen: impl Pen) {
        match *ring {
            [a, b, c] => triangle(pixels, [self.at(a), self.at(b), self.at(c)], pen),
            [a, b, c, d] => {
                quadrangle(pixels, [self.at(a), self.at(b), self.at(c), self.at(d)], pen);
            }
            _ => self.polygon(pixels, ring, pen),
        }
    }

    #[inline(never)]
    fn polygon(&self, pixels: &mut Framebuffer, ring: &[u8], pen: impl Pen) {
        let Some(top) = (0..ring.len()).min_by_key(|&place| self.at(ring[place]).y) else { return };
        let after = |place: usize| if place + 1 < ring.len() { place + 1 } else { 0 };
        let before = |place: usize| place.checked_sub(1).unwrap_or(ring.len() - 1);
        let at = |place: usize| self.at(ring[place]);
        let mut left = after(top);
        let mut right = before(top);
        let mut sides = Sides::new(pixels, at(top), at(left), at(right));
        loop {
            sides.follow(pen);
            if left == right {
                return;
            } else if sides.is_left_used_up() {
                left = after(left);
                sides.left.turn_to(at(left));
            } else {
                right = before(right);
                sides.right.turn_to(at(right));
            }
        }
    }
}

/// Shapes of three and four corners are nearly all that there are, and stay in registers.
#[inline(always)]
fn triangle(pixels: &mut Framebuffer, [a, b, c]: [Corner; 3], pen: impl Pen) {
    let mut sides = if a.y <= b.y && a.y <= c.y {
        Sides::new(pixels, a, b, c)
    } else if b.y <= c.y {
        Sides::new(pixels, b, c, a)
    } else {
        Sides::new(pixels, c, a, b)
    };
    sides.follow(pen);
    sides.close(pen);
}

#[inline(always)]
fn quadrangle(pixels: &mut Framebuffer, [a, b, c, d]: [Corner; 4], pen: impl Pen) {
    let [top, left, opposite, right] = if a.y.min(b.y) <= c.y.min(d.y) {
        if a.y <= b.y { [a, b, c, d] } else { [b, c, d, a] }
    } else if c.y <= d.y {
        [c, d, a, b]
    } else {
        [d, a, b, c]
    };
    let mut sides = Sides::new(pixels, top, left, right);
    sides.follow(pen);
    if sides.is_left_used_up() {
        sides.left.turn_to(opposite);
    } else {
        sides.right.turn_to(opposite);
    }
    sides.follow(pen);
    sides.close(pen);
}

/// The edges to the left and the right of a shape, on the way down it.
struct Sides<'a> {
    y: usize,
    /// Row `y`. Looking it up would add a third to the cost of a short run.
    row: *mut Row,
    pixels: PhantomData<&'a mut Framebuffer>,
    left: Edge,
    right: Edge,
}

impl<'a> Sides<'a> {
    #[inline(always)]
    fn new(pixels: &'a mut Framebuffer, top: Corner, left: Corner, right: Corner) -> Self {
        Self {
            y: top.y,
            row: pixels.as_mut_ptr().wrapping_byte_add(top.y * exact(SCREEN_WIDTH as i32) as usize),
            pixels: PhantomData,
            left: Edge::new(top, left),
            right: Edge::new(top, right),
        }
    }

    /// Draws rows until one of the edges is used up.
    #[inline(always)]
    fn follow(&mut self, pen: impl Pen) {
        let Self { y, row, left, right, .. } = self;
        let stop = left.end.y.min(right.end.y).min(SCREEN_HEIGHT);
        while *y < stop {
            let start = (left.x >> 8) as usize;
            let end = (right.x >> 8) as usize;
            if start < end && end <= SCREEN_WIDTH {
                // SAFETY: it is row `y` of the borrowed framebuffer, and `y` is on the screen.
                pen.draw(*y, unsafe { &mut **row }, start..end);
            }
            left.x += left.slope;
            right.x += right.slope;
            *y += 1;
            *row = row.wrapping_add(1);
        }
    }

    #[inline(always)]
    fn is_left_used_up(&self) -> bool {
        self.left.end.y < self.right.end.y
    }

    /// Follows the last edge, which joins the ends of these two.
    #[inline(always)]
    fn close(mut self, pen: impl Pen) {
        if self.is_left_used_up() {
            self.left.turn_to(self.right.end);
        } else {
            self.right.turn_to(self.left.end);
        }
        self.follow(pen);
    }
}

struct Edge {
    /// In 256ths of a pixel, and moved so that dropping the fraction gives the first pixel to its right.
    x: i32,
    slope: i32,
    end: Corner,
}

impl Edge {
    #[inline(always)]
    fn new(start: Corner, end: Corner) -> Self {
        let reciprocal = i32::from(RECIPROCALS[end.y.wrapping_sub(start.y) % RECIPROCALS.len()]);
        let slope = ((end.x - start.x) * reciprocal) >> 8;
        Self { x: (start.x << 8) + 127 + (slope >> 1), slope, end }
    }

    #[inline(always)]
    fn turn_to(&mut self, next: Corner) {
        // Rounding can lift a corner above the one before it.
        *self = Self::new(self.end, Corner { y: next.y.max(self.end.y), ..next });
    }
}

/// What a shape's rows are drawn with.
pub trait Pen: Copy {
    /// Draws one or more columns of row `y`.
    fn draw(self, y: usize, row: &mut Row, columns: Range<usize>);
}

/// One colour, for runs that are mostly short.
#[derive(Clone, Copy)]
pub struct Fine(pub u8);

impl Pen for Fine {
    #[inline(always)]
    fn draw(self, _: usize, row: &mut Row, columns: Range<usize>) {
        let mut run = &mut row[columns];
        loop {
            for x in 0..4 {
                run[x] = self.0;
                if x + 1 == run.len() {
                    return;
                }
            }
            run = &mut run[4..];
        }
    }
}

/// One colour, four pixels at a time.
#[derive(Clone, Copy)]
pub struct Broad(u32);

impl Broad {
    #[inline(always)]
    pub fn new(color: u8) -> Self {
        Self(u32::from_ne_bytes([color; 4]))
    }
}

impl Pen for Broad {
    #[inline(always)]
    fn draw(self, _: usize, row: &mut Row, columns: Range<usize>) {
        axel8_sdk::__fill_run(&mut row[columns], self.0);
    }
}

/// Fills a run of any length.
#[inline(always)]
pub fn fill_run(run: &mut [u8], color: u8) {
    axel8_sdk::__fill_run(run, u32::from_ne_bytes([color; 4]));
}
