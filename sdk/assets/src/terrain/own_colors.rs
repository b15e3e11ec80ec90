//! Teaching a stored world its cartridge's colours, so that art is fogged and shaded as land is.
//!
//! A world takes seconds to make, so it is made once and this is done afterwards. Fog and shadow
//! each scale a colour and add another to it, and those are recovered from the world's own tables.

use super::color::Color;
use axel8_terrain::world::{ColorTable, FIRST_COLOR, Tables};
use serde::Deserialize;

/// Any more would leave the land and its fog too few.
const MOST_KEPT: usize = 128;

/// How many of the palette's first entries a world leaves to its cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "usize")]
pub struct KeptColors(usize);

impl KeptColors {
    /// The number.
    pub fn count(self) -> usize {
        self.0
    }
}

impl Default for KeptColors {
    fn default() -> Self {
        Self(FIRST_COLOR)
    }
}

impl TryFrom<usize> for KeptColors {
    type Error = String;
    fn try_from(count: usize) -> Result<Self, String> {
        match count {
            FIRST_COLOR..=MOST_KEPT => Ok(Self(count)),
            _ => Err(format!("a cartridge keeps from {FIRST_COLOR} to {MOST_KEPT} colours")),
        }
    }
}

/// A world's palette from entry `first` on.
pub fn world_colors(world: &mut [u8], first: usize) -> Vec<[u8; 3]> {
    Tables::of(world).map_or(Vec::new(), |tables| tables.palette[first..].to_vec())
}

/// Gives `own` the first entries of a world whose own colours start at `first`.
pub fn add_own_colors(world: &mut [u8], own: &[[u8; 3]], first: usize) {
    let Some(mut tables) = Tables::of(world) else { return };
    tables.set_own_colors(own);
    let entries = own.iter().enumerate().chain(tables.palette.iter().enumerate().skip(first));
    let entries: Vec<_> =
        entries.map(|(entry, &color)| (entry as u8, Color::from_bytes(color))).collect();
    let (own, land) = entries.split_at(own.len());
    let nearest = |wanted: Color| {
        let differences = entries.iter().map(|&(entry, color)| (color.difference(wanted), entry));
        differences.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, entry)| entry)
    };
    let [clear, foggy @ ..] = tables.fog;
    (0..first).for_each(|entry| clear[entry] = entry as u8);
    for table in foggy.iter_mut().chain([tables.shadow]) {
        let (scale, tint) = fit(table, land);
        for &(entry, color) in own {
            table[usize::from(entry)] = nearest(color * scale + tint);
        }
    }
}

/// The scale and the tint that come nearest to what a table does, by least squares.
fn fit(table: &ColorTable, land: &[(u8, Color)]) -> (f32, Color) {
    let turned = |entry: u8| land[usize::from(table[usize::from(entry)] - land[0].0)].1;
    let pairs: Vec<_> = land.iter().map(|&(entry, color)| [color, turned(entry)]).collect();
    let mean = |side: usize| {
        pairs.iter().fold(Color::default(), |sum, pair| sum + pair[side])
            * (1.0 / pairs.len() as f32)
    };
    let means = [mean(0), mean(1)];
    let spread = |side: usize| {
        let products = pairs.iter().map(|pair| (pair[0] - means[0]) * (pair[side] - means[side]));
        products.map(|Color(red, green, blue)| red + green + blue).sum::<f32>()
    };
    let scale = spread(1) / spread(0).max(f32::EPSILON);
    (scale, means[1] - means[0] * scale)
}
