//! Drawing the outlines that cross a strip, where its two lines show different surfaces.
//!
//! An outline enters at the line whose depth jumps below such a run of rows, and leaves at the one
//! whose depth jumps above it. Between them it is taken to be straight.

use super::target::Target;
use crate::depth::{Column, RECIPROCALS};
use crate::shared::Shared;
use crate::units::{RECIPROCAL, ROW};
use core::ops::Range;

/// The fractional bits of a place across a strip, in pixels.
const ACROSS: u32 = 8;

/// Gives the left surface its share of each of the rows `crossed`, which the right one has filled.
/// The right line is kept at `slot` of the depth map.
#[inline(never)]
pub fn draw(
    target: &mut Target,
    crossed: &[u8],
    rows: &Range<usize>,
    [left, right]: [&Column; 2],
    slot: usize,
) {
    let target = &mut target.reborrow();
    let layout = target.layout;
    let map = &Shared::get().depth_map;
    let width = layout.strip as i32;
    let full = width << ACROSS;
    let mut rest = crossed;
    while let Some(&first) = rest.first() {
        let start = usize::from(first);
        let is_left_nearer = left[start] < right[start];
        let continues = |row: usize| (left[row] < right[row]) == is_left_nearer;
        let follows = |&(row, &next): &(usize, &u8)| row == next.into() && continues(row);
        let length = (start..).zip(rest).take_while(follows).count();
        rest = &rest[length..];

        let edge = |inside: usize, outside: usize| {
            if !rows.contains(&outside)
                || (layout.is_outline(left[outside].get(), right[outside].get())
                    && continues(outside))
            {
                return full / 2;
            }
            let jump = |depths: &Column| depths[inside].get().abs_diff(depths[outside].get());
            if jump(right) > jump(left) { full } else { 0 }
        };
        let end = start + length;
        let mut from = edge(start, start.wrapping_sub(1));
        let mut to = edge(end - 1, end);
        if from == to {
            // The tip of something reaches into the strip from one side.
            from = (from + full / 2) / 2;
            to = from;
        }
        let step = ((to - from) * i32::from(RECIPROCALS[length << ROW])) >> (RECIPROCAL - ROW);
        let mut share = from + step / 2;
        for row in start..end {
            let count = ((share - 1) >> ACROSS).min(width - 1).max(0);
            map.set_split(slot + row, count as u8);
            if count > 0 {
                target.spread(row, count);
            }
            share += step;
        }
    }
}
