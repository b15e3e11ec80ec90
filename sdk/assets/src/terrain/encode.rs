//! The last step for every world: one palette for its land, fog and sky, and the bytes to store.

use super::KeptColors;
use super::color::Color;
use super::land::Land;
use super::look::{Look, Sky, Surfaces};
use super::palette::{Palette, Sample, histogram};
use axel8_sdk::Rgb;
use axel8_sdk::spec::PALETTE_COLORS;
use axel8_terrain::world::{ColorTable, FOG_BANDS, SKY_SHADES, Slab, Source};
use std::array;

/// The most palette entries that the sky takes from the land.
const SKY_COLORS: f32 = 32.0;
/// What a craft's shadow, or a menu's panel, multiplies a colour by.
const SHADOW: Color = Color(0.56, 0.58, 0.68);

pub fn encode(land: &Land, surfaces: &Surfaces, look: &Look, kept: KeptColors) -> Vec<u8> {
    let sky = &look.sky;
    let first = kept.count();
    let shades = stepped(sky.shades());
    let mut fixed = shades.to_vec();
    fixed.dedup();
    let palette = Palette::choose(&seen_colors(surfaces, sky), &fixed, PALETTE_COLORS - first);

    let index = |color| (first + palette.nearest(color)) as u8;
    // Entries that the world does not use are black.
    let entries: [Color; PALETTE_COLORS] = array::from_fn(|entry| {
        let color = entry.checked_sub(first).and_then(|place| palette.colors().get(place));
        color.copied().unwrap_or_default()
    });
    let table = |change: &dyn Fn(Color) -> Color| -> ColorTable { entries.map(change).map(index) };
    let slab = |cell| {
        let (slab, colors) = land.slabs[cell].zip(surfaces.slabs[cell])?;
        let (bottom, top) = (slab.bottom.round() as u8, slab.top.round() as u8);
        Some(Slab { bottom, top, bottom_color: index(colors.bottom), top_color: index(colors.top) })
    };
    let mut source = Source {
        far_colors: surfaces.floor.blurred().map(|&color| index(color)).0,
        heights: land.floor.map(|height| height.round() as u8).0,
        colors: surfaces.floor.map(|&color| index(color)).0,
        slabs: land.floor.cells().map(slab).collect(),
        palette: entries.map(Color::to_bytes).map(|[red, green, blue]| Rgb::new(red, green, blue)),
        fog: array::from_fn(|band| table(&|color| sky.fogged(color, band))),
        shadow: table(&|color| color * SHADOW),
        sky: shades.map(index),
    };
    source.set_sun(look.sun());
    source.encode()
}

/// The colours that pictures of the world will need, by how much they matter.
fn seen_colors(surfaces: &Surfaces, sky: &Sky) -> Vec<Sample> {
    let lit = histogram(surfaces.colors().map(|color| (color, 1.0)));
    let seen = lit.into_iter().flat_map(|(color, count)| {
        // By the square root, so that a wide sea does not take the colours of a small beach.
        let weight = count.sqrt();
        let fogged =
            (2..FOG_BANDS).step_by(3).map(move |band| (sky.fogged(color, band), 0.3 * weight));
        fogged.chain([(color, weight), (color * SHADOW, 0.04 * weight)])
    });
    histogram(seen)
}

/// The sky in at most `SKY_COLORS` equal steps of colour.
fn stepped(mut shades: [Color; SKY_SHADES]) -> [Color; SKY_SHADES] {
    let gaps: Vec<_> = shades.windows(2).map(|pair| pair[0].difference(pair[1]).sqrt()).collect();
    let step = gaps.iter().sum::<f32>() / (SKY_COLORS - 1.0);
    let mut travelled = 0.0;
    for (below, gap) in gaps.iter().enumerate() {
        if ((travelled + gap) / step).round() == (travelled / step).round() {
            shades[below + 1] = shades[below];
        }
        travelled += gap;
    }
    shades
}
