//! Random numbers.

use super::{Angle, Fixed};
use core::ops::Range;

/// A generator of random numbers: Marsaglia's xorshift, which needs no multiplication.
///
/// The machine is deterministic, so a seed always gives the same numbers. For a different game each
/// time, take the seed from the frame in which the player pressed Start.
///
/// ```
/// use axel8_sdk::{clock, math::Random};
///
/// let mut random = Random::new(clock::frame());
/// let die = random.range(1..7);
/// assert!((1..=6).contains(&die));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(u32);

impl Random {
    /// A generator. Any seed will do, and seeds that are close give unrelated numbers.
    ///
    /// Cost: 130 cycles.
    pub const fn new(seed: u32) -> Self {
        // MurmurHash3's finaliser spreads the seed over all the bits.
        let mut state = seed.wrapping_add(0x9E37_79B9);
        state = (state ^ state >> 16).wrapping_mul(0x85EB_CA6B);
        state = (state ^ state >> 13).wrapping_mul(0xC2B2_AE35);
        state ^= state >> 16;
        // A state of zero would never change.
        Self(if state == 0 { 1 } else { state })
    }

    /// 32 random bits.
    ///
    /// Cost: 39 cycles.
    #[inline]
    pub const fn next_u32(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A number from the range's start to just below its end. An empty range gives its start.
    ///
    /// Cost: 58 cycles.
    #[inline]
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let count = range.end.max(range.start).wrapping_sub(range.start) as u32;
        range.start.wrapping_add_unsigned(self.below(count))
    }

    /// True once in `times` calls, on average.
    ///
    /// Cost: 50 cycles.
    #[inline]
    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    /// A number from 0 to just under 1.
    ///
    /// Cost: 41 cycles.
    #[inline]
    pub fn fixed(&mut self) -> Fixed {
        Fixed::from_bits(self.angle().0.into())
    }

    /// Any direction.
    ///
    /// Cost: 39 cycles.
    #[inline]
    pub fn angle(&mut self) -> Angle {
        Angle((self.next_u32() >> 16) as u16)
    }

    /// One of `items`, unless there are none.
    ///
    /// Cost: 64 cycles.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    ///
    /// Cost: 2,500 cycles for 52 bytes.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    #[inline]
    fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(count)) >> 32) as u32
    }
}
