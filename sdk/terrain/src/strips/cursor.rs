//! Going up a strip a row at a time, with pointers that only ever step.
//!
//! Indexing would add a fifth to the cost of a row. The pointers are sound because a cursor is made
//! for a range of the layout's rows, and never passes its end.

use super::nibs::{Colors, Nib};
use super::rows::{LaidRows, Row, Rows, Span};
use super::target::Target;
use crate::depth::Column;
use crate::narrow::exact_pointer;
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
        rows: &'a mut LaidRows,
        depths: &'a Column,
        range: Range<usize>,
    ) -> Option<Self> {
        let range = range.start..range.end.min(target.layout.height);
        let nib = N::new(target, &range, WIDTH).filter(|_| rows.lie_in(target.layout))?;
        let row = rows.rows.get_mut(range.clone())?.as_mut_ptr();
        let Range { start: depth, end } = depths[range.clone()].as_ptr_range();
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

    /// Paints the span, and notes its depth. `colors` is given each row, its number and its role.
    #[inline(always)]
    pub fn paint<const IN_PAIRS: bool>(
        self,
        depth: u8,
        mut colors: impl FnMut(&mut Row, Number, Role<WIDTH>) -> Colors<WIDTH>,
    ) {
        let stop = self.stop();
        let cursor = self.0;
        loop {
            let has_upper = IN_PAIRS && cursor.depth.wrapping_add(1) < stop;
            let role = if has_upper { Role::Lower } else { Role::Alone };
            // SAFETY: the first row is before the end, and each later one is before `stop`.
            let lower = unsafe {
                cursor.step(
                    depth,
                    #[inline(always)]
                    |row, number| colors(row, number, role),
                )
            };
            if IN_PAIRS && cursor.depth < stop {
                // SAFETY: it is before `stop`.
                unsafe {
                    cursor.step(
                        depth,
                        #[inline(always)]
                        |row, number| colors(row, number, Role::Upper(lower)),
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
        colors: impl FnOnce(&mut Row, Number) -> Colors<WIDTH>,
    ) -> Colors<WIDTH> {
        // SAFETY: before the end there is a row, a depth, and a row of the layout.
        unsafe {
            let colors = colors(
                &mut *self.row,
                Number { address: self.depth.addr(), first: self.first_depth.addr() },
            );
            (*self.depth).set(depth);
            self.nib.put((*self.row).first_pixel(), colors);
            self.row = exact_pointer(self.row.add(1));
            self.depth = exact_pointer(self.depth.add(1).cast_mut());
            colors
        }
    }
}

/// A row's part in a pair of rows that share their colours.
pub enum Role<const WIDTH: usize> {
    Alone,
    Lower,
    /// With the colours of the lower one.
    Upper(Colors<WIDTH>),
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
