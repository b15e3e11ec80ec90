//! Baked light, in three parts: the sun's, by a surface's angle to it, unless a ray towards it
//! meets rock; the sky's, from as much as is in view; and what bounces off the rock that hides the
//! rest.

use super::spot::Spot;
use crate::terrain::color::Color;
use crate::terrain::grid::{NEIGHBORS, UNITS_PER_CELL};
use crate::terrain::land::Land;
use crate::terrain::math::{cosine, ease, length, mix, sine};
use crate::terrain::values::Within;
use serde::Deserialize;

/// The width of a shadow's soft edge, in height units for each cell from what casts it.
const PENUMBRA: f32 = 0.12;
/// The longest shadow, in cells.
const LONGEST_SHADOW: f32 = 160.0;
/// The distances at which a cell looks for what hides the sky.
const LOOKOUTS: [i32; 6] = [1, 2, 4, 7, 12, 20];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// Where the sun stands, in degrees clockwise from north.
    bearing: Within<0, 360>,
    /// In degrees above the horizon.
    elevation: Within<1, 89>,
    sun: Color,
    strength: Within<0, 10>,
    /// From the open sky.
    ambient: Color,
    /// From the land around.
    bounce: Color,
}

impl Light {
    /// East, south and up.
    pub fn towards_sun(&self) -> [f32; 3] {
        let level = cosine(*self.elevation);
        [level * sine(*self.bearing), -level * cosine(*self.bearing), sine(*self.elevation)]
    }
}

/// A light and the land that it falls on.
#[derive(Debug)]
pub struct Lighting<'a> {
    light: &'a Light,
    land: &'a Land,
    highest: f32,
    /// Most worlds have none, and then no ray looks for one.
    has_slabs: bool,
    /// Towards the sun: east, south and up.
    sun: [f32; 3],
}

impl<'a> Lighting<'a> {
    pub fn new(light: &'a Light, land: &'a Land) -> Self {
        let sun = light.towards_sun();
        let highest = land.highest();
        let has_slabs = land.slabs.0.iter().any(Option::is_some);
        Self { light, land, highest, has_slabs, sun }
    }

    /// How a surface of `color` looks there, if shadows take the share `shadow` of its sunlight.
    pub fn shade(&self, color: Color, spot: Spot, shadow: f32) -> Color {
        let facing = spot.facing(self.sun);
        let direct =
            if facing > 0.0 { facing * mix(1.0, self.sunshine(spot), shadow) } else { 0.0 };
        let open = self.open_sky(spot);
        let indirect =
            mix(self.light.bounce.to_light(), self.light.ambient.to_light(), open * open);
        let light = self.light.sun.to_light() * (*self.light.strength * direct)
            + indirect * self.modelling(spot);
        Color::from_light(color.to_light() * light)
    }

    /// How a ceiling of `color` looks there. Light reaches it from the ground, which is brighter
    /// near an opening.
    pub fn shade_underside(&self, color: Color, spot: Spot) -> Color {
        let open = self.open_sky(Spot::level(spot.cell, self.land.floor[spot.cell]));
        let light = self.light.bounce.to_light() * ((0.7 + 0.8 * open) * self.modelling(spot));
        Color::from_light(color.to_light() * light)
    }

    /// Keeps the shape of what lies in shade visible: indirect light comes more from one side, at
    /// right angles to the sun, and catches ribs more than creases.
    fn modelling(&self, spot: Spot) -> f32 {
        let side = spot.facing([-self.sun[1], self.sun[0], 0.0]);
        (1.0 + 0.45 * side) * (1.0 + 0.5 * spot.bulge / (0.6 + spot.bulge * spot.bulge))
    }

    /// The share of the sun's disc that is seen.
    fn sunshine(&self, Spot { cell: (x, y), height, .. }: Spot) -> f32 {
        let level = length(self.sun[0], self.sun[1]);
        let [east, south, up] = self.sun.map(|part| part / level);
        let mut distance = 1.0;
        let mut least = f32::MAX;
        while distance < LONGEST_SHADOW && least > -PENUMBRA {
            let ray = height + 0.5 + distance * up * UNITS_PER_CELL;
            if ray > self.highest + PENUMBRA * distance {
                break;
            }
            let (x, y) = (x as f32 + distance * east, y as f32 + distance * south);
            let mut clearance = ray - self.land.floor.between(x, y);
            if self.has_slabs
                && let Some(slab) = self.land.slabs[(x.round() as i32, y.round() as i32)]
            {
                clearance = clearance.min((slab.bottom - ray).max(ray - slab.top));
            }
            least = least.min(clearance / distance);
            distance += 1.0 + distance / 24.0;
        }
        ease(-PENUMBRA, PENUMBRA, least)
    }

    /// The share of the sky that is seen.
    fn open_sky(&self, Spot { cell: (x, y), height, .. }: Spot) -> f32 {
        let roofed = self.land.slabs[(x, y)].is_some_and(|slab| slab.bottom > height);
        let open_towards = |(dx, dy): (i32, i32)| {
            // Tangents of the angles up to the horizon, and to the lowest and highest slab in view.
            let mut horizon = 0.0_f32;
            let mut under = 1000.0_f32;
            let mut over = if roofed { under } else { 0.0 };
            let stride = length(dx as f32, dy as f32) * UNITS_PER_CELL;
            for steps in LOOKOUTS {
                let cell = (x + dx * steps, y + dy * steps);
                let distance = steps as f32 * stride;
                horizon = horizon.max((self.land.floor[cell] - height) / distance);
                if self.has_slabs
                    && let Some(slab) = self.land.slabs[cell]
                {
                    under = under.min((slab.bottom - height) / distance);
                    over = over.max((slab.top - height) / distance);
                }
            }
            let rise = |tangent: f32| tangent / length(1.0, tangent);
            1.0 - rise(horizon) - (rise(over) - rise(under.max(horizon))).max(0.0)
        };
        NEIGHBORS.into_iter().map(open_towards).sum::<f32>() / NEIGHBORS.len() as f32
    }
}
