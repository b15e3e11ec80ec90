//! Sprites, sheets of them and their animations, from pictures or from text.

use super::context::Context;
use crate::files::FileError;
use crate::hex::Hex;
use crate::import::symbols::{read_legend, read_rows, read_symbols};
use crate::import::{self, Frames, Tag};
use crate::model::grid::{Grid, check_size};
use crate::model::picture::Coloring;
use crate::model::sheet::{self, Layout, Pixels};
use crate::model::{Asset, Id};
use crate::source::{Entries, Named, Text};
use axel8_sdk::spec::FRAMES_PER_SECOND;
use serde::Deserialize;
use std::collections::HashMap;

const TICKS_PER_SECOND: u32 = axel8_sdk::Animation::TICKS_PER_SECOND;
/// The least alpha that is drawn in a PNG, unless `cart.ron` says otherwise.
pub const HALF_SOLID: u8 = 128;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Sheet<'a> {
    file: Option<Text<'a>>,
    #[serde(default)]
    legend: Entries<char, Text<'a>>,
    rows: Option<Vec<Text<'a>>>,
    size: Option<(u16, u16)>,
    #[serde(default)]
    margin: u16,
    #[serde(default)]
    spacing: u16,
    key: Option<Hex>,
    alpha: Option<u8>,
    reduce: Option<u16>,
    #[serde(default)]
    animations: Named<'a, Animation>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Animation {
    sprites: Vec<u16>,
    /// For how long each shows.
    frames: Option<u8>,
    repeat: Option<bool>,
}

/// Sprites of one size, and the animations that their file has.
struct Cut {
    size: (usize, usize),
    sprites: Vec<Pixels>,
    tags: Vec<Tag>,
}

/// Gives the sheets by name, for maps to take their tiles from.
pub fn convert<'a>(
    context: &mut Context,
    sheets: &'a Named<Sheet>,
) -> Result<HashMap<&'a str, Id>, FileError> {
    sheets.iter().map(|(name, sheet)| Ok((&**name, sheet.add(context, name)?))).collect()
}

impl Sheet<'_> {
    fn add(&self, context: &mut Context, name: &str) -> Result<Id, FileError> {
        let Cut { size, sprites, tags } = match (&self.file, &self.rows) {
            (Some(file), None) if self.legend.is_empty() => self.read_file(context, name, file)?,
            (None, Some(rows)) => self.read_text(context, name, rows)?,
            _ => {
                return Err(context
                    .source
                    .error(name, "a sprite needs either `file`, or `legend` and `rows`"));
            }
        };
        let count = sprites.len();
        let sheet = sheet::Sheet::new(size, sprites).map_err(context.blame(name))?;
        let is_array = self.size.is_some() || count > 1;
        let id =
            context.add(name, if is_array { Asset::Sheet(sheet) } else { Asset::Sprite(sheet) })?;

        for Tag { name: tag, steps, repeats } in tags {
            let in_ticks = |(sprite, milliseconds): (u16, u16)| {
                (sprite, u32::from(milliseconds) * (TICKS_PER_SECOND / 1000))
            };
            let animation = sheet::Animation::new(id, steps.into_iter().map(in_ticks), repeats);
            context.add_part(
                name,
                &tag,
                Asset::Animation(animation.map_err(context.blame(name))?),
            )?;
        }
        for (part, animation) in self.animations.iter() {
            let animation = animation.read(id, count).map_err(context.blame(part))?;
            context.add_part(name, part, Asset::Animation(animation))?;
        }
        Ok(id)
    }

    fn read_file(&self, context: &mut Context, name: &str, file: &str) -> Result<Cut, FileError> {
        let Frames { mut picture, count, tags } = import::frames(&context.input(file)?)?;
        let blame = context.blame(file);
        let in_file = |cause| blame(format!("{file}: {cause}"));
        let frame = (picture.width, picture.height / count);
        check_size(frame.0, frame.1).map_err(in_file)?;
        let layout =
            layout(frame, self.size, self.margin, self.spacing).map_err(context.blame(name))?;
        if count > 1 && layout.size != frame {
            return Err(in_file(
                "its frames are its sprites: leave out `size`, `margin` and `spacing`".into(),
            ));
        }
        picture.keep_only(layout);
        let alpha = self.alpha.or(tags.is_none().then_some(HALF_SOLID));
        let coloring = Coloring { key: self.key, alpha, reduce: self.reduce };
        let grid = context.palette.paint(picture, coloring).map_err(in_file)?;
        let sprites = layout.cut(&grid).map_err(context.blame(name))?;
        Ok(Cut { size: layout.size, sprites, tags: tags.unwrap_or_default() })
    }

    fn read_text(
        &self,
        context: &mut Context,
        name: &str,
        rows: &[Text],
    ) -> Result<Cut, FileError> {
        let source = context.source;
        if self.key.is_some() || self.alpha.is_some() || self.reduce.is_some() {
            return Err(source.error(name, "only a `file` takes `key`, `alpha` and `reduce`"));
        }
        let legend = read_legend(source, name, &self.legend, |color| {
            context.palette.entry_for_text(color).map_err(|cause| source.error(color, cause))
        })?;
        let grid: Grid<u8> =
            read_rows(source, name, rows.iter().map(|row| read_symbols(source, row, &legend)))?;
        let layout = layout((grid.width, grid.height), self.size, self.margin, self.spacing)
            .map_err(context.blame(name))?;
        let sprites = layout.cut(&grid).map_err(context.blame(name))?;
        Ok(Cut { size: layout.size, sprites, tags: Vec::new() })
    }
}

impl Animation {
    fn read(&self, sheet: Id, count: usize) -> Result<sheet::Animation, String> {
        if let Some(sprite) = self.sprites.iter().find(|&&sprite| usize::from(sprite) >= count) {
            return Err(format!("there is no sprite {sprite}: the sheet has 0 to {}", count - 1));
        }
        let ticks = u32::from(self.frames.unwrap_or(6)) * (TICKS_PER_SECOND / FRAMES_PER_SECOND);
        let steps = self.sprites.iter().map(|&sprite| (sprite, ticks));
        sheet::Animation::new(sheet, steps, self.repeat.unwrap_or(true))
    }
}

/// How a picture of the size `whole` is cut, if the fields of `cart.ron` fit it.
pub fn layout(
    whole: (usize, usize),
    size: Option<(u16, u16)>,
    margin: u16,
    spacing: u16,
) -> Result<Layout, String> {
    let size = size.map_or(whole, |(width, height)| (width.into(), height.into()));
    let given = Layout { size, margin: margin.into(), spacing: spacing.into() };
    if given.fills(whole) {
        return Ok(given);
    }
    let mut likely =
        (0..=2).flat_map(|margin| (0..=4).map(move |spacing| Layout { size, margin, spacing }));
    let cure = match likely.find(|layout| layout.fills(whole)) {
        Some(Layout { margin, spacing, .. }) => {
            format!("they would with `margin: {margin}, spacing: {spacing}`")
        }
        None => "check `size`, `margin` and `spacing`".into(),
    };
    Err(format!(
        "its {} x {} pixels do not divide into sprites of {} x {}: {cure}",
        whole.0, whole.1, size.0, size.1
    ))
}
