//! Counters that the CPU adds each instruction to, for a profiler.

use alloc::{boxed::Box, vec};
use axel8_sdk::spec::memory::ROM;

/// What one instruction has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How often it ran.
    pub runs: u64,
    /// Its cycles, by the width that its price followed, from 1 to 4: that of the wider operand or
    /// of the result, or the bytes moved. It is 1 where the price is fixed.
    pub by_width: [u64; 4],
}

/// A [`Tally`] as it is counted, with one number for each width. The lower half of a number counts
/// runs, and the upper half the cycles that they cost beyond that width. Most instructions cost
/// exactly their width, so counting one of them only adds 1.
pub(crate) type Row = [u64; 4];

/// Spare rows at each end, so that the CPU can run from any row to any instruction unchecked.
const MARGIN: usize = ROM.size() / 4;

/// Numbered tallies. The [`Probe`](crate::Probe) says which one each instruction goes to. Only
/// those in use take memory.
#[derive(Debug)]
pub struct Tallies(Box<[Row; MARGIN + Self::CAPACITY + MARGIN]>);

impl Default for Tallies {
    fn default() -> Self {
        let rows = vec![Row::default(); MARGIN + Self::CAPACITY + MARGIN];
        Self(rows.try_into().expect("the length is right"))
    }
}

impl Tallies {
    /// How many there are: two for each word of ROM.
    pub const CAPACITY: usize = ROM.size() / 2;
    /// A tally must be taken within this many frames, or it may overflow.
    pub const MAX_FRAMES: u64 = 4000;

    /// Gives a tally, unless it is empty, and clears it.
    pub fn take(&mut self, number: usize) -> Option<Tally> {
        let row = Some(&mut self.0[Self::index(number)]).filter(|row| **row != [0; 4])?;
        let mut tally = Tally::default();
        for ((width, sum), cycles) in (1..).zip(core::mem::take(row)).zip(&mut tally.by_width) {
            let runs = u64::from(sum as u32);
            let beyond_width = sum >> 32;
            tally.runs += runs;
            *cycles = runs * width + beyond_width;
        }
        Some(tally)
    }

    #[inline(always)]
    pub(crate) fn rows(&mut self) -> &mut [Row] {
        &mut self.0[..]
    }

    /// Where a tally is among the rows, with the [`MARGIN`] on both sides of it.
    #[inline(always)]
    pub(crate) fn index(number: usize) -> usize {
        MARGIN + number % Self::CAPACITY
    }
}

/// Counts one run of an instruction.
#[inline(always)]
pub(crate) fn count(row: &mut Row, width: u32, cycles: u32) {
    row[width as usize - 1] += u64::from(cycles - width) << 32 | 1;
}

impl Tally {
    /// Its cycles at all widths.
    pub fn cycles(&self) -> u64 {
        self.by_width.iter().sum()
    }
}

impl core::ops::AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        self.runs += other.runs;
        self.by_width.iter_mut().zip(other.by_width).for_each(|(sum, cycles)| *sum += cycles);
    }
}
