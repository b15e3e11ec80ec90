//! Going up a strip a row at a time, with pointers that only ever step.
//!
//! Indexing would add a fifth to the cost of a row. All that makes the pointers sound is in this file:
//! a cursor is made for a range of the layout's rows, and never passes its end.

use super::rows::{Row, Rows, Span};
use super::target::Target;
use crate::depth::Column;
use crate::narrow::exact;
use axel8_sdk::SCREEN_WIDTH;
use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Range;

/// A place in a strip's rows, in its line's depths, and on the screen.
pub struct Cursor<'a, N, const WIDTH: usize> {
    row: *mut Row,
    depth: *const Cell<u8>,
    /// The depths of the line's first row, and of the row after the strip.
    first_depth: *const Cell<u8>,
    end: *const Cell<u8>,
    nib: N,
    borrows: PhantomData<&'a mut Rows>,
}

/// A cursor at the first row of a span, which is before the strip's end.
pub struct AtSpan<'c, 'a, N, const WIDTH: usize>(&'c mut Cursor<'a, N, WIDTH>);

impl<'a, N: Nib, const WIDTH: usize> Cursor<'a, N, WIDTH> {
    /// A cursor at the first of `range`, unless the nib does not suit the strip.
    #[inline(always)]
    pub fn new(
        target: &'a mut Target,
        rows: &'a mut Rows,
        depths: &'a Column,
        range: Range<usize>,
    ) -> Option<Self> {
        let range = range.start..range.end.min(target.layout.height);
        let row = rows.get_mut(range.clone())?.as_mut_ptr();
        let Range { start: depth, end } = depths[range.clone()].as_ptr_range();
        let nib = N::new(target, range.start, WIDTH)?;
        Some(Self { row, depth, first_depth: depths.as_ptr(), end, nib, borrows: PhantomData })
    }

    /// The number of the row that it is at.
    #[inline(always)]
    pub fn number(&self) -> usize {
        self.depth.addr() - self.first_depth.addr()
    }

    /// The span that starts here, unless the strip is done.
    #[inline(always)]
    pub fn span(&mut self) -> Option<AtSpan<'_, 'a, N, WIDTH>> {
        (self.depth < self.end).then_some(AtSpan(self))
    }
}

impl<N: Nib, const WIDTH: usize> AtSpan<'_, '_, N, WIDTH> {
    #[inline(always)]
    pub fn get(&self) -> &Span {
        // SAFETY: the row is before the end.
        unsafe { &(*self.0.row).span }
    }

    /// Up to `count` of the span's rows.
    #[inline(always)]
    pub fn rows(&mut self, count: usize) -> &mut [Row] {
        let count = count.min(self.stop().addr().saturating_sub(self.0.depth.addr()));
        // SAFETY: they are all before the end.
        unsafe { core::slice::from_raw_parts_mut(self.0.row, count) }
    }

    /// The depth of the row after the span.
    #[inline(always)]
    fn stop(&self) -> *const Cell<u8> {
        self.0.first_depth.wrapping_add(self.get().end.into()).min(self.0.end)
    }

    /// Paints the span, and notes its depth. `colors` is given each row and its number. If `IN_PAIRS`,
    /// for every second row it is also given the colours of the one before.
    #[inline(always)]
    pub fn paint<const IN_PAIRS: bool>(
        self,
        depth: u8,
        mut colors: impl FnMut(&mut Row, Number, Option<[u8; WIDTH]>) -> [u8; WIDTH],
    ) {
        let stop = self.stop();
        let cursor = self.0;
        loop {
            // SAFETY: the first row is before the end, and each later one is before `stop`.
            let lower = unsafe {
                cursor.step(
                    depth,
                    #[inline(always)]
                    |row, number| colors(row, number, None),
                )
            };
            if IN_PAIRS && cursor.depth < stop {
                // SAFETY: it is before `stop`.
                unsafe {
                    cursor.step(
                        depth,
                        #[inline(always)]
                        |row, number| colors(row, number, Some(lower)),
                    )
                };
            }
            if cursor.depth >= stop {
                return;
            }
        }
    }
}

impl<N: Nib, const WIDTH: usize> Cursor<'_, N, WIDTH> {
    /// Paints a row, and moves on.
    ///
    /// # Safety
    ///
    /// It must be before the end.
    #[inline(always)]
    unsafe fn step(
        &mut self,
        depth: u8,
        colors: impl FnOnce(&mut Row, Number) -> [u8; WIDTH],
    ) -> [u8; WIDTH] {
        // SAFETY: before the end there is a row, a depth, and a row of the layout.
        unsafe {
            let colors = colors(
                &mut *self.row,
                Number { address: self.depth.addr(), first: self.first_depth.addr() },
            );
            (*self.depth).set(depth);
            self.nib.put(colors);
            self.row = stepped(self.row.add(1));
            self.depth = stepped(self.depth.add(1).cast_mut());
            colors
        }
    }
}

/// The same pointer. Left to itself, the compiler would keep a counter, and work pointers out from it.
#[inline(always)]
fn stepped<T>(pointer: *mut T) -> *mut T {
    match cfg!(target_os = "none") {
        true => core::ptr::with_exposed_provenance_mut(
            exact(pointer.expose_provenance() as i32) as usize
        ),
        false => pointer,
    }
}

/// A row's number, which is seldom needed, and so is not worked out until it is.
#[derive(Clone, Copy)]
pub struct Number {
    address: usize,
    first: usize,
}

impl Number {
    #[inline(always)]
    pub fn get(self) -> usize {
        self.address - self.first
    }

    /// 0 and 1 by turns, for `1 << shift` rows each. All of a line's rows keep in step.
    #[inline(always)]
    pub fn alternation(self, shift: u32) -> usize {
        self.address >> shift & 1
    }
}

/// A way to set one row of a strip after another. Each gets its own copy of the inner loops.
pub trait Nib: Sized {
    /// A nib at a row, for a strip so wide, if it can draw that strip.
    fn new(target: &mut Target, row: usize, width: usize) -> Option<Self>;

    /// Sets the row, and moves on to the next.
    ///
    /// # Safety
    ///
    /// It must be at one of the layout's rows, with the width that it was made for, and the target must
    /// still be borrowed.
    unsafe fn put<const N: usize>(&mut self, colors: [u8; N]);
}

/// For a strip that runs straight up the screen, and lies wholly in the viewport.
pub struct Upright(*mut u8);

impl Upright {
    #[inline(always)]
    pub fn suits(target: &Target, width: usize) -> bool {
        let start = target.start(0);
        target.layout.is_upright() && start >= 0 && start as usize + width <= target.layout.width
    }
}

impl Nib for Upright {
    #[inline(always)]
    fn new(target: &mut Target, row: usize, width: usize) -> Option<Self> {
        let start = target.start(0) as usize;
        Self::suits(target, width).then(|| Self(target.row_pointer(row).wrapping_add(start)))
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(&mut self, colors: [u8; N]) {
        for (offset, color) in colors.into_iter().enumerate() {
            // SAFETY: the strip fits the row, which is in the viewport.
            unsafe { self.0.add(offset).write(color) };
        }
        self.0 = self.0.wrapping_sub(SCREEN_WIDTH);
    }
}

/// For any strip, in a layout where a row's pixels are `ACROSS` bytes apart.
pub struct Sheared<const ACROSS: usize> {
    /// The row's first pixel, and what each row adds to its address.
    row: *mut u8,
    row_step: isize,
    /// Where the first line's strip starts along the row, and how much further this one does.
    start: *const i16,
    offset: i32,
    /// The starts from 0 up to this leave the whole strip in the viewport.
    room: u32,
    row_width: i32,
}

impl<const ACROSS: usize> Nib for Sheared<ACROSS> {
    #[inline(always)]
    fn new(target: &mut Target, row: usize, width: usize) -> Option<Self> {
        let layout = target.layout;
        (target.across() == ACROSS).then(|| Self {
            row: target.row_pointer(row),
            row_step: target.row_step as isize,
            start: layout.starts.as_ptr().wrapping_add(row),
            offset: target.offset,
            room: (layout.width + 1).saturating_sub(width) as u32,
            row_width: layout.width as i32,
        })
    }

    #[inline(always)]
    unsafe fn put<const N: usize>(&mut self, colors: [u8; N]) {
        // SAFETY: each of the layout's rows has a start.
        let start = self.offset + i32::from(unsafe { *self.start });
        let along = if ACROSS == 1 { start } else { start * exact(ACROSS as i32) };
        let first = self.row.wrapping_offset(along as isize);
        self.row = self.row.wrapping_offset(self.row_step);
        self.start = self.start.wrapping_add(1);
        if (start as u32) < self.room {
            for (offset, color) in colors.into_iter().enumerate() {
                // SAFETY: all the pixels lie in the row, which is in the viewport.
                unsafe { first.add(offset * ACROSS).write(color) };
            }
            return;
        }
        core::hint::cold_path();
        let mut offset = (-start).max(0);
        let end = (self.row_width - start).min(N as i32);
        if offset >= end {
            return;
        }
        // A copy of its own keeps the colours in registers for the usual path.
        let mut copy = [0; N];
        for (copy, color) in copy.iter_mut().zip(colors) {
            *copy = exact(color.into()) as u8;
        }
        while offset < end {
            // SAFETY: this pixel lies in the row.
            unsafe { first.wrapping_add(offset as usize * ACROSS).write(copy[offset as usize]) };
            offset = exact(offset + 1);
        }
    }
}
