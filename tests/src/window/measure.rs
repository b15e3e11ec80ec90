//! Measures of sound and GIFs.

/// The frequency of a plain tone in hertz, from the times at which it rises through zero.
pub fn pitch(samples: impl Iterator<Item = f32>, rate: u32) -> f64 {
    let samples = Vec::from_iter(samples);
    let rises = (1..samples.len()).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0);
    let rises = Vec::from_iter(rises);
    assert!(rises.len() > 50, "there is no tone");
    let mut periods = Vec::from_iter(rises.windows(2).map(|pair| pair[1] - pair[0]));
    periods.sort_unstable();
    // A busy host leaves gaps in real sound, and those are not periods.
    let median = periods[periods.len() / 2];
    periods.retain(|period| period.abs_diff(median) <= 2);
    f64::from(rate) * periods.len() as f64 / periods.iter().sum::<usize>() as f64
}

/// How long each picture of a GIF shows, in hundredths of a second.
pub fn gif_delays(file: &[u8]) -> Vec<u16> {
    let decoder = gif::Decoder::new(file).expect("it is a GIF");
    decoder.into_iter().map(|picture| picture.expect("it is whole").delay).collect()
}
