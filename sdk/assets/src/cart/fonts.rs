//! Fonts.

use super::context::Context;
use super::sprites::{HALF_SOLID, layout};
use crate::files::FileError;
use crate::hex::Hex;
use crate::import::{self, font_grid};
use crate::model::picture::Coloring;
use crate::model::{Asset, font};
use crate::source::{Named, Text};
use serde::Deserialize;
use std::path::Path;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Font<'a> {
    file: Text<'a>,
    characters: Option<Text<'a>>,
    line_height: Option<u8>,
    /// The size of an outline font.
    pixels: Option<u8>,
    /// The size of a picture's cells. It and the rest are only for pictures.
    size: Option<(u16, u16)>,
    margin: Option<u16>,
    spacing: Option<u16>,
    key: Option<Hex>,
    monospace: Option<bool>,
}

pub fn convert(context: &mut Context, fonts: &Named<Font>) -> Result<(), FileError> {
    for (name, fields) in fonts.iter() {
        let path = context.input(&fields.file)?;
        let mut font = match fields {
            Font { size: Some(_), pixels: None, .. } => fields.read_picture(&path)?,
            Font {
                size: None, margin: None, spacing: None, key: None, monospace: None, ..
            } => import::font(&path, fields.pixels, fields.characters.as_deref())?,
            _ => {
                let cause = "an outline font takes `pixels`, and only a picture takes `size` and the fields that go with it";
                return Err(context.source.error(name, cause));
            }
        };
        font.line_height = fields.line_height.unwrap_or(font.line_height);
        context.add(name, Asset::Font(font))?;
    }
    Ok(())
}

impl Font<'_> {
    fn read_picture(&self, path: &Path) -> Result<font::Font, FileError> {
        let invalid = |cause| FileError::invalid(path.display(), cause);
        let mut picture = import::picture(path)?;
        let (margin, spacing) = (self.margin.unwrap_or(0), self.spacing.unwrap_or(0));
        let layout = layout(picture.size(), self.size, margin, spacing).map_err(invalid)?;
        picture
            .settle_holes(Coloring { key: self.key, alpha: Some(HALF_SOLID), reduce: None })
            .map_err(invalid)?;
        font_grid::read(&picture, layout, self.characters.as_deref(), self.monospace == Some(true))
            .map_err(invalid)
    }
}
