//! Fixed-point maths and random numbers. Floats work too, but each operation costs over a hundred
//! cycles.

mod angle;
mod digits;
mod fixed;
mod random;
mod vector;

pub use angle::Angle;
pub(crate) use digits::Digits;
pub use fixed::Fixed;
pub use random::Random;
pub use vector::{Vec2, Vec3};

/// Implements operators such as `+=` through their plain forms.
macro_rules! assignments {
    ($type:ty: $($trait:ident $method:ident $operator:tt $other:ty),*) => {$(
        impl core::ops::$trait<$other> for $type {
            #[inline]
            #[cfg_attr(debug_assertions, track_caller)]
            fn $method(&mut self, other: $other) {
                *self = *self $operator other;
            }
        }
    )*};
}
use assignments;

/// The square root, rounded down. It costs half of what `u64::isqrt` does, as it divides in 32 bits.
const fn root(square: u64) -> u32 {
    if square == 0 {
        return 0;
    }
    // The top half gives 16 bits. One step of Newton's method gives the rest, or one too many.
    let shift = square.leading_zeros() & !1;
    let (high, low) = (((square << shift) >> 32) as u32, (square << shift) as u32);
    let rough = high.isqrt();
    let step = ((high - rough * rough) << 15 | low >> 17) / rough;
    let root = (rough << 16).saturating_add(step) >> (shift / 2);
    root - (root as u64 * root as u64 > square) as u32
}
