//! Telling the formats of map files apart, and reading PNG.

use super::raster::{Cause, Number, Raster, check_size};
use super::{MapOptions, esri, geotiff, netpbm, raw};
use crate::terrain::math::cosine;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// The endings of the names of map files.
pub const EXTENSIONS: [&str; 13] =
    ["png", "pgm", "ppm", "pnm", "tif", "tiff", "asc", "hgt", "r8", "r16", "r32", "f32", "raw"];
/// What a text editor may put at the start of a file.
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// What follows the last dot of a file's name, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a map. Raw formats are known by their names, and others by their first bytes.
pub fn read(path: &Path, options: &MapOptions) -> Result<Raster, Cause> {
    let mut file = BufReader::new(File::open(path).map_err(cause)?);
    let is_said_raw = options.width.is_some() || options.samples.is_some();
    let ending = extension(path);
    let has_header = |read: fn(BufReader<File>) -> Result<Raster, Cause>, file| match is_said_raw {
        true => Err("it has a header, and `--width` and `--samples` are for raw maps".into()),
        false => read(file),
    };
    match (ending.as_str(), file.fill_buf().map_err(cause)?) {
        (_, []) => Err("it is empty".into()),
        (_, [0x89, b'P', b'N', b'G', ..]) => has_header(read_png, file),
        (_, [b'P', b'K', 3, 4, ..] | [0x1F, 0x8B, 8, 0 | 8, ..]) => {
            Err("it is a compressed archive: unpack it first".into())
        }
        ("hgt", _) => {
            let sample_aspect = latitude(path).map_or(1.0, cosine);
            Ok(Raster { sample_aspect, ..raw::read_srtm(file, options)? })
        }
        ("r8" | "r16" | "r32" | "f32" | "raw", _) => raw::read(file, &ending, options),
        (_, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..]) => {
            has_header(geotiff::read, file)
        }
        (_, [0xFF, 0xD8, 0xFF, ..]) => Err("it is a JPEG: save it as a PNG".into()),
        (_, start) => {
            let text = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(start);
            let read = match text {
                [b'P', b'2' | b'3' | b'5' | b'6', ..] => netpbm::read,
                _ if esri::is_header(text) => esri::read,
                _ if is_said_raw => return raw::read(file, &ending, options),
                _ => return Err(UNKNOWN.into()),
            };
            let mark = start.len() - text.len();
            file.consume(mark);
            has_header(read, file)
        }
    }
}

const UNKNOWN: &str = "it is not a PNG, PGM, PPM, GeoTIFF or ESRI ASCII file, and is not named \
                       .hgt, .raw, .r8, .r16 or .r32";

/// Degrees north of the middle of an SRTM tile, whose name has its south-west corner: `N44W072`.
fn latitude(path: &Path) -> Option<f32> {
    let name = path.file_name()?.as_encoded_bytes().to_ascii_uppercase();
    name.windows(7).find_map(|corner| {
        let &[side @ (b'N' | b'S'), tens, ones, b'E' | b'W', ref longitude @ ..] = corner else {
            return None;
        };
        let is_number = [tens, ones].iter().chain(longitude).all(u8::is_ascii_digit);
        let degrees = is_number.then(|| f32::from(10 * (tens - b'0') + (ones - b'0')))?;
        let middle = if side == b'N' { 0.5 + degrees } else { 0.5 - degrees };
        (middle.abs() < 90.0).then_some(middle)
    })
}

pub fn cause(error: io::Error) -> Cause {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "it is cut short".into(),
        _ => error.to_string(),
    }
}

/// Reads exactly `length` bytes.
pub fn read_bytes(file: impl Read, length: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::with_capacity(length);
    file.take(length as u64).read_to_end(&mut bytes).map_err(cause)?;
    if bytes.len() == length { Ok(bytes) } else { Err(cause(io::ErrorKind::UnexpectedEof.into())) }
}

fn read_png(file: BufReader<File>) -> Result<Raster, Cause> {
    let damaged = |error| match error {
        png::DecodingError::IoError(error) => cause(error),
        error => format!("the PNG is damaged: {error}"),
    };
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    check_size(header.width as usize, header.height as usize)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too big for this host")?];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    let number = if frame.bit_depth == png::BitDepth::Sixteen { Number::U16 } else { Number::U8 };
    let size = (frame.width as usize, frame.height as usize);
    Ok(Raster { channels: frame.color_type.samples(), ..Raster::new("PNG", size, number, bytes) })
}
