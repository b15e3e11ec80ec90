//! Models' colours, and the entries of the palette that show them in each light.

use super::Triangle;
use crate::hex::Hex;
use crate::model::palette::Palette;
use crate::terrain::color::Color;
use crate::terrain::palette::{self, histogram};
use axel8_terrain::scene::model::{HEAD_BYTES, MAX_COLORS, SHADES};
use std::collections::BTreeMap;

/// What each level of light multiplies a colour by.
const BRIGHTNESS: [f32; SHADES] = [0.5, 0.5, 0.6, 0.6, 0.76, 0.88, 1.0, 1.0];
/// A shade that differs this little from an entry is not worth one of its own: about 8 in 255.
const NEAR_ENOUGH: f32 = 0.01;

/// A model's colours.
#[derive(Debug)]
pub struct Paints {
    /// Each with its share of the surface, from the commonest down.
    shares: Vec<([u8; 3], f32)>,
    is_lit: bool,
}

impl Paints {
    /// Those of some triangles, which are first given fewer if they have too many.
    pub fn of(triangles: &mut [Triangle], is_lit: bool) -> Self {
        let paints = Self::measure(triangles, is_lit);
        if paints.shares.len() <= MAX_COLORS {
            return paints;
        }
        let samples = histogram(
            paints.shares.iter().map(|&(color, share)| (Color::from_bytes(color), share.sqrt())),
        );
        let few = palette::Palette::choose(&samples, &[], MAX_COLORS);
        for triangle in &mut *triangles {
            triangle.color =
                few.colors()[few.nearest(Color::from_bytes(triangle.color))].to_bytes();
        }
        Self::measure(triangles, is_lit)
    }

    fn measure(triangles: &[Triangle], is_lit: bool) -> Self {
        let mut areas = BTreeMap::new();
        for triangle in triangles {
            *areas.entry(triangle.color).or_insert(0.0) += triangle.normal().length();
        }
        let total: f64 = areas.values().sum();
        let mut paints: Vec<_> =
            areas.into_iter().map(|(color, area)| (color, (area / total) as f32)).collect();
        paints.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { shares: paints, is_lit }
    }

    pub fn colors(&self) -> Vec<[u8; 3]> {
        self.shares.iter().map(|&(color, _)| color).collect()
    }

    /// Each colour in each light, with how much it matters.
    fn shades(&self) -> impl Iterator<Item = (Color, f32)> {
        let levels = if self.is_lit { BRIGHTNESS } else { [1.0; SHADES] };
        self.shares.iter().flat_map(move |&(color, share)| {
            levels.map(|brightness| (Color::from_bytes(color) * brightness, share.sqrt()))
        })
    }

    /// Writes the ramps of the stored model that has these colours.
    pub fn fill_ramps(&self, stored: &mut [u8], palette: &Palette) {
        let known = known(palette);
        for (entry, (shade, _)) in stored[HEAD_BYTES..].iter_mut().zip(self.shades()) {
            *entry = nearest(&known, shade).1;
        }
    }
}

/// Gives the palette's free entries to the shades that lack one most.
pub fn add_shades<'a>(
    palette: &mut Palette,
    models: impl Iterator<Item = &'a Paints>,
) -> Result<(), String> {
    let known = known(palette);
    let lack = |(shade, weight)| (shade, weight, nearest(&known, shade).0);
    let mut wanted: Vec<(Color, f32, f32)> = models.flat_map(Paints::shades).map(lack).collect();
    while palette.free() > 0 {
        wanted.retain(|&(.., error)| error > NEAR_ENOUGH);
        let worst = wanted.iter().max_by(|a, b| (a.1 * a.2).total_cmp(&(b.1 * b.2)));
        let Some(&(added, ..)) = worst else { break };
        palette.push(Hex(added.to_bytes()))?;
        wanted.iter_mut().for_each(|(shade, _, error)| *error = error.min(shade.difference(added)));
    }
    Ok(())
}

fn known(palette: &Palette) -> Vec<(u8, Color)> {
    palette
        .usable()
        .into_iter()
        .map(|(entry, Hex(color))| (entry, Color::from_bytes(color)))
        .collect()
}

/// How different the nearest entry looks, and which it is.
fn nearest(known: &[(u8, Color)], wanted: Color) -> (f32, u8) {
    let differences = known.iter().map(|&(entry, color)| (color.difference(wanted), entry));
    differences.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((100.0, 0))
}
