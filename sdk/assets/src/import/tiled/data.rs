//! A layer's tiles, in each of Tiled's encodings.

use super::document::Node;
use axel8_sdk::Flip;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;
use std::error::Error;
use std::io::Read;

/// A tile's number, and the flips that Tiled keeps in its top bits. The fourth is for hexagons.
pub fn split_flips(word: u32) -> (u32, Flip) {
    let flag = |bit: u32| word >> bit & 1 != 0;
    (word & 0x0FFF_FFFF, Flip { x: flag(31), y: flag(30), transposed: flag(29) })
}

/// The `count` words of a layer or of one of its chunks.
pub fn words(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>, String> {
    let words =
        decode(layer, data, count).map_err(|cause| format!("cannot read its tiles: {cause}"))?;
    if words.len() != count {
        return Err(format!("its size is {count} cells, and its data is for another number"));
    }
    Ok(words)
}

fn decode(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>, Box<dyn Error>> {
    let word = |value: &Value| match value {
        Value::String(text) => Ok(text.trim().parse()?),
        other => Ok(other.as_u64().ok_or("one is not a number")?.try_into()?),
    };
    let text = match data {
        Value::Array(values) => return values.iter().map(word).collect(),
        other => other.as_str().unwrap_or_default().trim(),
    };
    if layer.text("encoding") != "base64" {
        return text.split_terminator(',').map(|word| Ok(word.trim().parse()?)).collect();
    }
    let packed = STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let reader: Box<dyn Read> = match layer.text("compression") {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("{other:?} is an unknown compression").into()),
    };
    // One word too many is enough to tell that there are too many.
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
