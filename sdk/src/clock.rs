//! Machine time: frames, and the cycles of the picture being drawn.

use crate::hardware::{read, write};
use crate::spec::{CYCLES_PER_FRAME, registers};

/// How often the cartridge means to finish a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Rate {
    /// 60 pictures a second, with one frame's cycles for each.
    Sixty = 1,
    /// 30 pictures a second, with two frames' cycles for each.
    Thirty = 2,
}

/// Sets the rate, from the next picture on.
///
/// Cost: 6 cycles.
#[inline]
pub fn set_rate(rate: Rate) {
    write(registers::RATE, rate as u8);
}

/// Frames that have ended since reset. They go on while a picture is late.
///
/// Cost: 12 cycles.
#[inline]
pub fn frame() -> u32 {
    read(registers::FRAME)
}

/// The cycles that this picture may cost and still be on time.
///
/// Cost: 23 cycles.
#[inline]
pub fn budget() -> u32 {
    u32::from(read::<u8>(registers::CURRENT_RATE).max(1)) * CYCLES_PER_FRAME
}

/// Cycles spent on this picture so far.
///
/// Cost: 12 cycles.
#[inline]
pub fn cycles_used() -> u32 {
    read(registers::CYCLES)
}

/// Cycles left before this picture is late.
///
/// Cost: 32 cycles.
#[inline]
pub fn cycles_left() -> u32 {
    budget().saturating_sub(cycles_used())
}

/// What the previous picture cost.
///
/// Cost: 12 cycles.
#[inline]
pub fn last_picture_cycles() -> u32 {
    read(registers::LAST_CYCLES)
}

/// By how many frames the previous picture was late: 0 if it was on time.
///
/// Cost: 12 cycles.
#[inline]
pub fn frames_late() -> u32 {
    read(registers::LATE)
}
