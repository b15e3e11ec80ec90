//! Where one strip's pixels go in the framebuffer.

use super::layout::SAME_SURFACE;
use super::{Layout, STRIP};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::marker::PhantomData;
use core::ops::Range;

/// A way to address a strip. Each gets its own copy of the inner loops, with constant strides.
pub trait Strip: Sized {
    /// Its rows.
    const ROWS: usize;

    /// The same strip, for a shorter time.
    fn reborrow(&mut self) -> impl Strip;

    /// [`Layout::same_surface`].
    fn same_surface(&self) -> u8;

    /// Sets a row's pixels, from left to right.
    fn put(&mut self, row: Row<Self>, colors: [u8; STRIP]);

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

/// A row that a strip is known to have, so that the inner loops need not check it.
pub struct Row<S>(usize, PhantomData<S>);

impl<S: Strip> Row<S> {
    /// Those of `rows` that the strip has.
    #[inline(always)]
    pub fn all(rows: Range<usize>) -> impl Iterator<Item = (usize, Self)> {
        (rows.start..rows.end.min(S::ROWS)).map(|row| (row, Self(row, PhantomData)))
    }

    #[inline(always)]
    fn counted_from_top(&self) -> usize {
        let from_top = (S::ROWS - 1).wrapping_sub(self.0);
        // SAFETY: `all` makes only rows below `ROWS`.
        unsafe { core::hint::assert_unchecked(from_top < S::ROWS) };
        from_top
    }
}

/// A strip that runs straight up the screen, and lies wholly on it.
pub struct Upright<'a> {
    pub pixels: &'a mut Framebuffer,
    pub left: usize,
}

impl Upright<'_> {
    /// `left`, in a form that spares the checks on indices.
    #[inline(always)]
    fn left(&self) -> usize {
        self.left.min(SCREEN_WIDTH - STRIP)
    }
}

impl Strip for Upright<'_> {
    const ROWS: usize = SCREEN_HEIGHT;

    #[inline(always)]
    fn reborrow(&mut self) -> impl Strip {
        Upright { pixels: self.pixels, left: self.left }
    }

    #[inline(always)]
    fn same_surface(&self) -> u8 {
        SAME_SURFACE
    }

    #[inline(always)]
    fn put(&mut self, row: Row<Self>, colors: [u8; STRIP]) {
        let left = self.left();
        let pixels = &mut self.pixels[row.counted_from_top()];
        for (offset, color) in colors.into_iter().enumerate() {
            pixels[left + offset] = color;
        }
    }

    #[inline(always)]
    fn pixel(&mut self, row: usize, offset: isize) -> Option<&mut u8> {
        let left = self.left();
        self.pixels[Self::ROWS - 1 - row].get_mut(left.wrapping_add_signed(offset))
    }
}

/// Any strip, on a screen turned so that a row's pixels are `ACROSS` bytes apart.
pub struct Sheared<'a, const ACROSS: isize> {
    pub pixels: &'a mut Framebuffer,
    pub layout: &'a Layout,
    /// Pixels from the first line's strip to this one.
    pub offset: usize,
}

impl<const ACROSS: isize> Sheared<'_, ACROSS> {
    const WIDTH: usize = SCREEN_WIDTH + SCREEN_HEIGHT - Self::ROWS;

    /// The pixel this far along a row, which is counted from both ends, if it is on the screen.
    #[inline(always)]
    fn at(&mut self, [row, down]: [usize; 2], along: usize) -> Option<&mut u8> {
        if along >= Self::WIDTH {
            return None;
        }
        let back = Self::WIDTH - 1 - along;
        Some(match ACROSS {
            1 => &mut self.pixels[down][along],
            -1 => &mut self.pixels[row][back],
            ..=0 => &mut self.pixels[back][down],
            _ => &mut self.pixels[along][row],
        })
    }

    #[inline(always)]
    fn start(&self, row: usize) -> usize {
        self.offset.wrapping_add_signed(self.layout.starts[row].into())
    }

    #[inline(always)]
    fn put_from(&mut self, row: [usize; 2], start: usize, colors: [u8; STRIP]) {
        for (offset, color) in colors.into_iter().enumerate() {
            if let Some(pixel) = self.at(row, start.wrapping_add(offset)) {
                *pixel = color;
            }
        }
    }
}

impl<const ACROSS: isize> Strip for Sheared<'_, ACROSS> {
    const ROWS: usize = if ACROSS.abs() == 1 { SCREEN_HEIGHT } else { SCREEN_WIDTH };

    #[inline(always)]
    fn reborrow(&mut self) -> impl Strip {
        Sheared::<ACROSS> { pixels: self.pixels, layout: self.layout, offset: self.offset }
    }

    #[inline(always)]
    fn same_surface(&self) -> u8 {
        self.layout.same_surface
    }

    #[inline(always)]
    fn put(&mut self, row: Row<Self>, colors: [u8; STRIP]) {
        let (start, row) = (self.start(row.0), [row.0, row.counted_from_top()]);
        // In the first arm the compiler knows that all the pixels are on the screen.
        if start <= Self::WIDTH - STRIP {
            self.put_from(row, start, colors);
        } else {
            self.put_from(row, super::narrow::exact(start as i32) as usize, colors);
        }
    }

    #[inline(always)]
    fn pixel(&mut self, row: usize, offset: isize) -> Option<&mut u8> {
        self.at([row, Self::ROWS - 1 - row], self.start(row).wrapping_add_signed(offset))
    }
}
