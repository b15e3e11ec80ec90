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
            fn $method(&mut self, other: $other) {
                *self = *self $operator other;
            }
        }
    )*};
}
use assignments;
