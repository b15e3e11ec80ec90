//! A rectangle of values of any size: resizing it, and filling its voids.

use crate::terrain::math::{mix, spline_weight};

/// Rounds of smoothing that a void gets at each scale.
const SMOOTHINGS: usize = 8;

/// Values row by row from the north-west. A void is NaN.
#[derive(Clone, Debug)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

/// The samples that make up one sample of another size, each with its weight.
type Taps = Vec<(usize, f32)>;

impl Plane {
    pub fn from_fn(width: usize, height: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { values: self.values.iter().copied().map(change).collect(), ..*self }
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.at(y, x))
    }

    /// Reads `rows` once, and averages them down to at most `limit` along each side. A sample is
    /// a void only if all that it covers is.
    pub fn shrunk(
        (width, height): (usize, usize),
        limit: usize,
        mut rows: impl Iterator<Item = Vec<f32>>,
    ) -> Self {
        if width.max(height) <= limit {
            return Self { width, height, values: rows.flatten().collect() };
        }
        let (new_width, new_height) = (width.min(limit), height.min(limit));
        let (across, down) = (overlaps(width, new_width), overlaps(height, new_height));
        // For each column of the rows read so far: a weighted sum, and the weight in it.
        let mut columns = vec![(0.0, 0.0); width];
        let mut row = Vec::new();
        let mut next = 0;
        let mut values = Vec::with_capacity(new_width * new_height);
        for taps in down {
            columns.fill((0.0, 0.0));
            for (y, weight) in taps {
                if y == next {
                    row = rows.next().unwrap_or_default();
                    next += 1;
                }
                for (column, &value) in columns.iter_mut().zip(&row) {
                    if !value.is_nan() {
                        *column = (column.0 + weight * value, column.1 + weight);
                    }
                }
            }
            values.extend(
                across.iter().map(|taps| {
                    weighted(taps, |x| columns[x].0) / weighted(taps, |x| columns[x].1)
                }),
            );
        }
        Self { width: new_width, height: new_height, values }
    }

    /// Resized smoothly. It must have no voids.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        if (width, height) == (self.width, self.height) {
            return self.clone();
        }
        let (across, down) = (spline_taps(self.width, width), spline_taps(self.height, height));
        let wide =
            Self::from_fn(width, self.height, |x, y| weighted(&across[x], |x| self.at(x, y)));
        Self::from_fn(width, height, |x, y| weighted(&down[y], |y| wide.at(x, y)))
    }

    /// Fills each void from a copy of half the size, itself filled, and smooths it into its edges.
    pub fn filled(mut self) -> Self {
        let voids: Vec<_> = (0..self.values.len()).filter(|&at| self.values[at].is_nan()).collect();
        if voids.is_empty() || self.values.len() == 1 {
            return self;
        }
        let (width, height) = (self.width, self.height);
        let rows = self.values.chunks(width).map(<[f32]>::to_vec);
        let half = Self::shrunk((width, height), width.max(height) / 2, rows);
        let guess = half.filled().resized(width, height);
        for &void in &voids {
            self.values[void] = guess.values[void];
        }
        for &void in (0..SMOOTHINGS).flat_map(|_| &voids) {
            let (x, y) = (void % width, void / width);
            let across = self.at(x.saturating_sub(1), y) + self.at((x + 1).min(width - 1), y);
            let down = self.at(x, y.saturating_sub(1)) + self.at(x, (y + 1).min(height - 1));
            self.values[void] = mix(across, down, 0.5) / 2.0;
        }
        self
    }
}

fn weighted(taps: &Taps, value: impl Fn(usize) -> f32) -> f32 {
    taps.iter().map(|&(at, weight)| weight * value(at)).sum()
}

/// How much of each of `from` samples lies under each of `to` samples, which are no more.
fn overlaps(from: usize, to: usize) -> Vec<Taps> {
    let taps = |new: usize| {
        let (start, end) = (new * from, (new + 1) * from);
        let overlap = |old: usize| (end.min((old + 1) * to) - start.max(old * to)) as f32;
        (start / to..end.div_ceil(to)).map(|old| (old, overlap(old) / from as f32)).collect()
    };
    (0..to).map(taps).collect()
}

/// A Catmull-Rom filter, widened when it shrinks so that every sample counts.
fn spline_taps(from: usize, to: usize) -> Vec<Taps> {
    let step = from as f32 / to as f32;
    let spread = step.max(1.0);
    let taps = |new: usize| {
        let center = (new as f32 + 0.5) * step - 0.5;
        let reach = (center - 2.0 * spread).ceil() as i32..=(center + 2.0 * spread) as i32;
        let weight = |old: i32| spline_weight((old as f32 - center) / spread);
        let total: f32 = reach.clone().map(weight).sum();
        reach.map(|old| (old.clamp(0, from as i32 - 1) as usize, weight(old) / total)).collect()
    };
    (0..to).map(taps).collect()
}
