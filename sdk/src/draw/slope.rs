//! Bresenham's stepping, started at any step: the edges of lines and triangles, and scaling.

/// The values of `origin ± (step * rise + bias) / run`, rounded towards `origin`, step by step.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub value: i32,
    /// What every step adds to the value.
    whole: i32,
    /// What it adds on top when the remainders come to `run`: 1 or -1.
    carry: i32,
    /// The remainder of the division so far, below `run`.
    error: u32,
    /// What a step adds to that.
    remainder: u32,
    /// `run - remainder`. Testing against it before adding keeps `error` from overflowing.
    threshold: u32,
}

impl Slope {
    /// From `from` to `to` in `run` steps, rounded to the nearest, with `skipped` steps taken.
    #[inline(always)]
    pub fn between(from: i32, to: i32, run: u32, skipped: u32) -> Self {
        Self::new(from, to < from, from.abs_diff(to), run.max(1), run / 2, skipped)
    }

    /// Which of `source` pixels lies under the middle of each of `target` pixels.
    #[inline(always)]
    pub fn scaling(source: i32, target: i32, flipped: bool, skipped: u32) -> Self {
        let origin = if flipped { source - 1 } else { 0 };
        Self::new(origin, flipped, source as u32, target as u32, source as u32 / 2, skipped)
    }

    #[inline(always)]
    fn new(origin: i32, falls: bool, rise: u32, run: u32, bias: u32, skipped: u32) -> Self {
        let (risen, error) = if skipped == 0 && bias < run {
            (0, bias)
        } else {
            divide(u64::from(skipped) * u64::from(rise) + u64::from(bias), run)
        };
        let (whole, remainder) = if rise < run { (0, rise) } else { (rise / run, rise % run) };
        let signed = |size: u32| if falls { size.wrapping_neg() } else { size } as i32;
        Self {
            value: origin.wrapping_add(signed(risen)),
            whole: signed(whole),
            carry: signed(1),
            error,
            remainder,
            threshold: run - remainder,
        }
    }

    /// Gives the value, and takes a step.
    #[inline(always)]
    pub fn take(&mut self) -> i32 {
        let value = self.value;
        self.value = value.wrapping_add(self.whole);
        if self.error >= self.threshold {
            self.error -= self.threshold;
            self.value = self.value.wrapping_add(self.carry);
        } else {
            self.error += self.remainder;
        }
        value
    }
}

/// The quotient, which must fit, and the remainder. Only far-off shapes pay for 64 bits.
#[inline(always)]
fn divide(dividend: u64, divisor: u32) -> (u32, u32) {
    let quotient = match u32::try_from(dividend) {
        Ok(narrow) => narrow / divisor,
        Err(_) => (dividend / u64::from(divisor)) as u32,
    };
    (quotient, (dividend as u32).wrapping_sub(quotient.wrapping_mul(divisor)))
}
