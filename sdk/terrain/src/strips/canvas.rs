//! Where one strip's pixels go in the framebuffer.

use super::{Layout, MAX_ROWS, STRIP};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};

/// A way to address strips. Each gets its own copy of the inner loops, with constant strides.
pub trait Canvas {
    /// The strip that ends at one line.
    type Strip<'a>: Strip;

    fn new<'a>(pixels: &'a mut Framebuffer, layout: &'a Layout, line: usize) -> Self::Strip<'a>;
}

/// The pixels of one strip.
pub trait Strip {
    /// Its rows.
    const ROWS: usize;

    /// Sets a row's pixels, from left to right.
    fn put(&mut self, row: usize, colors: [u8; STRIP]);

    /// The pixel this far along a row from the strip's left side, if it is on the screen.
    fn pixel(&mut self, row: usize, offset: isize) -> Option<&mut u8>;

    /// The colour of the pixel to the strip's left.
    #[inline(always)]
    fn left_of(&mut self, row: usize) -> Option<u8> {
        self.pixel(row, -1).copied()
    }

    /// Spreads that colour over the first `count` pixels of a row, which is not all of them.
    #[inline(always)]
    fn spread(&mut self, row: usize, count: isize) {
        let Some(color) = self.left_of(row) else { return };
        for offset in (0..STRIP as isize - 1).take_while(|&offset| offset < count) {
            if let Some(pixel) = self.pixel(row, offset) {
                *pixel = color;
            }
        }
    }
}

/// Strips that run straight up the screen.
pub enum Upright {}

pub struct UprightStrip<'a> {
    pixels: &'a mut Framebuffer,
    left: usize,
}

impl Canvas for Upright {
    type Strip<'a> = UprightStrip<'a>;

    #[inline(always)]
    fn new<'a>(pixels: &'a mut Framebuffer, _: &'a Layout, line: usize) -> UprightStrip<'a> {
        UprightStrip { pixels, left: line.saturating_sub(1) * STRIP }
    }
}

impl Strip for UprightStrip<'_> {
    const ROWS: usize = SCREEN_HEIGHT;

    #[inline(always)]
    fn put(&mut self, row: usize, colors: [u8; STRIP]) {
        let left = self.left.min(SCREEN_WIDTH - STRIP);
        let Some(pixels) = self.pixels.iter_mut().nth_back(row) else { return };
        for (offset, color) in colors.into_iter().enumerate() {
            pixels[left + offset] = color;
        }
    }

    #[inline(always)]
    fn pixel(&mut self, row: usize, offset: isize) -> Option<&mut u8> {
        let left = self.left.min(SCREEN_WIDTH - STRIP);
        self.pixels[Self::ROWS - 1 - row].get_mut(left.wrapping_add_signed(offset))
    }
}

/// Strips that lean, on a screen turned so that a row's pixels are `ACROSS` bytes apart.
pub enum Sheared<const ACROSS: isize> {}

pub struct ShearedStrip<'a, const ACROSS: isize> {
    pixels: &'a mut Framebuffer,
    starts: &'a [i16; MAX_ROWS],
    offset: isize,
}

impl<const ACROSS: isize> Canvas for Sheared<ACROSS> {
    type Strip<'a> = ShearedStrip<'a, ACROSS>;

    #[inline(always)]
    fn new<'a>(pixels: &'a mut Framebuffer, layout: &'a Layout, line: usize) -> Self::Strip<'a> {
        ShearedStrip { pixels, starts: &layout.starts, offset: (line * STRIP) as isize }
    }
}

impl<const ACROSS: isize> ShearedStrip<'_, ACROSS> {
    const WIDTH: usize = SCREEN_WIDTH + SCREEN_HEIGHT - Self::ROWS;

    /// The pixel this far along a row, if it is on the screen.
    #[inline(always)]
    fn at(&mut self, row: usize, along: usize) -> Option<&mut u8> {
        if along >= Self::WIDTH {
            return None;
        }
        let (back, down) = (Self::WIDTH - 1 - along, Self::ROWS - 1 - row);
        Some(match ACROSS {
            1 => &mut self.pixels[down][along],
            -1 => &mut self.pixels[row][back],
            ..=0 => &mut self.pixels[back][down],
            _ => &mut self.pixels[along][row],
        })
    }

    #[inline(always)]
    fn start(&self, row: usize) -> usize {
        (isize::from(self.starts[row]) + self.offset) as usize
    }

    #[inline(always)]
    fn put_from(&mut self, row: usize, start: usize, colors: [u8; STRIP]) {
        for (offset, color) in colors.into_iter().enumerate() {
            if let Some(pixel) = self.at(row, start.wrapping_add(offset)) {
                *pixel = color;
            }
        }
    }
}

impl<const ACROSS: isize> Strip for ShearedStrip<'_, ACROSS> {
    const ROWS: usize = if ACROSS.abs() == 1 { SCREEN_HEIGHT } else { SCREEN_WIDTH };

    #[inline(always)]
    fn put(&mut self, row: usize, colors: [u8; STRIP]) {
        let start = self.start(row);
        // In the first arm the compiler knows that all the pixels are on the screen.
        if start <= Self::WIDTH - STRIP {
            self.put_from(row, start, colors);
        } else {
            self.put_from(row, core::hint::black_box(start), colors);
        }
    }

    #[inline(always)]
    fn pixel(&mut self, row: usize, offset: isize) -> Option<&mut u8> {
        self.at(row, self.start(row).wrapping_add_signed(offset))
    }
}
