//! ESRI ASCII grids: lines of a name and a number, and then the heights as text, from the north-west.

use super::formats::cause;
use super::raster::{Cause, Number, Raster, check_size};
use crate::terrain::math::cosine;
use std::collections::HashMap;
use std::io::{BufRead, Read};

const NAMES: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// The longest line, which is room for a large map that is written as one.
const MAX_LINE_BYTES: u64 = 256 << 20;
/// The file does not name its units, but no survey on a projected grid is finer than this, and
/// none in degrees is coarser.
const COARSEST_DEGREES: f64 = 0.05;

/// Whether a file that starts so is a grid.
pub fn is_header(start: &[u8]) -> bool {
    let word = start.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    NAMES.iter().any(|name| name.as_bytes().eq_ignore_ascii_case(word))
}

pub fn read(mut file: impl BufRead) -> Result<Raster, Cause> {
    let mut header = Header::default();
    let mut name = None;
    let mut size = None;
    let mut bytes = Vec::new();
    let mut line = String::new();
    for line_number in 1.. {
        line.clear();
        match file.by_ref().take(MAX_LINE_BYTES).read_line(&mut line).map_err(cause)? as u64 {
            0 => break,
            MAX_LINE_BYTES => {
                return Err(format!("line {line_number} is over the limit of 256 MB"));
            }
            _ => {}
        }
        let misplaced = |word: &str| {
            let word: String = word.chars().take(20).collect();
            format!("line {line_number} has {word:?} where a number belongs")
        };
        for word in line.split_ascii_whitespace() {
            if size.is_none() && name.is_none() {
                name = NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(word));
                if name.is_some() {
                    continue;
                }
            }
            let value = number(word).ok_or_else(|| misplaced(word))?;
            if let Some(name) = name.take() {
                header.0.insert(name, value);
                continue;
            }
            let (width, height) = match size {
                Some(size) => size,
                None => *size.insert(header.size()?),
            };
            if bytes.len() == 4 * width * height {
                return Err(format!(
                    "it has more than the {width} x {height} heights of its header"
                ));
            }
            bytes.extend((value as f32).to_be_bytes());
        }
    }
    let (width, height) = header.size()?;
    if bytes.len() < 4 * width * height {
        return Err(format!(
            "it is cut short, at {} of {width} x {height} heights",
            bytes.len() / 4
        ));
    }
    Ok(Raster {
        sample_aspect: header.sample_aspect(height)?,
        blank: header.0.get("nodata_value").map(|&blank| blank as f32),
        ..Raster::new("ESRI ASCII", (width, height), Number::F32, bytes)
    })
}

/// Tools write a decimal comma where that is the custom.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replacen(',', ".", 1).parse()).ok()
}

#[derive(Default)]
struct Header(HashMap<&'static str, f64>);

impl Header {
    fn size(&self) -> Result<(usize, usize), Cause> {
        let count = |name| self.0.get(name).ok_or(format!("its header has no `{name}`"));
        let size = (*count("ncols")? as usize, *count("nrows")? as usize);
        check_size(size.0, size.1).map(|()| size)
    }

    fn sample_aspect(&self, rows: usize) -> Result<f32, Cause> {
        let either = |first, second| self.0.get(first).or(self.0.get(second)).copied();
        let width = either("dx", "cellsize").unwrap_or(1.0);
        let length = either("dy", "cellsize").unwrap_or(1.0);
        let west = either("xllcorner", "xllcenter").unwrap_or(0.0);
        let latitude = either("yllcorner", "yllcenter").unwrap_or(0.0) + length * rows as f64 / 2.0;
        let in_degrees = length < COARSEST_DEGREES && west.abs() <= 360.0 && latitude.abs() < 90.0;
        ground_aspect(width, length, in_degrees.then_some(latitude))
    }
}

/// The width of a sample over its length, on the ground. With a latitude, both are in degrees.
pub fn ground_aspect(width: f64, length: f64, latitude: Option<f64>) -> Result<f32, Cause> {
    let aspect = (width / length) as f32 * latitude.map_or(1.0, |degrees| cosine(degrees as f32));
    match (0.001..=1000.0).contains(&aspect) {
        true => Ok(aspect),
        false => Err(format!("its samples are {width} by {length}, which is no shape for a map")),
    }
}
