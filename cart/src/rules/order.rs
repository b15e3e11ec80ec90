//! Who is ahead of whom.

use super::RACERS;
use arrayvec::ArrayVec;
use core::ops::Deref;

/// The numbers of the racers, from the leader back.
#[derive(Clone, Debug)]
pub struct Order(ArrayVec<usize, RACERS>);

impl Order {
    /// So many racers, with the least key first. No two keys may be equal.
    pub(super) fn by<K: Ord>(racers: usize, key: impl Fn(usize) -> K) -> Self {
        // Counting is plenty for four, and a sort would take 15 KB of ROM.
        let keys: ArrayVec<K, RACERS> = (0..racers).map(key).collect();
        let mut order: ArrayVec<_, _> = (0..racers).collect();
        for (number, own) in keys.iter().enumerate() {
            order[keys.iter().filter(|&other| other < own).count()] = number;
        }
        Self(order)
    }

    /// A racer's place, counted from 0.
    pub fn place_of(&self, number: usize) -> usize {
        self.iter().take_while(|&&other| other != number).count()
    }
}

impl Deref for Order {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0
    }
}
