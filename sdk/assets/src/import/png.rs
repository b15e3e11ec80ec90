//! Reading PNG files, in all their forms, as 8-bit colours.

use crate::files::{self, FileError};
use crate::model::picture::{Indexed, MAX_PIXELS, Picture};
use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};
use std::io::Cursor;
use std::path::Path;

/// The largest PNG file, in bytes.
pub(super) const MAX_BYTES: u64 = 64 << 20;

impl Picture {
    /// Reads a PNG file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::decode(&files::read(path, MAX_BYTES)?, path)
    }

    /// Decodes a PNG file that came from `path`.
    pub fn decode(bytes: &[u8], path: &Path) -> Result<Self, FileError> {
        decode(bytes).map_err(|cause| FileError::Invalid {
            name: path.display().to_string(),
            message: format!("cannot read it as a PNG picture: {cause}"),
        })
    }
}

fn decode(bytes: &[u8]) -> Result<Picture, String> {
    let cause = |error: DecodingError| error.to_string();
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(cause)?;
    let (width, height) = (header.width as usize, header.height as usize);
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(format!("it is {width} x {height}, and the limit is {MAX_PIXELS} pixels"));
    }
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::EXPAND);
    }
    let mut reader = decoder.read_info().map_err(cause)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too big")?];
    let frame = reader.next_frame(&mut samples).map_err(cause)?;
    samples.truncate(frame.buffer_size());
    let (width, height) = (frame.width as usize, frame.height as usize);
    if frame.color_type != ColorType::Indexed {
        let pixels = direct_colors(samples, frame.color_type, frame.bit_depth);
        return Ok(Picture { width, height, pixels, indexed: None });
    }

    let info = reader.info();
    let palette = info.palette.as_deref().unwrap_or_default().as_chunks().0.to_vec();
    let alphas = info.trns.as_deref().unwrap_or_default();
    let rows = samples.chunks(frame.line_size);
    let entries: Vec<u8> = rows.flat_map(|row| unpack(row, frame.bit_depth).take(width)).collect();
    let color = |&entry: &u8| {
        let &[red, green, blue] = palette.get(usize::from(entry))?;
        Some([red, green, blue, *alphas.get(usize::from(entry)).unwrap_or(&u8::MAX)])
    };
    let pixels = entries.iter().map(color).collect::<Option<_>>();
    let pixels = pixels.ok_or("a pixel lies past the end of its palette")?;
    Ok(Picture { width, height, pixels, indexed: Some(Indexed { palette, entries }) })
}

/// The samples in a row, which packs them from the top bits down.
fn unpack(row: &[u8], depth: BitDepth) -> impl Iterator<Item = u8> {
    let bits = depth as u8;
    row.iter().flat_map(move |&byte| (0..8 / bits).map(move |at| byte << (at * bits) >> (8 - bits)))
}

fn direct_colors(mut samples: Vec<u8>, color_type: ColorType, depth: BitDepth) -> Vec<[u8; 4]> {
    if depth == BitDepth::Sixteen {
        // The high byte is the 8-bit level, whether the writer repeated that or padded it.
        samples = samples.into_iter().step_by(2).collect();
    }
    let pixel = |samples: &[u8]| match *samples {
        [grey] => [grey, grey, grey, u8::MAX],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, u8::MAX],
        _ => [samples[0], samples[1], samples[2], samples[3]],
    };
    samples.chunks_exact(color_type.samples()).map(pixel).collect()
}
