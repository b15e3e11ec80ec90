//! Vectors of fixed-point numbers.

use super::{Angle, Fixed, assignments, root};
use core::ops::{Add, Div, Mul, Neg, Sub};

/// Declares a vector type, with all that does not depend on the number of axes.
macro_rules! vector {
    ($(#[$doc:meta])* $vector:ident { $($axis:ident),* }) => {
        $(#[$doc])*
        ///
        /// An operator costs what it does for a [`Fixed`], once for each axis.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $vector {
            $(#[doc = concat!("The part along ", stringify!($axis), ".")] pub $axis: Fixed,)*
        }

        impl $vector {
            /// The origin.
            pub const ZERO: Self = Self { $($axis: Fixed::ZERO),* };

            /// A vector from its parts.
            pub const fn new($($axis: Fixed),*) -> Self {
                Self { $($axis),* }
            }

            /// A vector from whole numbers.
            pub const fn from_ints($($axis: i32),*) -> Self {
                Self { $($axis: Fixed::from_int($axis)),* }
            }

            /// The dot product.
            ///
            /// Cost: 120 cycles in two dimensions, and 180 cycles in three.
            #[inline]
            #[cfg_attr(debug_assertions, track_caller)]
            pub fn dot(self, other: Self) -> Fixed {
                Fixed::ZERO $(+ self.$axis * other.$axis)*
            }

            /// The length, rounded down. It is right even if its square is too big for a [`Fixed`],
            /// and is [`Fixed::MAX`] if it is itself too big.
            ///
            /// Cost: 640 cycles in two dimensions, and 660 cycles in three.
            pub fn length(self) -> Fixed {
                let square = 0 $(+ u64::from(self.$axis.to_bits().unsigned_abs()).pow(2))*;
                Fixed::from_bits(root(square).try_into().unwrap_or(i32::MAX))
            }

            /// How far `other` is from here.
            ///
            /// Cost: 620 cycles in two dimensions, and 680 cycles in three.
            #[inline]
            pub fn distance(self, other: Self) -> Fixed {
                (other - self).length()
            }

            /// The vector of length 1 in the same direction. The zero vector stays as it is.
            ///
            /// Cost: 1,200 cycles in two dimensions, and 1,200 cycles in three.
            pub fn normalized(self) -> Self {
                let size = 0 $(| self.$axis.to_bits().unsigned_abs())*;
                if size == 0 {
                    return self;
                }
                // Scaled so that the longest part is from 1 to 2, nothing overflows or is lost.
                let shift = size.leading_zeros();
                let scale = |part: Fixed| match shift.checked_sub(15) {
                    Some(up) => part << up,
                    None => part >> (15 - shift),
                };
                let scaled = Self { $($axis: scale(self.$axis)),* };
                scaled * scaled.length().recip()
            }

            /// The point that is `share` of the way from here to `other`.
            ///
            /// Cost: 120 cycles in two dimensions, and 170 cycles in three.
            #[inline]
            pub fn lerp(self, other: Self, share: Fixed) -> Self {
                self + (other - self) * share
            }
        }

        impl Neg for $vector {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),* }
            }
        }

        vector!(@by_vector $vector { $($axis),* } Add add);
        vector!(@by_vector $vector { $($axis),* } Sub sub);
        vector!(@by_number $vector { $($axis),* } Mul mul Fixed);
        vector!(@by_number $vector { $($axis),* } Mul mul i32);
        vector!(@by_number $vector { $($axis),* } Div div Fixed);
        vector!(@by_number $vector { $($axis),* } Div div i32);
        assignments!($vector: AddAssign add_assign + $vector, SubAssign sub_assign - $vector);
        assignments!($vector: MulAssign mul_assign * Fixed, MulAssign mul_assign * i32);
        assignments!($vector: DivAssign div_assign / Fixed, DivAssign div_assign / i32);
    };
    (@by_vector $vector:ident { $($axis:ident),* } $trait:ident $method:ident) => {
        impl $trait for $vector {
            type Output = Self;
            #[inline]
            #[cfg_attr(debug_assertions, track_caller)]
            fn $method(self, other: Self) -> Self {
                Self { $($axis: self.$axis.$method(other.$axis)),* }
            }
        }
    };
    (@by_number $vector:ident { $($axis:ident),* } $trait:ident $method:ident $number:ty) => {
        impl $trait<$number> for $vector {
            type Output = Self;
            #[inline]
            #[cfg_attr(debug_assertions, track_caller)]
            fn $method(self, number: $number) -> Self {
                Self { $($axis: self.$axis.$method(number)),* }
            }
        }
    };
}

vector! {
    /// A point or a direction in a plane.
    Vec2 { x, y }
}

vector! {
    /// A point or a direction in space.
    Vec3 { x, y, z }
}

impl Vec2 {
    /// The vector of length 1 at an angle from the `x` axis, towards the `y` axis.
    ///
    /// Cost: 120 cycles.
    pub const fn from_angle(angle: Angle) -> Self {
        Self { x: angle.cos(), y: angle.sin() }
    }

    /// The vector's direction: the reverse of [`from_angle`](Self::from_angle).
    ///
    /// Cost: 240 cycles.
    #[inline]
    pub fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// The vector turned from the `x` axis towards the `y` axis: clockwise, on the screen.
    ///
    /// Cost: 260 cycles.
    pub fn rotated(self, angle: Angle) -> Self {
        let Self { x: cos, y: sin } = Self::from_angle(angle);
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }

    /// The pixel that holds this point.
    pub const fn floor(self) -> (i32, i32) {
        (self.x.floor(), self.y.floor())
    }

    /// The cross product, which is positive if `other` points further round than this vector.
    ///
    /// Cost: 130 cycles.
    #[inline]
    pub fn cross(self, other: Self) -> Fixed {
        self.x * other.y - self.y * other.x
    }
}

impl Vec3 {
    /// The cross product.
    ///
    /// Cost: 330 cycles.
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}
