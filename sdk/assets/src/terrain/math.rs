//! Arithmetic that gives the same bits on every host.
//!
//! Worlds use only what IEEE 754 defines exactly: the four operations, square roots and rounding.
//! `sin`, `powf` and `hypot` come from the host's library, and differ in their last bits.

use std::ops::{Add, Mul, Sub};

/// What can be mixed: numbers and colours.
pub trait Blend: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}

impl Blend for f32 {}

/// `from` when `share` is 0, and `to` when it is 1.
pub fn mix<T: Blend>(from: T, to: T, share: f32) -> T {
    from + (to - from) * share
}

/// An S-curve that is 0 when `value` is at `from` or beyond, and 1 at `to` or beyond.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    if from == to {
        return f32::from(value >= to);
    }
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The length of a vector.
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The height of the unit circle above `x`, and 0 outside it.
pub fn dome(x: f32) -> f32 {
    (1.0 - x * x).max(0.0).sqrt()
}

/// The sine of an angle in degrees, within 0.002, by Bhaskara's formula.
pub fn sine(degrees: f32) -> f32 {
    let turned = degrees.rem_euclid(360.0);
    let (angle, sign) = if turned < 180.0 { (turned, 1.0) } else { (turned - 180.0, -1.0) };
    let parabola = angle * (180.0 - angle);
    sign * 4.0 * parabola / (40_500.0 - parabola)
}

/// The cosine of an angle in degrees.
pub fn cosine(degrees: f32) -> f32 {
    sine(degrees + 90.0)
}

/// The value at `at` of the line through `stops`, which rise. It is level past both ends.
pub fn along<T: Blend>(stops: &[(f32, T)], at: f32) -> T {
    let next = stops.partition_point(|stop| stop.0 <= at);
    let (before, after) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
    if after.0 > before.0 {
        mix(before.1, after.1, (at - before.0) / (after.0 - before.0))
    } else {
        before.1
    }
}

/// The weight that a Catmull-Rom spline gives a point `distance` steps away.
pub fn spline_weight(distance: f32) -> f32 {
    match distance.abs() {
        near @ ..1.0 => (1.5 * near - 2.5) * near * near + 1.0,
        far @ ..2.0 => ((2.5 - 0.5 * far) * far - 4.0) * far + 2.0,
        _ => 0.0,
    }
}
