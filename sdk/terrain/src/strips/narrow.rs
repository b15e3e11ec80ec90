//! Arithmetic that stays narrow.
//!
//! The compiler takes every 32-bit operation to cost the same. Where only a result's low bits are
//! used it fills the rest as it likes, which on this CPU can double the price of all that follows.

use crate::world::CELLS;

/// The value, which the compiler must now work out in full, and here: keeping the order of the
/// source leaves enough registers for the inner loops. It costs nothing.
#[inline(always)]
pub fn exact(#[allow(unused_mut, reason = "on the host")] mut value: i32) -> i32 {
    #[cfg(target_os = "none")]
    // SAFETY: the block holds only a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) value, options(nomem, nostack));
    }
    value
}

/// `a * b >> shift`.
#[inline(always)]
pub fn scale(a: i32, b: i32, shift: u32) -> i32 {
    exact((a * b) >> shift)
}

/// A place on the map, or a way across it, in 1/256 cell. Only the low 16 bits count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place<T = i32> {
    pub x: T,
    pub y: T,
}

impl Place<i16> {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    pub fn load(&self) -> Place {
        Place { x: exact(self.x.into()), y: exact(self.y.into()) }
    }

    #[inline(always)]
    pub fn store(&mut self, place: Place) {
        (self.x, self.y) = (place.x as i16, place.y as i16);
    }
}

impl Place {
    #[inline(always)]
    pub fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self { x: exact(change(self.x)), y: exact(change(self.y)) }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { x: exact(self.x + other.x), y: exact(self.y + other.y) }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self { x: exact(self.x - other.x), y: exact(self.y - other.y) }
    }

    /// The shortest way to `other`, over the map's edge if need be.
    #[inline(always)]
    pub fn way_to(self, other: Self) -> Self {
        Self { x: other.x - self.x, y: other.y - self.y }.map(|part| (part as i16).into())
    }

    /// `self * factor >> shift`.
    #[inline(always)]
    pub fn scaled(self, factor: i32, shift: u32) -> Self {
        self.map(|part| (part * factor) >> shift)
    }

    /// The index of its cell in a map.
    #[inline(always)]
    pub fn cell(self) -> usize {
        let cell = exact(self.y & 0xFF00 | exact(self.x >> 8) & 0xFF) as usize;
        // SAFETY: the masks leave 16 bits.
        unsafe { core::hint::assert_unchecked(cell < CELLS) };
        cell
    }
}
