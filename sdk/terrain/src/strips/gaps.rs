//! The rows of a line that nothing has covered yet.

use core::ops::Range;

/// More are seldom needed: it takes an arch seen through an arch seen through an arch.
const MAX_GAPS: usize = 4;

/// Ranges of open rows, lowest first. Those not in use are empty, and come last.
pub struct Gaps([Range<u8>; MAX_GAPS]);

impl Gaps {
    pub fn new(rows: Range<u8>) -> Self {
        Self([rows, 0..0, 0..0, 0..0])
    }

    /// The lowest gap, which is empty if all are closed.
    #[inline(always)]
    pub fn lowest(&self) -> Range<u8> {
        self.0[0].clone()
    }

    #[inline(always)]
    pub fn open(&self) -> impl Iterator<Item = Range<u8>> {
        self.0.iter().take_while(|gap| !gap.is_empty()).cloned()
    }

    /// Whether any of `rows` is open.
    #[inline(always)]
    pub fn touches(&self, rows: Range<i32>) -> bool {
        let overlaps = |gap: Range<u8>| rows.start < gap.end.into() && rows.end > gap.start.into();
        !rows.is_empty() && self.open().any(overlaps)
    }

    /// Whether any row from this one up is open.
    #[inline(always)]
    pub fn reach_above(&self, row: i32) -> bool {
        self.open().any(|gap| row < gap.end.into())
    }

    /// Closes the lowest gap up to a row inside it.
    #[inline(always)]
    pub fn raise_floor(&mut self, row: u8) {
        self.0[0].start = row;
    }

    /// Closes `rows`, and gives each part of them that was open to `draw`.
    #[inline(always)]
    pub fn cover(&mut self, rows: Range<u8>, mut draw: impl FnMut(Range<u8>)) {
        let mut index = 0;
        while let Some(gap) = self.0.get(index).filter(|gap| !gap.is_empty()).cloned() {
            let mut covered = gap.start.max(rows.start)..gap.end.min(rows.end);
            if covered.is_empty() {
                index += 1;
                continue;
            }
            match (gap.start < covered.start, covered.end < gap.end) {
                (false, false) => self.remove(index),
                (true, false) => self.0[index].end = covered.start,
                (true, true) if self.0[MAX_GAPS - 1].is_empty() => {
                    self.duplicate(index);
                    self.0[index].end = covered.start;
                    self.0[index + 1].start = covered.end;
                }
                // With no room for one more gap, the cover reaches down to close the lower part.
                (_, true) => {
                    covered.start = gap.start;
                    self.0[index].start = covered.end;
                }
            }
            draw(covered);
        }
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) {
        (index..MAX_GAPS - 1).for_each(|to| self.0[to] = self.0[to + 1].clone());
        self.0[MAX_GAPS - 1] = 0..0;
    }

    #[inline(always)]
    fn duplicate(&mut self, index: usize) {
        (index..MAX_GAPS - 1).rev().for_each(|from| self.0[from + 1] = self.0[from].clone());
    }
}
