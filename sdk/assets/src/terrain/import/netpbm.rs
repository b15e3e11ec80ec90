//! PGM and PPM pictures, in binary or as text, with any maximum.

use super::formats::{cause, read_bytes};
use super::raster::{Cause, Number, Raster, check_size};
use std::io::{BufRead, Read};

/// The most bytes of header, comments included.
const MAX_HEADER_BYTES: u64 = 1 << 20;
/// The most bytes of text for each number after the header.
const MAX_NUMBER_BYTES: u64 = 32;

/// Reads a file that begins with `P2`, `P3`, `P5` or `P6`.
pub fn read(mut file: impl BufRead) -> Result<Raster, Cause> {
    let kind = read_bytes(&mut file, 2)?[1];
    let mut header = file.by_ref().take(MAX_HEADER_BYTES);
    let (width, height) = (number(&mut header)?, number(&mut header)?);
    check_size(width, height)?;
    let maximum = number(&mut header)?;
    if !(1..=u16::MAX.into()).contains(&maximum) {
        return Err(format!("its maximum is {maximum}, and must be from 1 to {}", u16::MAX));
    }
    let channels = if matches!(kind, b'3' | b'6') { 3 } else { 1 };
    let count = width * height * channels;
    let (number, bytes) = if matches!(kind, b'2' | b'3') {
        let text = file.take(MAX_HEADER_BYTES + MAX_NUMBER_BYTES * count as u64);
        (Number::U16, read_text(text, count, maximum)?)
    } else {
        let number = if maximum > u8::MAX.into() { Number::U16 } else { Number::U8 };
        (number, read_binary(file, count * number.bytes())?)
    };
    let format = if channels == 1 { "PGM" } else { "PPM" };
    let raster = Raster::new(format, (width, height), number, bytes);
    Ok(Raster { channels, white: maximum as f32, ..raster })
}

/// Reads the one space that ends the header, and the samples after it.
fn read_binary(mut file: impl BufRead, length: usize) -> Result<Vec<u8>, Cause> {
    let space = read_bytes(&mut file, 1)?;
    let mut bytes = read_bytes(&mut file, length)?;
    // A header written on Windows ends in two bytes, which shows as one byte too many.
    if let (b"\r", b'\n', &[last]) = (&space[..], bytes[0], file.fill_buf().map_err(cause)?) {
        bytes.remove(0);
        bytes.push(last);
    }
    Ok(bytes)
}

fn read_text(mut text: impl BufRead, count: usize, maximum: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::with_capacity(2 * count);
    for _ in 0..count {
        match number(&mut text)? {
            sample if sample <= maximum => bytes.extend((sample as u16).to_be_bytes()),
            sample => {
                return Err(format!("it has a sample of {sample}, over its maximum of {maximum}"));
            }
        }
    }
    Ok(bytes)
}

/// Reads past spaces and comments, and then the digits of a number.
fn number(text: &mut impl BufRead) -> Result<usize, Cause> {
    let mut value = None;
    let mut in_comment = false;
    loop {
        let next = text.fill_buf().map_err(cause)?.first().copied();
        match (next, value) {
            (None, None) => return Err("it is cut short".into()),
            (Some(byte), _) if in_comment => in_comment = !matches!(byte, b'\n' | b'\r'),
            (Some(digit @ b'0'..=b'9'), _) => {
                let tens = value.unwrap_or(0_usize).saturating_mul(10);
                value = Some(tens.saturating_add((digit - b'0').into()));
            }
            (_, Some(value)) => return Ok(value),
            (Some(b'#'), None) => in_comment = true,
            (Some(byte), None) if byte.is_ascii_whitespace() => {}
            (Some(byte), None) => {
                return Err(format!(
                    "it has '{}' where a whole number belongs",
                    byte.escape_ascii()
                ));
            }
        }
        text.consume(1);
    }
}
