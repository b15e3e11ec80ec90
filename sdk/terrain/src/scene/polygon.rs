//! Convex shapes on the screen, row by row. A pixel is inside if its middle is, so shapes that share
//! an edge neither overlap nor leave a gap.

use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};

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

/// The corners of what is being drawn, by number. A byte indexes them with no check.
#[derive(Debug)]
pub struct Corners {
    pub xs: [u8; 256],
    pub ys: [u8; 256],
    /// The sides of the view that each lies beyond, as bits. Then it has no place on the screen.
    pub beyond: [u8; 256],
}

impl Corners {
    #[inline(always)]
    pub fn new() -> Self {
        Self { xs: [0; _], ys: [0; _], beyond: [0; _] }
    }

    /// Calls `span` with each row of a shape, its first column and the one after its last. `ring`
    /// has the shape's corners anticlockwise, twice over. One that is seen from behind has no rows.
    #[inline(always)]
    pub fn fill(&self, ring: &[u8], mut span: impl FnMut(usize, usize, usize)) {
        let count = ring.len() / 2;
        let mut y = SCREEN_HEIGHT;
        let mut top = 0;
        for (place, &corner) in ring[..count].iter().enumerate() {
            if self.y(corner) < y {
                y = self.y(corner);
                top = place;
            }
        }
        // From the top corner round to itself. The left side eats it from the front, and the right
        // side from the back.
        let Some(mut rest) = ring.get(top..top + count + 1) else { return };
        let mut left = Edge { x: 0, slope: 0, end: y };
        let mut right = left;
        loop {
            while left.end <= y {
                let &[from, to, ..] = rest else { return };
                rest = &rest[1..];
                left.follow(self, from, to, y);
            }
            while right.end <= y {
                let &[.., to, from] = rest else { return };
                rest = &rest[..rest.len() - 1];
                right.follow(self, from, to, y);
            }
            let stop = left.end.min(right.end);
            if stop > SCREEN_HEIGHT {
                return;
            }
            while y < stop {
                let start = left.x as usize >> 8;
                let end = right.x as usize >> 8;
                if start < end && end <= SCREEN_WIDTH {
                    span(y, start, end);
                }
                left.x += left.slope;
                right.x += right.slope;
                y += 1;
            }
        }
    }

    #[inline(always)]
    fn y(&self, corner: u8) -> usize {
        self.ys[usize::from(corner)].into()
    }
}

#[derive(Clone, Copy)]
struct Edge {
    /// In 256ths of a pixel, and half a pixel to the right so that dropping the fraction rounds.
    x: i32,
    slope: i32,
    /// The row at which it is used up.
    end: usize,
}

impl Edge {
    /// Becomes the edge between two corners, the first of which is at row `y`.
    #[inline(always)]
    fn follow(&mut self, corners: &Corners, from: u8, to: u8, y: usize) {
        self.end = corners.y(to);
        if self.end > y {
            let [from, to] = [from, to].map(|corner| i32::from(corners.xs[usize::from(corner)]));
            self.slope = ((to - from) * i32::from(RECIPROCALS[self.end - y])) >> 8;
            self.x = (from << 8) + 127 + (self.slope >> 1);
        }
    }
}

/// Fills a run. Most are a few pixels, for which calling `memset` would cost
/// several times the work.
#[inline(always)]
pub fn fill_run(run: &mut [u8], color: u8) {
    // Both ends are written, and may overlap.
    fn ends<const LENGTH: usize>(run: &mut [u8], color: u8) {
        let length = run.len();
        run[..LENGTH].copy_from_slice(&[color; LENGTH]);
        run[length - LENGTH..].copy_from_slice(&[color; LENGTH]);
    }
    match run.len() {
        0 => {}
        1..=2 => ends::<1>(run, color),
        3..=4 => ends::<2>(run, color),
        5..=8 => ends::<4>(run, color),
        _ => run.fill(color),
    }
}
