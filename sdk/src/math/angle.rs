//! Angles, with their sine, cosine and arctangent.

use super::{Fixed, assignments};
use core::ops::{Add, Mul, Neg, Sub};

/// An angle in 65,536ths of a turn, so that it wraps by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

const STEPS: usize = 256;
const STEP_BITS: u32 = 6;

/// The sine over a quarter turn. One entry more than its end spares the interpolation a test.
static QUARTER_WAVE: [i32; STEPS + 2] = {
    let mut table = [0; STEPS + 2];
    let mut step = 0;
    while step < table.len() {
        // Taylor's series, since `f64::sin` is not `const`.
        let x = step as f64 * core::f64::consts::FRAC_PI_2 / STEPS as f64;
        let mut sum = 0.0;
        let mut term = x;
        let mut power = 1.0;
        while power < 20.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = Fixed::from_f64(sum).to_bits();
        step += 1;
    }
    table
};

/// The arctangent of 0 to 1, in quarters of an [`Angle`]'s unit, with a spare entry likewise.
static ARCTANGENT: [u16; STEPS + 2] = {
    let mut table = [0; STEPS + 2];
    let mut step = 0;
    while step < table.len() {
        // Euler's series.
        let x = step as f64 / STEPS as f64;
        let mut sum = 0.0;
        let mut term = x / (1.0 + x * x);
        let mut even = 2.0;
        while even < 50.0 {
            sum += term;
            term *= even / (even + 1.0) * x * x / (1.0 + x * x);
            even += 2.0;
        }
        table[step] = (sum / core::f64::consts::TAU * (4 << 16) as f64 + 0.5) as u16;
        step += 1;
    }
    table
};

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// 90 degrees.
    pub const QUARTER: Self = Self(1 << 14);
    /// 180 degrees.
    pub const HALF: Self = Self(1 << 15);

    /// The nearest angle to a whole number of degrees.
    ///
    /// Cost: 68 cycles.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self((((degrees.rem_euclid(360) << 16) + 180) / 360) as u16)
    }

    /// The direction of the point `x`, `y`, to within two units: 0 along `x`, and a quarter turn
    /// along `y`. That of the origin is 0.
    ///
    /// Cost: 250 cycles.
    pub fn atan2(y: Fixed, x: Fixed) -> Self {
        let (across, up) = (x.to_bits().unsigned_abs(), y.to_bits().unsigned_abs());
        let (short, long) = (across.min(up), across.max(up));
        if long == 0 {
            return Self::ZERO;
        }
        // Only the top 16 bits of the divisor matter, and a narrow one is cheaper.
        let shift = long.leading_zeros();
        let tangent = ((short << shift) / ((long << shift) >> 16)).min(1 << 16) as usize;
        let (low, high) = (ARCTANGENT[tangent >> 8], ARCTANGENT[(tangent >> 8) + 1]);
        let quarters = low + (((high - low) * (tangent & 0xFF) as u16) >> 8);
        let in_eighth = Self((quarters + 2) >> 2);
        let in_quarter = if up > across { Self::QUARTER - in_eighth } else { in_eighth };
        let in_half = if x < Fixed::ZERO { Self::HALF - in_quarter } else { in_quarter };
        if y < Fixed::ZERO { -in_half } else { in_half }
    }

    /// The nearest whole number of degrees, from 0 to 359.
    ///
    /// Cost: 32 cycles.
    pub const fn degrees(self) -> i32 {
        let degrees = (self.0 as i32 * 360 + Self::HALF.0 as i32) >> 16;
        if degrees == 360 { 0 } else { degrees }
    }

    /// The angle in 65,536ths of a turn, from half a turn back to just under half a turn on.
    pub const fn signed(self) -> i32 {
        self.0 as i16 as i32
    }

    /// The sine, to within 2/65,536.
    ///
    /// Cost: 59 cycles.
    pub const fn sin(self) -> Fixed {
        let in_half = self.0 % Self::HALF.0;
        let from_zero = if in_half > Self::QUARTER.0 { Self::HALF.0 - in_half } else { in_half };
        let step = (from_zero >> STEP_BITS) as usize;
        let between = (from_zero % (1 << STEP_BITS)) as i32;
        let (low, high) = (QUARTER_WAVE[step], QUARTER_WAVE[step + 1]);
        let size = low + (((high - low) * between) >> STEP_BITS);
        Fixed::from_bits(if self.0 < Self::HALF.0 { size } else { -size })
    }

    /// The cosine, to within 2/65,536.
    ///
    /// Cost: 70 cycles.
    pub const fn cos(self) -> Fixed {
        Self(self.0.wrapping_add(Self::QUARTER.0)).sin()
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Angle {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times as u16))
    }
}

assignments!(Angle: AddAssign add_assign + Angle, SubAssign sub_assign - Angle);
