//! Choosing a few colours to stand for many: boxes are split where the error is greatest, and
//! their centres then settle by k-means.

use super::color::Color;

/// Levels of each channel that a histogram tells apart.
const LEVELS: usize = 48;
/// Rounds of k-means. More change little.
const ROUNDS: usize = 5;

/// Colours that are treated as one.
#[derive(Clone, Copy, Debug, Default)]
struct Cluster {
    sum: Color,
    weight: f32,
}

impl Cluster {
    fn add(&mut self, color: Color, weight: f32) {
        *self = Self { sum: self.sum + color * weight, weight: self.weight + weight };
    }

    fn mean(&self) -> Option<Color> {
        (self.weight > 0.0).then(|| self.sum * (1.0 / self.weight))
    }
}

/// A colour, and how much it matters.
pub type Sample = (Color, f32);

/// Merges samples that are nearly the same colour.
pub fn histogram(samples: impl Iterator<Item = Sample>) -> Vec<Sample> {
    let mut bins = vec![Cluster::default(); LEVELS.pow(3)];
    let level = |channel: f32| ((channel * LEVELS as f32) as usize).min(LEVELS - 1);
    for (color, weight) in samples {
        bins[(level(color.0) * LEVELS + level(color.1)) * LEVELS + level(color.2)]
            .add(color, weight);
    }
    bins.iter().filter_map(|bin| Some((bin.mean()?, bin.weight))).collect()
}

/// Colours in order of their green, which lets a search skip most of them.
#[derive(Debug)]
pub struct Palette(Vec<Color>);

impl Palette {
    /// At most `size` colours: all of `fixed`, and those that best stand for `samples`.
    pub fn choose(samples: &[Sample], fixed: &[Color], size: usize) -> Self {
        let mut free = split_into(samples, size - fixed.len());
        for _ in 0..ROUNDS {
            let palette = Self::of(free.iter().chain(fixed));
            let mut clusters = vec![Cluster::default(); palette.0.len()];
            for &(color, weight) in samples {
                clusters[palette.nearest(color)].add(color, weight);
            }
            for color in &mut free {
                *color = clusters[palette.nearest(*color)].mean().unwrap_or(*color);
            }
        }
        Self::of(free.iter().chain(fixed))
    }

    pub fn of<'a>(colors: impl Iterator<Item = &'a Color>) -> Self {
        let mut colors: Vec<_> = colors.map(|color| Color::from_bytes(color.to_bytes())).collect();
        colors.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self(colors)
    }

    pub fn colors(&self) -> &[Color] {
        &self.0
    }

    /// The place of the colour that looks most like `wanted`.
    pub fn nearest(&self, wanted: Color) -> usize {
        let middle = self.0.partition_point(|color| color.1 < wanted.1);
        let mut best = 0;
        let mut least = f32::MAX;
        let mut worth_trying = |place: &usize| {
            let color = self.0[*place];
            let difference = color.difference(wanted);
            if difference < least {
                best = *place;
                least = difference;
            }
            Color(wanted.0, color.1, wanted.2).difference(wanted) < least
        };
        (middle..self.0.len()).take_while(&mut worth_trying).for_each(drop);
        (0..middle).rev().take_while(&mut worth_trying).for_each(drop);
        best
    }
}

/// Some samples, with their mean and how badly it stands for them.
struct Group {
    samples: Vec<Sample>,
    mean: Color,
    error: f32,
}

impl Group {
    fn new(samples: Vec<Sample>) -> Self {
        let mut cluster = Cluster::default();
        samples.iter().for_each(|&(color, weight)| cluster.add(color, weight));
        let mean = cluster.mean().unwrap_or_default();
        let error = samples.iter().map(|&(color, weight)| weight * color.difference(mean)).sum();
        Self { samples, mean, error }
    }

    /// Its two sides, cut at the mean of whichever channel leaves the least error.
    fn split(&self) -> [Self; 2] {
        let channels: [fn(Color) -> f32; 3] = [|color| color.0, |color| color.1, |color| color.2];
        let [red, green, blue] = channels.map(|channel| {
            let is_low = |sample: &&Sample| channel(sample.0) < channel(self.mean);
            <[_; 2]>::from(self.samples.iter().partition(is_low)).map(Self::new)
        });
        let error = |sides: &[Self; 2]| sides[0].error + sides[1].error;
        let better = |a, b| if error(&a) <= error(&b) { a } else { b };
        better(better(red, green), blue)
    }
}

fn split_into(samples: &[Sample], count: usize) -> Vec<Color> {
    let mut groups = vec![Group::new(samples.to_vec())];
    for _ in 1..count.min(samples.len()) {
        groups.sort_by(|a, b| a.error.total_cmp(&b.error));
        let worst = groups.pop();
        groups.extend(worst.iter().flat_map(Group::split));
    }
    groups.iter().map(|group| group.mean).collect()
}
