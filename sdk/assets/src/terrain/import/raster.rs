//! The samples of a map file, as they are stored.

/// The most samples along a side of a map.
pub const MAX_SIDE: usize = 16_385;
/// The most samples in a map.
pub const MAX_SAMPLES: usize = 8193 * 8193;

const SURVEYED_ROWS: usize = 256;

/// Why a file is not a map, to follow its name.
pub type Cause = String;

/// How one channel of one sample is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    F32,
    F64,
}

impl Number {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }

    /// Its name, for users.
    pub fn name(self) -> String {
        let kind = match self {
            Self::U8 | Self::U16 | Self::U32 => "",
            Self::I8 | Self::I16 | Self::I32 => " signed",
            Self::F32 | Self::F64 => " float",
        };
        format!("{}-bit{kind}", 8 * self.bytes())
    }

    /// The values of a run of these numbers.
    pub fn decode(self, bytes: &[u8], big_endian: bool) -> Vec<f32> {
        fn each<const N: usize>(
            bytes: &[u8],
            big_endian: bool,
            value: impl Fn([u8; N]) -> f32,
        ) -> Vec<f32> {
            let numbers = bytes.as_chunks::<N>().0.iter().copied();
            let reversed = |number: [u8; N]| std::array::from_fn(|byte| number[N - 1 - byte]);
            match big_endian {
                true => numbers.map(reversed).map(value).collect(),
                false => numbers.map(value).collect(),
            }
        }
        match self {
            Self::U8 => each(bytes, big_endian, |bytes| u8::from_le_bytes(bytes).into()),
            Self::I8 => each(bytes, big_endian, |bytes| i8::from_le_bytes(bytes).into()),
            Self::U16 => each(bytes, big_endian, |bytes| u16::from_le_bytes(bytes).into()),
            Self::I16 => each(bytes, big_endian, |bytes| i16::from_le_bytes(bytes).into()),
            Self::U32 => each(bytes, big_endian, |bytes| u32::from_le_bytes(bytes) as f32),
            Self::I32 => each(bytes, big_endian, |bytes| i32::from_le_bytes(bytes) as f32),
            Self::F32 => each(bytes, big_endian, f32::from_le_bytes),
            Self::F64 => each(bytes, big_endian, |bytes| f64::from_le_bytes(bytes) as f32),
        }
    }
}

/// Rows of samples, each from the west.
#[derive(Debug)]
pub struct Raster {
    /// The name of the file's format, for users.
    pub format: &'static str,
    pub width: usize,
    pub height: usize,
    /// A sample's width over its length, on the ground.
    pub sample_aspect: f32,
    /// The first row is the south edge, and not the north.
    pub south_first: bool,
    /// Grey; grey and alpha; red, green and blue; or those and alpha.
    pub channels: usize,
    pub number: Number,
    pub big_endian: bool,
    /// A channel's value in white.
    pub white: f32,
    /// What marks a sample that could not be measured, though there is land.
    pub void: Option<f32>,
    /// What marks a sample with no data, which may be a void or lie outside the land.
    pub blank: Option<f32>,
    pub bytes: Vec<u8>,
}

/// Refuses a size past the limits, before anything is allocated for it.
pub fn check_size(width: usize, height: usize) -> Result<(), Cause> {
    if width == 0 || height == 0 {
        Err(format!("it is {width} x {height}, so it has no samples"))
    } else if width.max(height) > MAX_SIDE || width * height > MAX_SAMPLES {
        let side = MAX_SAMPLES.isqrt();
        Err(format!(
            "it is {width} x {height}, and the limit is {side} x {side}, or as many samples with \
             at most {MAX_SIDE} along a side"
        ))
    } else {
        Ok(())
    }
}

impl Raster {
    /// Square, grey, big-endian samples, all of which are heights.
    pub fn new(
        format: &'static str,
        (width, height): (usize, usize),
        number: Number,
        bytes: Vec<u8>,
    ) -> Self {
        let white = match number {
            Number::U8 => u8::MAX.into(),
            Number::F32 | Number::F64 => 1.0,
            _ => u16::MAX.into(),
        };
        Self {
            format,
            width,
            height,
            sample_aspect: 1.0,
            south_first: false,
            channels: 1,
            number,
            big_endian: true,
            white,
            void: None,
            blank: None,
            bytes,
        }
    }

    /// Rows spread over the map, which are enough to tell what kind of map it is.
    pub fn surveyed_rows(&self) -> impl Iterator<Item = usize> + use<> {
        (0..self.height).step_by(self.height.div_ceil(SURVEYED_ROWS))
    }

    /// One value for each sample of the row that is `y` from the north, from its red, green and
    /// blue. A wholly transparent sample is NaN.
    pub fn row(&self, y: usize, value: impl Fn([f32; 3]) -> f32) -> Vec<f32> {
        let y = if self.south_first { self.height - 1 - y } else { y };
        let length = self.width * self.channels * self.number.bytes();
        let numbers = self.number.decode(&self.bytes[y * length..][..length], self.big_endian);
        let sample = |channels: &[f32]| match *channels {
            [_, 0.0] | [_, _, _, 0.0] => f32::NAN,
            [red, green, blue, ..] => value([red, green, blue]),
            _ => value([channels[0]; 3]),
        };
        match self.channels {
            1 => numbers.into_iter().map(|grey| value([grey; 3])).collect(),
            count => numbers.chunks_exact(count).map(sample).collect(),
        }
    }
}
