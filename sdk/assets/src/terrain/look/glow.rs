//! Patches of floor that give their own light, such as lava.

use crate::terrain::color::Color;
use crate::terrain::grid::Grid;
use crate::terrain::math::{along, ease, length, mix};
use crate::terrain::noise::Noise;
use crate::terrain::values::{Coordinate, Size, Stops};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glow {
    at: (Coordinate, Coordinate),
    radius: Size,
    /// By distance from the middle.
    colors: Stops<Color>,
}

impl Glow {
    /// Paints over colours that are already lit.
    pub fn shine(&self, colors: &mut Grid<Color>) {
        let center = (*self.at.0 as i32, *self.at.1 as i32);
        let reach = *self.radius as i32;
        let flicker = Noise::new(0, colors.side());
        for (dx, dy) in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy))) {
            let cell = (center.0 + dx, center.1 + dy);
            let distance = length(dx as f32, dy as f32);
            let color = along(&self.colors.0, distance + flicker.white(cell.0, cell.1));
            colors[cell] =
                mix(colors[cell], color, ease(*self.radius, *self.radius / 2.0, distance));
        }
    }
}
