//! The ways to set one row of a strip after another. Each gets its own copy of the inner loops.

use super::target::{Fit, Target};
use crate::narrow::exact;
use core::ops::Range;

/// The colours of a row. As bytes, the compiler would pack them into words and then take them apart.
pub type Colors<const WIDTH: usize> = [i32; WIDTH];

pub trait Nib: Sized {
    /// Whether it paints so few rows that loops without fog are not worth their room in ROM.
    const IS_RARE: bool = true;

    /// A nib for some of the layout's rows, in a strip so wide, if it can draw them.
    fn new(target: &mut Target, rows: &Range<usize>, width: usize) -> Option<Self>;

    /// Sets a row, and moves on to the next.
    ///
    /// # Safety
    ///
    /// It must be given each of its rows' `first_pixel` in turn, and the width that it was made for. The
    /// target must still be borrowed.
    unsafe fn put<const N: usize>(&mut self, first_pixel: isize, colors: Colors<N>);
}

/// For rows that lie wholly in the viewport, with pixels that are `ACROSS` bytes apart.
pub struct Whole<const ACROSS: usize>(*mut u8);

impl<const ACROSS: usize> Nib for Whole<ACROSS> {
    const IS_RARE: bool = false;

    #[inline(always)]
    fn new(target: &mut Target, rows: &Range<usize>, width: usize) -> Option<Self> {
        // Strips are straight, so the rows between these fit too.
        let fits = [rows.start, rows.end.checked_sub(1)?].map(|row| target.fit(row));
        let suits = target.layout.across() == ACROSS && target.layout.strip == width;
        (suits && fits == [Fit::Whole; 2]).then(|| Self(target.base()))
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(&mut self, first_pixel: isize, colors: Colors<N>) {
        let first = self.0.wrapping_offset(first_pixel);
        for (offset, color) in colors.into_iter().enumerate() {
            // SAFETY: all the pixels lie in the row, which is in the viewport.
            unsafe { first.add(offset * ACROSS).write(color as u8) };
        }
    }
}

/// For any rows. It tests each pixel.
pub struct Cut {
    base: *mut u8,
    across: usize,
    /// Where the first line's strip starts along the row, and how much further this one does.
    start: *const i16,
    offset: i32,
    row_width: u32,
}

impl Nib for Cut {
    #[inline(always)]
    fn new(target: &mut Target, rows: &Range<usize>, _: usize) -> Option<Self> {
        let layout = target.layout;
        Some(Self {
            base: target.base(),
            across: exact(layout.across() as i32) as usize,
            start: layout.starts.get(rows.clone())?.as_ptr(),
            offset: target.offset,
            row_width: layout.width as u32,
        })
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(&mut self, first_pixel: isize, colors: Colors<N>) {
        // SAFETY: each of its rows has a start.
        let start = self.offset + i32::from(unsafe { *self.start });
        self.start = self.start.wrapping_add(1);
        let mut pixel = self.base.wrapping_offset(first_pixel);
        for (along, color) in (start..).zip(colors) {
            if (along as u32) < self.row_width {
                // SAFETY: this pixel lies in the row, which is in the viewport.
                unsafe { pixel.write(color as u8) };
            }
            pixel = pixel.wrapping_add(self.across);
        }
    }
}

/// For rows that lie outside the viewport. As it sets nothing, no colours are looked up for it.
pub struct Dry;

impl Nib for Dry {
    #[inline(always)]
    fn new(_: &mut Target, _: &Range<usize>, _: usize) -> Option<Self> {
        Some(Self)
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(&mut self, _: isize, _: Colors<N>) {}
}
