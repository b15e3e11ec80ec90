//! What one line has seen so far, and drawing further surfaces into what is still open.

use super::gaps::Gaps;
use super::ground::Ground;
use super::lens::{Lens, Vertex};
use super::spans::{Look, Writer};
use crate::units::ROW;
use core::ops::Range;

pub struct Sight<'a, G> {
    pub lens: Lens,
    pub gaps: Gaps,
    pub writer: Writer<'a, G>,
}

impl<G: Ground> Sight<'_, G> {
    #[inline(always)]
    pub fn lowest_gap(&self) -> Range<i32> {
        let gap = self.gaps.lowest();
        gap.start.into()..gap.end.into()
    }

    /// Draws the surface between two vertices into the gaps.
    #[inline(never)]
    pub fn cover(&mut self, ends: [&Vertex; 2], look: Look) {
        let [start, end] = ends.map(|vertex| (vertex.row >> ROW).clamp(0, u8::MAX.into()) as u8);
        self.gaps.cover(start..end, |rows| {
            self.writer.span(&self.lens, ends, rows.start.into()..rows.end.into(), &look);
        });
    }
}
