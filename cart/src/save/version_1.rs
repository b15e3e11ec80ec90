//! Save memory as release 0.1 wrote it. Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 0 | the layout's version: 1 |
//! | 1 | 1 if pitch is inverted |
//! | 64 x course, from 1 to 5 | a `u16` count of gates, or 0, and the best run's `u16` frames at each |

use crate::rules::{COURSES, Passage, Run, Time};

pub const VERSION: u8 = 1;
const INVERTED_AT: usize = 1;
const RECORD_BYTES: usize = 64;
const RECORDS: usize = 5;

/// All that it used.
pub type Memory = [u8; (1 + RECORDS) * RECORD_BYTES];

pub fn is_inverted(memory: &Memory) -> bool {
    memory[INVERTED_AT] == 1
}

/// Each course that has a record, and its run. Only times were kept, so its ghost flies through the
/// middle of every gate.
pub fn runs(memory: &Memory) -> impl Iterator<Item = (usize, Run)> {
    let records = memory.chunks(RECORD_BYTES).skip(1).enumerate();
    records.filter_map(|(course, record)| {
        let mut numbers = record.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes));
        let gates = COURSES[course].gates();
        let is_there = usize::from(numbers.next()?) == gates;
        let passages = numbers.take(gates).map(|frames| Passage::at(Time(frames)));
        is_there.then(|| (course, passages.collect()))
    })
}
