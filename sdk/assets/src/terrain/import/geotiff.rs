//! TIFF, with GeoTIFF's tags for the shape of a sample and GDAL's for no data.

use super::esri::ground_aspect;
use super::formats::cause;
use super::raster::{Cause, MAX_SAMPLES, Number, Raster, check_size};
use super::tiff_chunks;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use tiff::decoder::{Decoder, Limits};
use tiff::tags::{SampleFormat, Tag};
use tiff::{ColorType, TiffError, TiffResult};

/// The most bytes of samples: the largest map, in floats.
const MAX_BYTES: usize = 4 * MAX_SAMPLES;
/// The GeoTIFF key for the kind of coordinates, and its value for latitude and longitude.
const MODEL_TYPE_KEY: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const CURE: &str = "convert it with `gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE`";

pub fn read(file: BufReader<File>) -> Result<Raster, Cause> {
    let mut tiff = open(file).map_err(describe)?;
    let (width, height) = tiff.dimensions().map_err(describe)?;
    let size = (width as usize, height as usize);
    check_size(size.0, size.1)?;
    let (number, channels) = kind_of_sample(&mut tiff)?;
    let length = size.0 * size.1 * channels * number.bytes();
    if length > MAX_BYTES {
        return Err(format!("its samples take {length} bytes, and the limit is {MAX_BYTES}"));
    }
    let chunks = tiff_chunks::places(&mut tiff).map_err(describe)?;
    if chunks.iter().any(|&(_, length)| length == 0) {
        return Err(format!("it is sparse, with parts left out: {CURE}"));
    }
    if short(&mut tiff, Tag::Orientation).is_some_and(|orientation| orientation != 1) {
        return Err(format!("it is stored turned or mirrored: {CURE}"));
    }
    let bytes = match tiff_chunks::unpacked(&mut tiff, number, length).map_err(describe)? {
        Some(file) => {
            open(Cursor::new(file)).and_then(|mut tiff| samples(&mut tiff, number, length))
        }
        None => samples(&mut tiff, number, length),
    };
    let (sample_aspect, south_first) = placing(&mut tiff, height)?;
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).unwrap_or_default();
    Ok(Raster {
        sample_aspect,
        south_first,
        channels,
        big_endian: cfg!(target_endian = "big"),
        blank: no_data.trim().parse::<f64>().ok().map(|blank| blank as f32),
        ..Raster::new("TIFF", size, number, bytes.map_err(describe)?)
    })
}

fn open<R: Read + Seek>(file: R) -> TiffResult<Decoder<R>> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_BYTES;
    limits.intermediate_buffer_size = MAX_BYTES;
    Ok(Decoder::new(file)?.with_limits(limits))
}

fn describe(error: TiffError) -> Cause {
    match error {
        TiffError::IoError(error) => cause(error),
        TiffError::UnsupportedError(error) => format!("{error}: {CURE}"),
        error => format!("the TIFF is damaged: {error}"),
    }
}

/// The first value of a tag.
fn short(tiff: &mut Decoder<impl Read + Seek>, tag: Tag) -> Option<u16> {
    tiff.find_tag_unsigned_vec(tag).ok()??.first().copied()
}

/// How each channel is stored, and how many there are.
fn kind_of_sample(tiff: &mut Decoder<impl Read + Seek>) -> Result<(Number, usize), Cause> {
    let has_alpha = matches!(short(tiff, Tag::ExtraSamples), Some(1 | 2));
    let (bits, channels) = match tiff.colortype().map_err(describe)? {
        ColorType::Gray(bits) => (bits, 1),
        ColorType::Multiband { bit_depth, num_samples: 2 } if has_alpha => (bit_depth, 2),
        ColorType::RGB(bits) => (bits, 3),
        ColorType::RGBA(bits) => (bits, 4),
        _ => {
            return Err(format!(
                "its bands are not one of heights, or red, green and blue: {CURE}"
            ));
        }
    };
    let number = match (tiff.image_buffer_layout().map_err(describe)?.sample_format, bits) {
        (SampleFormat::Uint, 8) => Number::U8,
        (SampleFormat::Int, 8) => Number::I8,
        (SampleFormat::Uint, 16) => Number::U16,
        (SampleFormat::Int, 16) => Number::I16,
        (SampleFormat::Uint, 32) => Number::U32,
        (SampleFormat::Int, 32) => Number::I32,
        (SampleFormat::IEEEFP, 32) => Number::F32,
        (SampleFormat::IEEEFP, 64) => Number::F64,
        _ => return Err(format!("its samples are an unusual kind of {bits} bits: {CURE}")),
    };
    Ok((number, channels))
}

/// All `length` bytes of the samples, with the channels of each together.
fn samples(
    tiff: &mut Decoder<impl Read + Seek>,
    number: Number,
    length: usize,
) -> TiffResult<Vec<u8>> {
    let layout = tiff.image_buffer_layout()?;
    if layout.complete_len < length || layout.complete_len > 2 * length {
        return Err(TiffError::LimitsExceeded);
    }
    let mut bytes = vec![0; layout.complete_len];
    tiff.read_image_bytes(&mut bytes)?;
    if layout.planes == 1 {
        return Ok(bytes);
    }
    let planes: Vec<_> = bytes[..length].chunks(layout.len).collect();
    let channels =
        |start| planes.iter().flat_map(move |plane| &plane[start..start + number.bytes()]);
    Ok((0..layout.len).step_by(number.bytes()).flat_map(channels).copied().collect())
}

/// A sample's width over its length on the ground, and whether the first row is the south edge.
fn placing(tiff: &mut Decoder<impl Read + Seek>, rows: u32) -> Result<(f32, bool), Cause> {
    let [scale, tie, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
    // How far east each column is from the last, how far north each row, and where the first row is.
    let (east, north, first_row) = match (&scale[..], &tie[..], &matrix[..]) {
        (&[east, south, ..], &[_, row, _, _, y, ..], _) => (east, -south, y + row * south),
        (&[east, south, ..], ..) => (east, -south, 0.0),
        (.., &[east, 0.0, _, _, 0.0, north, _, y, ..]) => (east, north, y),
        (.., [_, ..]) => {
            return Err("it is turned from north: straighten it with `gdalwarp`".into());
        }
        _ => return Ok((1.0, false)),
    };
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let in_degrees = keys.as_chunks().0.contains(&[MODEL_TYPE_KEY, 0, 1, GEOGRAPHIC]);
    let latitude = in_degrees.then_some(first_row + north * f64::from(rows) / 2.0);
    Ok((ground_aspect(east, north.abs(), latitude)?, north > 0.0))
}
