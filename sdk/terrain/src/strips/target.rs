//! Where one strip's pixels go in the framebuffer.

use crate::depth::{Layout, MAX_ROWS};
use crate::narrow::exact;
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};

const PIXELS: usize = SCREEN_WIDTH * SCREEN_HEIGHT;

/// One strip, in any layout. A pixel can be found this way, but slowly.
pub struct Target<'a> {
    pixels: &'a mut [u8; PIXELS],
    pub layout: &'a Layout,
    /// Where the first row starts in `pixels`, and what each further row adds.
    origin: i32,
    row_step: i32,
    /// Pixels from the first line's strip to this one.
    offset: i32,
}

impl<'a> Target<'a> {
    /// The strip that ends at a line.
    #[inline(always)]
    pub fn new(pixels: &'a mut Framebuffer, layout: &'a Layout, line: usize) -> Self {
        let pixels = pixels.as_flattened_mut().first_chunk_mut().expect("these are all the pixels");
        let (origin, row_step) = layout.rows_in_framebuffer();
        Self { pixels, layout, origin, row_step, offset: (line * layout.strip) as i32 }
    }

    /// A copy that the compiler can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Target<'_> {
        Target { pixels: self.pixels, ..*self }
    }

    /// Where along a row the strip starts.
    #[inline(always)]
    pub fn start(&self, row: usize) -> i32 {
        self.offset + i32::from(self.layout.starts[row.min(MAX_ROWS - 1)])
    }

    /// The pixels `from..to` along a row from the strip's start, those that are in the viewport.
    #[inline(always)]
    pub fn each_pixel(
        &mut self,
        row: usize,
        from: i32,
        to: i32,
        mut visit: impl FnMut(i32, &mut u8),
    ) {
        let start = self.start(row);
        let across = if self.layout.is_on_end() { SCREEN_WIDTH as i32 } else { 1 };
        let from = from.max(-start);
        let mut at = self.origin + row as i32 * self.row_step + (start + from) * across;
        for offset in from..to.min(self.layout.width as i32 - start) {
            visit(offset, &mut self.pixels[at as usize]);
            at += across;
        }
    }

    /// Spreads the pixel before the strip over the first `count` pixels of a row.
    #[inline(always)]
    pub fn spread(&mut self, row: usize, count: i32) {
        let mut first = None;
        self.each_pixel(row, -1, count, |_, pixel| *pixel = *first.get_or_insert(*pixel));
    }

    /// Visits `N` pixels that are `ACROSS` apart, from `at` on.
    #[inline(always)]
    fn visit_at<const ACROSS: usize, const N: usize>(
        &mut self,
        at: i32,
        mut visit: impl FnMut(usize, &mut u8),
    ) {
        let at = exact(at) as usize;
        if at < PIXELS - (N - 1) * ACROSS {
            for offset in 0..N {
                visit(offset, &mut self.pixels[at + offset * ACROSS]);
            }
        }
    }
}

/// A quick way to set a row of a strip. Each gets its own copy of the inner loops.
pub trait Nib: Copy {
    /// Visits those of a row's `N` pixels that are in the viewport.
    fn change<const N: usize>(
        self,
        target: &mut Target,
        row: usize,
        visit: impl FnMut(usize, &mut u8),
    );

    #[inline(always)]
    fn put<const N: usize>(self, target: &mut Target, row: usize, colors: [u8; N]) {
        self.change::<N>(target, row, |offset, pixel| *pixel = colors[offset]);
    }
}

/// For a strip that runs straight up or down the screen, and lies wholly in the viewport.
#[derive(Clone, Copy)]
pub struct Upright {
    origin: i32,
}

impl Upright {
    #[inline(always)]
    pub fn new(target: &Target) -> Option<Self> {
        let layout = target.layout;
        let start = target.start(0);
        let fits = start >= 0 && start as usize + layout.strip <= layout.width;
        let is_upright = layout.tilt.0 == 0 && !layout.is_on_end();
        (fits && is_upright).then_some(Self { origin: target.origin + start })
    }
}

impl Nib for Upright {
    #[inline(always)]
    fn change<const N: usize>(
        self,
        target: &mut Target,
        row: usize,
        visit: impl FnMut(usize, &mut u8),
    ) {
        target.visit_at::<1, N>(self.origin + row as i32 * target.row_step, visit);
    }
}

/// For any strip, in a layout where a row's pixels are `ACROSS` bytes apart.
#[derive(Clone, Copy)]
pub struct Sheared<const ACROSS: usize> {
    width: u32,
}

impl<const ACROSS: usize> Sheared<ACROSS> {
    #[inline(always)]
    pub fn new(target: &Target) -> Self {
        Self { width: target.layout.width as u32 }
    }
}

impl<const ACROSS: usize> Nib for Sheared<ACROSS> {
    #[inline(always)]
    fn change<const N: usize>(
        self,
        target: &mut Target,
        row: usize,
        mut visit: impl FnMut(usize, &mut u8),
    ) {
        let start = target.start(row);
        let along = if ACROSS == 1 { start } else { start * exact(ACROSS as i32) };
        let at = target.origin + row as i32 * target.row_step + along;
        if (start as u32) < self.width.saturating_sub(N as u32 - 1) {
            return target.visit_at::<ACROSS, N>(at, visit);
        }
        core::hint::cold_path();
        for offset in 0..N {
            if ((start + offset as i32) as u32) < self.width {
                target.visit_at::<1, 1>(at + (offset * ACROSS) as i32, |_, pixel| {
                    visit(offset, pixel)
                });
            }
        }
    }
}
