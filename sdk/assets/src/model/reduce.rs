//! Bringing a picture down to fewer colours.

use super::picture::{Picture, opaque};
use crate::hex::Hex;
use crate::terrain::color::Color;
use crate::terrain::palette::{Palette, histogram};
use std::collections::{BTreeMap, HashMap};

/// With more colours than this, those that are nearly the same are merged before any is chosen.
const MAX_SAMPLES: usize = 20_000;

/// Moves each pixel to the nearest of the `known` colours and of `new_colors` that it chooses.
pub fn reduce(picture: &mut Picture, mut known: Vec<Hex>, new_colors: usize) -> Result<(), String> {
    known.sort();
    let mut counts = BTreeMap::<Hex, u32>::new();
    let colors = picture.pixels.iter().filter_map(|&pixel| opaque(pixel));
    for color in colors.filter(|color| known.binary_search(color).is_err()) {
        *counts.entry(color).or_default() += 1;
    }
    if counts.len() <= new_colors {
        return Ok(());
    }
    if known.is_empty() && new_colors == 0 {
        return Err("there are no colours to reduce it to: name a `palette`, or allow some".into());
    }

    let samples = counts.iter().map(|(&color, &count)| (color.into(), count as f32));
    let samples = if counts.len() > MAX_SAMPLES { histogram(samples) } else { samples.collect() };
    let fixed: Vec<Color> = known.iter().map(|&color| color.into()).collect();
    let palette = match new_colors {
        0 => Palette::of(fixed.iter()),
        _ => Palette::choose(&samples, &fixed, fixed.len() + new_colors),
    };
    let nearest = |color: Hex| (color, palette.colors()[palette.nearest(color.into())].to_bytes());
    let moves: HashMap<Hex, [u8; 3]> = counts.into_keys().map(nearest).collect();
    for [color @ .., _] in &mut picture.pixels {
        *color = moves.get(&Hex(*color)).copied().unwrap_or(*color);
    }
    picture.indexed = None;
    Ok(())
}
