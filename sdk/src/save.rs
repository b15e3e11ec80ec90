//! Save memory: 1 KB that is kept between plays, if `cart.ron` gives a save id. It starts as zeros.
//!
//! See it as 256 numbered slots, or as bytes: slot `n` is the four bytes from `4 * n`, low first.
//!
//! ```
//! use axel8_sdk::save;
//!
//! const HIGH_SCORE: u8 = 0;
//! let score = 120;
//! save::set(HIGH_SCORE, save::get(HIGH_SCORE).max(score));
//! assert_eq!(save::get(HIGH_SCORE), 120);
//! ```

use crate::spec::memory::SAVE;

/// The size of save memory.
pub const BYTES: usize = SAVE.size();
/// The bytes that a record takes on top of its own.
pub const CHECKSUM_BYTES: usize = size_of::<u32>();

#[repr(align(4))]
struct Memory([u8; BYTES]);

#[cfg(target_os = "none")]
#[inline(always)]
fn with_memory<R>(action: impl FnOnce(&mut [u8; BYTES]) -> R) -> R {
    // SAFETY: no Rust object lies there, and no action in this file calls this function again.
    let result = action(unsafe { &mut (*(SAVE.start as usize as *mut Memory)).0 });
    // The host reads this memory, so the compiler must not put off a store or drop it.
    crate::hardware::barrier();
    result
}

#[cfg(not(target_os = "none"))]
fn with_memory<R>(action: impl FnOnce(&mut [u8; BYTES]) -> R) -> R {
    use core::cell::RefCell;
    crate::global::global!(
        static MEMORY: RefCell<Memory> = RefCell::new(Memory([0; BYTES]));
    );
    MEMORY.with(|memory| action(&mut memory.borrow_mut().0))
}

/// The number in a slot.
///
/// Cost: 21 cycles.
#[inline]
pub fn get(slot: u8) -> i32 {
    with_memory(|memory| i32::from_le_bytes(memory.as_chunks().0[usize::from(slot)]))
}

/// Puts a number in a slot.
///
/// Cost: 21 cycles.
#[inline]
pub fn set(slot: u8, value: i32) {
    with_memory(|memory| memory.as_chunks_mut().0[usize::from(slot)] = value.to_le_bytes());
}

/// Fills `bytes` from `offset` on. Panics if they reach past the end of save memory.
///
/// Cost: 240 cycles for 64 bytes.
#[track_caller]
pub fn read(offset: usize, bytes: &mut [u8]) {
    let range = range(offset, bytes.len());
    with_memory(|memory| bytes.copy_from_slice(&memory[range]));
}

/// Writes `bytes` from `offset` on. Panics if they reach past the end of save memory.
///
/// Cost: 250 cycles for 64 bytes.
#[track_caller]
pub fn write(offset: usize, bytes: &[u8]) {
    let range = range(offset, bytes.len());
    with_memory(|memory| memory[range].copy_from_slice(bytes));
}

/// Reads what [`write_record`] wrote. Gives nothing if no record of this size is there, or if it
/// is damaged. Panics as [`read`] does.
///
/// Cost: 3,300 cycles for 64 bytes.
#[track_caller]
pub fn read_record<const SIZE: usize>(offset: usize) -> Option<[u8; SIZE]> {
    let mut record = [0; SIZE];
    let mut sum = [0; CHECKSUM_BYTES];
    read(offset, &mut record);
    read(offset + SIZE, &mut sum);
    (sum == checksum(&record)).then_some(record)
}

/// Writes `record`, followed by a checksum: its 32-bit FNV-1a hash, low byte first. Panics as
/// [`write()`] does.
///
/// Cost: 3,100 cycles for 64 bytes.
#[track_caller]
pub fn write_record(offset: usize, record: &[u8]) {
    write(offset, record);
    write(offset + record.len(), &checksum(record));
}

#[track_caller]
fn range(offset: usize, length: usize) -> core::ops::Range<usize> {
    let end = offset.saturating_add(length);
    assert!(end <= BYTES, "{length} bytes at {offset} reach past the end of save memory");
    offset..end
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let add = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811C_9DC5, add).to_le_bytes()
}
