//! What the cartridge keeps in save memory. Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 0 | the layout's version: 1, or 0 if nothing was ever saved |
//! | 1 | 1 if pitch is inverted |
//! | 64 x course, from 1 | a `u16` count of gates, or 0, and the best run's `u16` frames at each |

use crate::race::{COURSES, MOST_GATES, Splits, Time};
use axel8_sdk::save;

const VERSION: u8 = 1;
const VERSION_AT: usize = 0;
const INVERTED_AT: usize = 1;
const RECORD_BYTES: usize = 2 * (1 + MOST_GATES);

fn read<const BYTES: usize>(offset: usize) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    save::read(offset, &mut bytes);
    bytes
}

fn write(offset: usize, bytes: &[u8]) {
    save::write(VERSION_AT, &[VERSION]);
    save::write(offset, bytes);
}

/// Whether Up dives.
pub fn inverted() -> bool {
    read(INVERTED_AT) == [1]
}

pub fn toggle_inverted() {
    write(INVERTED_AT, &[u8::from(!inverted())]);
}

/// The best run over a course.
#[derive(Clone, Copy)]
pub struct Record {
    course: usize,
}

impl Record {
    /// A course's record, if it was ever finished.
    pub fn of(course: usize) -> Option<Self> {
        let record = Self { course };
        (usize::from(record.number(0)) == COURSES[course].gates()).then_some(record)
    }

    /// Makes a run the record.
    pub fn store(course: usize, splits: &Splits) {
        let gates = COURSES[course].gates() as u16;
        for (index, number) in [gates].into_iter().chain(splits.map(|time| time.0)).enumerate() {
            write(Self { course }.offset(index), &number.to_le_bytes());
        }
    }

    /// Its time at a gate, counted from 0.
    pub fn split(self, gate: usize) -> Time {
        Time(self.number(1 + gate))
    }

    /// Its time at the finish.
    pub fn time(self) -> Time {
        self.split(COURSES[self.course].gates() - 1)
    }

    fn number(self, index: usize) -> u16 {
        u16::from_le_bytes(read(self.offset(index)))
    }

    fn offset(self, index: usize) -> usize {
        (1 + self.course) * RECORD_BYTES + 2 * index
    }
}
