//! The values in a description. Each checks itself as it is read, so an error has a line number.

use serde::Deserialize;
use std::ops::Deref;

/// A number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
pub struct Within<const MIN: i32, const MAX: i32>(pub f32);

/// From none to all.
pub type Share = Within<0, 1>;
/// A length in cells.
pub type Cells = Within<0, 1024>;
/// A length in cells that things are divided by.
pub type Size = Within<1, 1024>;
/// A height, or a change of height, in height units.
pub type Height = Within<-512, 512>;
/// A position in cells. Past the map's edge it wraps.
pub type Coordinate = Within<-2048, 2048>;

impl<const MIN: i32, const MAX: i32> TryFrom<f32> for Within<MIN, MAX> {
    type Error = String;
    fn try_from(number: f32) -> Result<Self, String> {
        if (MIN as f32..=MAX as f32).contains(&number) {
            Ok(Self(number))
        } else {
            Err(format!("{number} is out of range: write a number from {MIN} to {MAX}"))
        }
    }
}

impl<const MIN: i32, const MAX: i32> Deref for Within<MIN, MAX> {
    type Target = f32;
    fn deref(&self) -> &f32 {
        &self.0
    }
}

/// The most entries in any list.
const MAX_ENTRIES: usize = 64;

/// A list of at least `MIN` entries.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct List<T, const MIN: usize>(pub Vec<T>);

impl<T, const MIN: usize> TryFrom<Vec<T>> for List<T, MIN> {
    type Error = String;
    fn try_from(entries: Vec<T>) -> Result<Self, String> {
        match entries.len() {
            count if (MIN..=MAX_ENTRIES).contains(&count) => Ok(Self(entries)),
            count => Err(format!("this list takes {MIN} to {MAX_ENTRIES} entries, not {count}")),
        }
    }
}

/// Values at rising heights, to interpolate between.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "List<(Height, T), 1>")]
pub struct Stops<T>(pub Vec<(f32, T)>);

impl<T> TryFrom<List<(Height, T), 1>> for Stops<T> {
    type Error = &'static str;
    fn try_from(List(stops): List<(Height, T), 1>) -> Result<Self, Self::Error> {
        if stops.is_sorted_by_key(|stop| *stop.0) {
            Ok(Self(stops.into_iter().map(|(height, value)| (*height, value)).collect()))
        } else {
            Err("write these pairs in rising order of their first number")
        }
    }
}
