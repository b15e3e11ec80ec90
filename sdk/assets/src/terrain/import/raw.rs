//! Maps with no header. Land is smooth, and is noise or stripes if it is read in the wrong way, so
//! the samples themselves show their type and the length of their rows.

use super::MapOptions;
use super::formats::{cause, read_bytes};
use super::raster::{Cause, MAX_SAMPLES, MAX_SIDE, Number, Raster, check_size};
use serde::Deserialize;
use std::fs::File;
use std::io::BufReader;
use std::str::FromStr;

/// What marks a void in an SRTM tile.
const SRTM_VOID: f32 = i16::MIN as f32;
/// About how many pairs of samples a reading is judged by.
const PAIRS: usize = 8192;
/// Land's neighbouring samples differ by less than this share of what distant ones do.
const ROUGHEST_LAND: f32 = 0.5;
/// At the right width, rows match this much better than if they were shifted by a quarter.
const ROW_MATCH: f32 = 0.7;
/// A map is taken to be at most this many times as long as it is wide, unless its width is given.
const MAX_ELONGATION: usize = 16;

/// What a raw map's samples are: `u8`, `u16`, `i16` or `f32`, with `le` or `be` for the byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Samples {
    number: Number,
    big_endian: bool,
}

impl Samples {
    /// In order of preference, where they serve equally.
    const ALL: [(&str, Self); 7] = [
        ("u16le", Self { number: Number::U16, big_endian: false }),
        ("u16be", Self { number: Number::U16, big_endian: true }),
        ("i16le", Self { number: Number::I16, big_endian: false }),
        ("i16be", Self { number: Number::I16, big_endian: true }),
        ("f32le", Self { number: Number::F32, big_endian: false }),
        ("f32be", Self { number: Number::F32, big_endian: true }),
        ("u8", Self { number: Number::U8, big_endian: false }),
    ];
}

impl FromStr for Samples {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let is_named = |name: &str| name == text || name.strip_suffix("le") == Some(&text);
        let found = Self::ALL.into_iter().find(|(name, _)| is_named(name));
        found.map(|(_, samples)| samples).ok_or_else(|| {
            format!("samples are one of {}", Self::ALL.map(|(name, _)| name).join(", "))
        })
    }
}

impl TryFrom<String> for Samples {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Reads an SRTM tile.
pub fn read_srtm(file: BufReader<File>, options: &MapOptions) -> Result<Raster, Cause> {
    let samples = options.samples.unwrap_or(Samples { number: Number::I16, big_endian: true });
    let raster = read_as(file, &[samples], options.width)?;
    Ok(Raster { format: "SRTM", void: Some(SRTM_VOID), ..raster })
}

/// Reads a raw map, whose name has this `ending`.
pub fn read(file: BufReader<File>, ending: &str, options: &MapOptions) -> Result<Raster, Cause> {
    let suits = |samples: &Samples| match (options.samples, ending) {
        (Some(given), _) => *samples == given,
        (None, "r8") => samples.number == Number::U8,
        (None, "r16") => samples.number.bytes() == 2,
        (None, "r32" | "f32") => samples.number == Number::F32,
        (None, _) => true,
    };
    let kinds: Vec<_> = Samples::ALL.into_iter().map(|(_, kind)| kind).filter(suits).collect();
    read_as(file, &kinds, options.width)
}

/// Reads a file as the best of some `kinds` of sample.
fn read_as(
    file: BufReader<File>,
    kinds: &[Samples],
    width: Option<usize>,
) -> Result<Raster, Cause> {
    let length = file.get_ref().metadata().map_err(cause)?.len();
    let widest = kinds.iter().map(|kind| kind.number.bytes()).max().unwrap_or(1);
    let fewest = length / widest as u64;
    if fewest > MAX_SAMPLES as u64 {
        let side = (fewest - 1).isqrt() as usize + 1;
        check_size(side, side)?;
    }
    let bytes = read_bytes(file, length as usize)?;
    let readings = kinds.iter().map(|&samples| Reading { bytes: &bytes, samples });
    let whole_rows = |reading: &Reading| {
        let row = width.unwrap_or(1).saturating_mul(reading.samples.number.bytes());
        bytes.len().is_multiple_of(row)
    };
    let readings: Vec<_> = readings.filter(whole_rows).collect();
    let unclear = || {
        format!(
            "its {length} bytes do not show what shape of map they are: give --width and \
             --samples (in cart.ron, `width` and `samples`)"
        )
    };
    if let (Some(width), []) = (width, &readings[..]) {
        return Err(format!("its {length} bytes are not whole rows of {width} samples"));
    }
    let reading = smoothest(&readings).ok_or_else(unclear)?;
    let width = match width {
        Some(width) => width,
        None => reading.width()?.ok_or_else(unclear)?,
    };
    let size = (width, reading.count() / width);
    check_size(size.0, size.1)?;
    let Samples { number, big_endian } = reading.samples;
    Ok(Raster { big_endian, ..Raster::new("raw", size, number, bytes) })
}

/// The reading that looks most like land.
fn smoothest<'a>(readings: &[Reading<'a>]) -> Option<Reading<'a>> {
    // Readings of one size have the same units, so their steps can be compared as they are.
    let of_size = |bytes: usize| {
        let same_size = readings.iter().filter(|reading| reading.samples.number.bytes() == bytes);
        let plausible = same_size.filter(|reading| readings.len() == 1 || reading.is_plausible());
        plausible
            .copied()
            .reduce(|best, next| if next.is_smoother_than(best) { next } else { best })
    };
    let best: Vec<_> = [2, 4, 1].into_iter().filter_map(of_size).collect();
    // Eight bits that were widened to sixteen have each byte twice, which looks smoother as bytes.
    let is_doubled =
        |reading: &Reading| reading.bytes.chunks(2).all(|pair| pair[0] == pair[pair.len() - 1]);
    if let [words, ..] = best[..]
        && (best.len() == 1
            || words.samples.number.bytes() == 2 && words.is_square() && is_doubled(&words))
    {
        return Some(words);
    }
    let like_land = best.iter().filter(|reading| reading.roughness() < ROUGHEST_LAND);
    let smoothest = like_land.min_by(|a, b| a.roughness().total_cmp(&b.roughness()));
    smoothest.or_else(|| best.iter().find(|reading| reading.is_square())).copied()
}

/// A file, taken as one kind of sample.
#[derive(Clone, Copy)]
struct Reading<'a> {
    bytes: &'a [u8],
    samples: Samples,
}

impl Reading<'_> {
    fn count(self) -> usize {
        self.bytes.len() / self.samples.number.bytes()
    }

    fn is_square(self) -> bool {
        self.count().isqrt().pow(2) == self.count()
    }

    /// A sample, or NaN if it may be a blank, which says nothing of how smooth the land is.
    fn at(self, index: usize) -> f32 {
        let Samples { number, big_endian } = self.samples;
        let bytes = &self.bytes[index * number.bytes()..][..number.bytes()];
        let sample = number.decode(bytes, big_endian)[0];
        let is_blank = match number {
            Number::U16 | Number::I16 => matches!(sample as i32 as u16, 0x7FFF | 0x8000 | 0xFFFF),
            _ => sample.abs() > 1e30 || sample == -9999.0,
        };
        if is_blank { f32::NAN } else { sample }
    }

    /// Places spread over the first `count` samples, in no column or row more than another.
    fn places(count: usize) -> impl Iterator<Item = usize> {
        let scattered = move |turn: usize| {
            let share = (turn as u32).wrapping_mul(0x9E37_79B9);
            ((u64::from(share) * count as u64) >> 32) as usize
        };
        (0..count.min(PAIRS)).map(move |turn| if count > PAIRS { scattered(turn) } else { turn })
    }

    /// The mean difference between samples that are `apart` in the file.
    fn step(self, apart: usize) -> f32 {
        let places = Self::places(self.count().saturating_sub(apart));
        let steps = places.map(|place| (self.at(place) - self.at(place + apart)).abs());
        let steps: Vec<_> = steps.filter(|step| step.is_finite()).collect();
        steps.iter().sum::<f32>() / steps.len() as f32
    }

    /// About 1 for noise, and near 0 for land.
    fn roughness(self) -> f32 {
        let far = self.count() * 3 / 10 + self.count().isqrt() / 3;
        self.step(1) / self.step(far | 1).min(self.step(far & !1))
    }

    fn is_smoother_than(self, other: Self) -> bool {
        match self.samples.big_endian == other.samples.big_endian {
            // With the wrong sign, the land leaps by the whole range at one contour.
            true => self.step(1) < other.step(1),
            false if self.samples.number == Number::F32 => self.roughness() < other.roughness(),
            false if self.samples.big_endian => 4.0 * self.step(1) < other.step(1),
            false => self.step(1) < 4.0 * other.step(1),
        }
    }

    /// Other numbers, read as floats, are mostly vast or minute.
    fn is_plausible(self) -> bool {
        let is_odd = |place: &usize| {
            let size = self.at(*place).abs();
            size > 1e7 || size > 0.0 && size < 1e-12
        };
        let heights =
            Self::places(self.count()).filter(|&place| self.at(place).abs() > 0.0).count();
        10 * Self::places(self.count()).filter(is_odd).count() <= heights
    }

    /// The width at which each row continues the one before. Failing that, a square's.
    fn width(self) -> Result<Option<usize>, Cause> {
        let count = self.count();
        let square = self.is_square().then(|| count.isqrt());
        let is_shape = |&width: &usize| {
            let height = count / width;
            count.is_multiple_of(width) && width.max(height) <= MAX_ELONGATION * width.min(height)
        };
        let rows_match = |&width: &usize| {
            let shifted = self.step(width - width / 4).min(self.step(width + width / 4));
            self.step(width) < ROW_MATCH * shifted
        };
        let widths: Vec<_> =
            (8..=MAX_SIDE.min(count / 8)).filter(is_shape).filter(rows_match).collect();
        let best = widths.iter().copied().min_by(|&a, &b| self.step(a).total_cmp(&self.step(b)));
        match (best, square) {
            (Some(best), Some(side)) if best < side && widths.contains(&side) => Err(format!(
                "it may be {best} x {} or {side} x {side}: give --width (in cart.ron, `width`)",
                count / best
            )),
            (_, Some(side)) if widths.contains(&side) => Ok(square),
            _ => Ok(best.or(square)),
        }
    }
}
