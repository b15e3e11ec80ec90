//! Arithmetic that stays narrow, for any cartridge's inner loops.
//!
//! The compiler takes every 32-bit operation to cost the same. Where only a result's low bits are
//! used it fills the rest as it likes, and it turns one narrow multiplication into several wide
//! shifts. On this CPU that can double the price of all that follows.

/// The same value, which the compiler must now work out in full, and at this point.
///
/// It knows nothing of the result, so it cannot rearrange the arithmetic on either side.
///
/// Cost: nothing.
#[inline(always)]
pub fn exact(#[allow(unused_mut, reason = "on the host")] mut value: i32) -> i32 {
    #[cfg(target_os = "none")]
    // SAFETY: the block holds only a comment.
    unsafe {
        core::arch::asm!("/* {0} */", inout(reg) value, options(nomem, nostack));
    }
    value
}

/// The same pointer. Left to itself, the compiler would work pointers out from a counter, or from others.
#[inline(always)]
pub(crate) fn exact_pointer<T>(pointer: *mut T) -> *mut T {
    match cfg!(target_os = "none") {
        true => core::ptr::with_exposed_provenance_mut(
            exact(pointer.expose_provenance() as i32) as usize
        ),
        false => pointer,
    }
}

/// `a * b >> shift`, worked out in just that way. The product wraps.
///
/// Cost: 3 cycles for two values of one byte, and 10 for two of two.
#[inline(always)]
pub fn scale(a: i32, b: i32, shift: u32) -> i32 {
    exact(a.wrapping_mul(b) >> shift)
}
