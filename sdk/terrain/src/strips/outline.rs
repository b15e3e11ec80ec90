//! Drawing the outlines that cross a strip, where its two lines show different surfaces.
//!
//! An outline enters at the line whose depth jumps below such a run of rows, and leaves at the one
//! whose depth jumps above it. Between them it is taken to be straight.

use super::strip::Strip;
use super::tables::BY_DEPTH;
use super::{Column, STRIP};
use core::ops::Range;

/// The width of a strip, in 1/256 pixel.
const FULL: i32 = STRIP as i32 * 256;

/// Gives the left surface its share of each of the rows `crossed`, which the right one has filled.
#[inline(never)]
pub fn draw(
    mut strip: impl Strip,
    crossed: &[u8],
    rows: &Range<usize>,
    [left, right]: [&Column; 2],
    splits: &mut Column,
) {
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
                || (left[outside].abs_diff(right[outside]) > strip.same_surface()
                    && continues(outside))
            {
                return FULL / 2;
            }
            let jump = |depths: &Column| depths[inside].abs_diff(depths[outside]);
            if jump(right) > jump(left) { FULL } else { 0 }
        };
        let end = start + length;
        let (mut from, mut to) = (edge(start, start.wrapping_sub(1)), edge(end - 1, end));
        if from == to {
            // The tip of something reaches into the strip from one side.
            from = (from + FULL / 2) / 2;
            to = from;
        }
        let step = ((to - from) * i32::from(BY_DEPTH[length * 64].reciprocal)) >> 15;
        let mut share = from + step / 2;
        for (row, split) in (start..end).zip(&mut splits[start..end]) {
            *split = ((share - 1) >> 8).clamp(0, STRIP as i32 - 1) as u8;
            strip.spread(row, (*split).into());
            share += step;
        }
    }
}
