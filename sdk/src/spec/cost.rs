//! What instructions cost, in cycles.
//!
//! The CPU works through a value one byte at a time, and skips the bytes that carry no
//! information, so most prices depend on the [`width`] of the operands or of the result.

/// Cycles that a branch costs on top of [`arithmetic`] when it is taken.
pub const TAKEN_BRANCH: u32 = 1;
/// Cycles that a load costs on top of [`memory`] when it reads ROM.
pub const ROM_ACCESS: u32 = 1;
/// Cycles of `jal` and `jalr`.
pub const JUMP: u32 = 3;
/// Cycles of `fence`.
pub const FENCE: u32 = 1;

/// The bytes of a value that carry information, read as signed: 1 from -256 to 255, 2 from -2^16
/// to 2^16 - 1, 3 from -2^24 to 2^24 - 1, and otherwise 4.
///
/// Logic, shifts and rotates cost the width of their result, and bit counts that of their operand.
#[inline(always)]
pub const fn width(value: u32) -> u32 {
    width_of_bits(significant_bits(value))
}

/// Cycles of adding, subtracting or comparing: the width of the wider operand.
#[inline(always)]
pub const fn arithmetic(a: u32, b: u32) -> u32 {
    width_of_bits(significant_bits(a) | significant_bits(b))
}

/// Cycles of a multiplication.
#[inline(always)]
pub const fn multiply(a: u32, b: u32) -> u32 {
    2 * width(a) * width(b)
}

/// Cycles of a division or remainder.
#[inline(always)]
pub const fn divide(a: u32, b: u32) -> u32 {
    16 * width(a) * width(b)
}

/// Cycles of a load or store that moves this many bytes, at any alignment.
#[inline(always)]
pub const fn memory(bytes: u32) -> u32 {
    1 + bytes
}

/// Marks each bit that differs from the one below it. Those above the last mark repeat the sign.
#[inline(always)]
const fn significant_bits(value: u32) -> u32 {
    value ^ value << 1
}

#[inline(always)]
const fn width_of_bits(bits: u32) -> u32 {
    // A table, because the emulator asks this for nearly every instruction.
    const BY_LEADING_ZEROS: &[u8; 33] = &[
        4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1,
    ];
    BY_LEADING_ZEROS[bits.leading_zeros() as usize] as u32
}
