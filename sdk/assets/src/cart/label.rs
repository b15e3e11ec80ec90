//! `label`: the picture that stands for a cartridge, as its icon and its page's cover.

use super::context::Context;
use crate::import;
use crate::model::picture::Picture;
use axel8_files::{FileError, Manifest};
use base64::prelude::{BASE64_STANDARD, Engine};

/// The picture as the manifest holds it. It is encoded afresh, so no note in the file comes along.
pub fn convert(context: &mut Context, name: &str) -> Result<String, FileError> {
    let picture = import::picture(&context.input(name)?)?;
    encode(&picture).map(|png| BASE64_STANDARD.encode(png)).map_err(context.blame(name))
}

fn encode(&Picture { width, height, ref pixels, .. }: &Picture) -> Result<Vec<u8>, String> {
    let limit = Manifest::MAX_LABEL_SIDE;
    if width.max(height) > limit {
        return Err(format!(
            "it is {width} x {height}: shrink it to {limit} pixels a side or fewer"
        ));
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let written =
        encoder.write_header().and_then(|mut it| it.write_image_data(pixels.as_flattened()));
    written.map_err(|error| error.to_string())?;
    let limit = Manifest::MAX_LABEL_BYTES;
    if file.len() > limit {
        return Err(format!(
            "it packs to {} bytes, and the limit is {limit}: shrink it",
            file.len()
        ));
    }
    Ok(file)
}
