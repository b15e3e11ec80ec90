//! Numbers with 16 whole bits and 16 of fraction.

use super::{Digits, assignments, root};
use core::fmt;
use core::ops::{Add, Div, Mul, Neg, Rem, Shl, Shr, Sub};

/// Panics in a checked build of a cartridge. In any other, the condition is not even worked out.
macro_rules! check_fits {
    ($fits:expr, $action:literal) => {
        if cfg!(all(debug_assertions, target_os = "none")) {
            assert!($fits, concat!("attempt to ", $action, " a `Fixed` with overflow"));
        }
    };
}

/// A number from -32,768 to just under 32,768, in steps of 1/65,536.
///
/// As with integers, a result that does not fit wraps in a shipped cartridge, and is a panic under
/// `axel8 test` and `axel8 run --checked`. Where wrapping is meant, use
/// [`wrapping_add`](Self::wrapping_add) and its kin.
///
/// ```
/// use axel8_sdk::math::Fixed;
///
/// const GRAVITY: Fixed = Fixed::from_f64(0.25);
/// let fall = GRAVITY * 10 + Fixed::ONE;
/// assert_eq!(fall.floor(), 3);
/// assert_eq!(format!("{fall} {:.2}", fall.sqrt()), "3.5 1.87");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    /// Bits below the point.
    pub const FRACTION_BITS: u32 = 16;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self::from_int(1);
    /// 0.5.
    pub const HALF: Self = Self(Self::ONE.0 / 2);
    /// The lowest number: -32,768.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest number: just under 32,768.
    pub const MAX: Self = Self(i32::MAX);

    /// The number that is `bits` / 65,536.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number times 65,536.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number.
    #[cfg_attr(debug_assertions, track_caller)]
    pub const fn from_int(value: i32) -> Self {
        check_fits!(value as i16 as i32 == value, "make");
        Self(value << Self::FRACTION_BITS)
    }

    /// The nearest number to `value`. Use it in constants, where the floats cost nothing.
    ///
    /// Cost: 1,100 cycles at run time.
    pub const fn from_f64(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64 + 0.5f64.copysign(value)) as i32)
    }

    /// `numerator / denominator`, rounded towards zero. Panics if the denominator is 0.
    ///
    /// Cost: 190 cycles.
    #[cfg_attr(debug_assertions, track_caller)]
    pub const fn from_ratio(numerator: i32, denominator: i32) -> Self {
        check_fits!(
            fits(((numerator as i64) << Self::FRACTION_BITS) / denominator as i64),
            "divide"
        );
        let top = numerator.unsigned_abs();
        let bottom = denominator.unsigned_abs();
        let (mut quotient, mut rest) = (top / bottom, top % bottom);
        // Long division gives the fraction for less than a 64-bit division costs.
        let mut fraction = 0;
        let mut bit = 1 << (Self::FRACTION_BITS - 1);
        while bit != 0 {
            rest <<= 1;
            if rest >= bottom {
                rest -= bottom;
                fraction |= bit;
            }
            bit >>= 1;
        }
        quotient = quotient << Self::FRACTION_BITS | fraction;
        Self(if (numerator ^ denominator) < 0 { quotient.wrapping_neg() } else { quotient } as i32)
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
    #[cfg_attr(debug_assertions, track_caller)]
    pub const fn abs(self) -> Self {
        check_fits!(self.0 != i32::MIN, "negate");
        Self(self.0.wrapping_abs())
    }

    /// The smallest whole number that is not below this one.
    pub const fn ceil(self) -> i32 {
        self.floor() + (self.fract().0 != 0) as i32
    }

    /// What is left above the [`floor`](Self::floor): from 0 to just under 1.
    pub const fn fract(self) -> Self {
        Self(self.0 & (Self::ONE.0 - 1))
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> i32 {
        self.0.signum()
    }

    /// 1 divided by this number. Panics if it is 0.
    ///
    /// Cost: 450 cycles.
    #[cfg_attr(debug_assertions, track_caller)]
    pub const fn recip(self) -> Self {
        Self::from_ratio(Self::ONE.0, self.0)
    }

    /// The square root, rounded down. That of a negative number is 0.
    ///
    /// Cost: 490 cycles.
    pub const fn sqrt(self) -> Self {
        if self.0 <= 0 {
            return Self::ZERO;
        }
        Self(root((self.0 as u64) << Self::FRACTION_BITS) as i32)
    }

    /// The number that is `share` of the way from this one to `other`.
    ///
    /// Cost: 60 cycles.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// The sum, which wraps in every build.
    #[inline]
    pub const fn wrapping_add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    /// The difference, which wraps in every build.
    #[inline]
    pub const fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    /// The product, which wraps in every build. It costs what `*` does.
    #[inline]
    pub const fn wrapping_mul(self, other: Self) -> Self {
        Self(self.wide_product(other) as i32)
    }

    #[inline]
    const fn wide_product(self, other: Self) -> i64 {
        (self.0 as i64 * other.0 as i64) >> Self::FRACTION_BITS
    }
}

/// Whether a [`Fixed`] can hold these bits.
const fn fits(bits: i64) -> bool {
    bits as i32 as i64 == bits
}

impl Add for Fixed {
    type Output = Self;
    /// Cost: 20 cycles.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn add(self, other: Self) -> Self {
        check_fits!(self.0.checked_add(other.0).is_some(), "add to");
        self.wrapping_add(other)
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn sub(self, other: Self) -> Self {
        check_fits!(self.0.checked_sub(other.0).is_some(), "subtract from");
        self.wrapping_sub(other)
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn neg(self) -> Self {
        check_fits!(self.0 != i32::MIN, "negate");
        Self(self.0.wrapping_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;
    /// Cost: 61 cycles.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn mul(self, other: Self) -> Self {
        check_fits!(fits(self.wide_product(other)), "multiply");
        self.wrapping_mul(other)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    /// Cost: 23 cycles.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn mul(self, other: i32) -> Self {
        check_fits!(self.0.checked_mul(other).is_some(), "multiply");
        Self(self.0.wrapping_mul(other))
    }
}

impl Div for Fixed {
    type Output = Self;
    /// Cost: 460 cycles.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn div(self, other: Self) -> Self {
        Self::from_ratio(self.0, other.0)
    }
}

impl Div<i32> for Fixed {
    type Output = Self;
    /// Cost: 75 cycles.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn div(self, other: i32) -> Self {
        check_fits!(self.0 != i32::MIN || other != -1, "divide");
        Self(self.0.wrapping_div(other))
    }
}

impl Rem for Fixed {
    type Output = Self;
    /// Cost: 170 cycles.
    #[inline]
    fn rem(self, other: Self) -> Self {
        Self(self.0.wrapping_rem(other.0))
    }
}

impl Shl<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
}

impl Shr<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

assignments!(Fixed: AddAssign add_assign + Fixed, SubAssign sub_assign - Fixed);
assignments!(Fixed: MulAssign mul_assign * Fixed, MulAssign mul_assign * i32);
assignments!(Fixed: DivAssign div_assign / Fixed, DivAssign div_assign / i32);

impl From<i16> for Fixed {
    #[inline]
    fn from(value: i16) -> Self {
        Self::from_int(value.into())
    }
}

impl fmt::Display for Fixed {
    /// Prints up to four decimals, or as many as the format asks for, up to nine. Halves round
    /// away from zero.
    ///
    /// Cost: 1,200 cycles for `{:.2}`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut decimals = formatter.precision().unwrap_or(4).min(9);
        let size = self.0.unsigned_abs();
        let scale = 10u32.pow(decimals as u32);
        let scaled = u64::from(size as u16) * u64::from(scale) + Self::HALF.0 as u64;
        let mut whole = size >> Self::FRACTION_BITS;
        let mut fraction = (scaled >> Self::FRACTION_BITS) as u32;
        if fraction == scale {
            whole += 1;
            fraction = 0;
        }
        while formatter.precision().is_none() && decimals > 0 && fraction.is_multiple_of(10) {
            fraction /= 10;
            decimals -= 1;
        }
        let mut digits = Digits::new();
        if decimals > 0 {
            digits.prepend_number(fraction, decimals);
            digits.prepend(b'.');
        }
        digits.prepend_number(whole, 1);
        formatter.pad_integral(self.0 >= 0, "", digits.as_str())
    }
}
