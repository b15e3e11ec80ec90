//! The ways in which a picture's colours stand for heights.

use super::MapOptions;
use super::raster::{Cause, Number, Raster};
use std::ops::RangeInclusive;

/// The reds that Terrarium gives to heights on Earth, from the deepest trench to the highest peak.
const TERRARIUM_REDS: RangeInclusive<f32> = 84.0..=163.0;
/// Where red changes in a Terrarium tile, green wraps round. In a tinted picture it hardly moves.
const LEAST_MEAN_WRAP: f32 = 48.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    Brightness,
    /// Tenths of a metre above -10,000, in 24 bits.
    TerrainRgb,
    /// 256ths of a metre above -32,768, in 24 bits.
    Terrarium,
}

impl Coding {
    /// The one that the options name, or else the one that the colours show.
    pub fn of(raster: &Raster, options: &MapOptions) -> Result<Self, Cause> {
        let colors = surveyed_colors(raster);
        let is_grey = colors.iter().all(|&[red, green, blue]| red == green && green == blue);
        match (options.terrain_rgb, options.terrarium) {
            (true, true) => Err("it cannot be both Terrain-RGB and Terrarium".into()),
            (true, _) if is_grey => Err("it is grey, so it is not Terrain-RGB".into()),
            (_, true) if is_grey => Err("it is grey, so it is not Terrarium".into()),
            (true, _) => Ok(Self::TerrainRgb),
            (_, true) => Ok(Self::Terrarium),
            _ if is_grey || raster.white != 255.0 => Ok(Self::Brightness),
            _ if is_terrain_rgb(&colors) => Ok(Self::TerrainRgb),
            _ if is_terrarium(&colors) => Ok(Self::Terrarium),
            _ => Ok(Self::Brightness),
        }
    }

    /// The heights of a row. Black is far below any sea bed in the two 24-bit codings, and marks a
    /// void.
    pub fn row(self, raster: &Raster, y: usize) -> Vec<f32> {
        let packed = |color: [f32; 3], zero: i32, per_metre: f32| {
            let [red, green, blue] =
                color.map(|channel| (channel * 255.0 / raster.white + 0.5) as i32);
            match red << 16 | green << 8 | blue {
                0 => f32::NAN,
                number => (number - zero) as f32 / per_metre,
            }
        };
        match self {
            Self::Brightness if raster.channels < 3 => raster.row(y, |[grey, ..]| grey),
            // The weights are in 256ths, so that a grey gives exactly its own value.
            Self::Brightness => raster
                .row(y, |[red, green, blue]| (54.0 * red + 183.0 * green + 19.0 * blue) / 256.0),
            Self::TerrainRgb => raster.row(y, |color| packed(color, 100_000, 10.0)),
            Self::Terrarium => raster.row(y, |color| packed(color, 32_768 * 256, 256.0)),
        }
    }

    /// What a file's samples were taken for, in words for its user.
    pub fn name(self, raster: &Raster) -> String {
        match self {
            Self::TerrainRgb => "Terrain-RGB".into(),
            Self::Terrarium => "Terrarium".into(),
            Self::Brightness if raster.channels >= 3 => "brightness".into(),
            Self::Brightness if raster.format == "raw" && raster.number != Number::U8 => {
                let order = if raster.big_endian { "big" } else { "little" };
                format!("{} {order}-endian", raster.number.name())
            }
            Self::Brightness => raster.number.name(),
        }
    }
}

/// The colours of some rows, leaving out what is black or transparent.
fn surveyed_colors(raster: &Raster) -> Vec<[f32; 3]> {
    if raster.channels < 3 {
        return Vec::new();
    }
    let colors = |y| {
        let [red, green, blue] = [0, 1, 2].map(|channel| raster.row(y, |color| color[channel]));
        (0..raster.width).map(move |x| [red[x], green[x], blue[x]])
    };
    let is_shown = |color: &[f32; 3]| !color[0].is_nan() && *color != [0.0; 3];
    raster.surveyed_rows().flat_map(colors).filter(is_shown).collect()
}

/// Dry land has a red of 1 or 2, and only the deep sea has 0.
fn is_terrain_rgb(colors: &[[f32; 3]]) -> bool {
    let count =
        |reds: RangeInclusive<f32>| colors.iter().filter(|[red, ..]| reds.contains(red)).count();
    100 * count(0.0..=2.0) >= 99 * colors.len() && 2 * count(1.0..=2.0) > colors.len()
}

fn is_terrarium(colors: &[[f32; 3]]) -> bool {
    let earthly = colors.iter().filter(|[red, ..]| TERRARIUM_REDS.contains(red)).count();
    let carries = colors.windows(2).filter(|pair| pair[0][0] != pair[1][0]);
    let wraps: Vec<_> = carries.map(|pair| (pair[0][1] - pair[1][1]).abs()).collect();
    100 * earthly >= 99 * colors.len()
        && wraps.iter().sum::<f32>() >= LEAST_MEAN_WRAP * wraps.len() as f32
}
