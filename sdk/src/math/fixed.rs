//! Numbers with 16 whole bits and 16 of fraction.

use core::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A number from -32,768 to just under 32,768, in steps of 1/65,536. Arithmetic wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    /// Bits below the point.
    pub const FRACTION_BITS: u32 = 16;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self::from_int(1);

    /// The number that is `bits` / 65,536.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number times 65,536.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number.
    pub const fn from_int(value: i32) -> Self {
        Self(value << Self::FRACTION_BITS)
    }

    /// The nearest number to `value`. Use it in constants, where the floats cost nothing.
    pub const fn from_f64(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64 + 0.5f64.copysign(value)) as i32)
    }

    /// The largest whole number that is not above this one.
    pub const fn floor(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    /// The nearest whole number. Halves go up.
    pub const fn round(self) -> i32 {
        ((self.0 >> (Self::FRACTION_BITS - 1)) + 1) >> 1
    }

    /// The number without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> Self::FRACTION_BITS) as i32)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: i32) -> Self {
        Self(self.0.wrapping_mul(other))
    }
}

impl Div for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        Self(((i64::from(self.0) << Self::FRACTION_BITS) / i64::from(other.0)) as i32)
    }
}

impl Div<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, other: i32) -> Self {
        Self(self.0.wrapping_div(other))
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
