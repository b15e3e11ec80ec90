//! Landmarks that a description places exactly, so that a course can be routed through them.

use super::route::{Route, visit_near};
use crate::terrain::grid::{Grid, UNITS_PER_CELL};
use crate::terrain::land::{Land, Slab};
use crate::terrain::math::{dome, ease, length, mix};
use crate::terrain::noise::Noise;
use crate::terrain::values::{Cells, Coordinate, Height, Size, Within};
use serde::Deserialize;

/// How far an outline wanders from its true shape, in cells.
type Ragged = Within<0, 32>;

/// The size of the wanderings of an outline, in cells.
const RAGGED_SIZE: f32 = 20.0;
/// The thinnest roof that a tunnel leaves standing, in height units.
const THINNEST_ROOF: f32 = 4.0;
/// A wall has the colour of its top, which is in the sun. So for this many cells a tunnel's walls
/// are split in two, into a dark floor and a slab that lies on it.
const LINING: f32 = 1.5;

/// A mountain, or with a negative height a hollow.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Peak {
    at: (Coordinate, Coordinate),
    radius: Size,
    height: Height,
    /// The radius of its flat top.
    #[serde(default)]
    top: Cells,
    #[serde(default)]
    ragged: Ragged,
}

impl Peak {
    pub fn raise(&self, floor: &mut Grid<f32>, noise: Noise) {
        let wander = noise.cloudy(RAGGED_SIZE);
        let center = [*self.at.0, *self.at.1, 0.0];
        let flank = (*self.radius - *self.top).max(1.0);
        visit_near(center, center, *self.radius + 2.0 * *self.ragged, |near| {
            let distance = near.distance + *self.ragged * wander[near.cell];
            let share = ((*self.radius - distance) / flank).clamp(0.0, 1.0);
            floor[near.cell] += *self.height * share * share.sqrt();
        });
    }
}

/// A band of land along a route: level for `width`, then blending into what was there over `bank`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    route: Route,
    width: Within<0, 64>,
    bank: Within<1, 64>,
    #[serde(default)]
    ragged: Ragged,
}

impl Band {
    /// `keep` chooses between a cell's height and the band's: `f32::min` carves, `f32::max` builds.
    pub fn lay(&self, floor: &mut Grid<f32>, noise: Noise, keep: fn(f32, f32) -> f32) {
        let before = floor.clone();
        let wander = noise.cloudy(RAGGED_SIZE);
        let edge = *self.width / 2.0;
        self.route.visit(noise.side, edge + *self.bank + 2.0 * *self.ragged, |near| {
            // The outline only wanders outwards, so the level part is never narrower than asked.
            let edge = edge + *self.ragged * (0.7 + wander[near.cell]).clamp(0.0, 2.0);
            let share = ease(edge, edge + *self.bank, near.distance);
            floor[near.cell] = keep(floor[near.cell], mix(near.height, before[near.cell], share));
        });
    }
}

/// A free-standing arch, whose opening is half an ellipse between two feet.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arch {
    from: (Coordinate, Coordinate, Height),
    to: (Coordinate, Coordinate, Height),
    /// Of the opening, in height units.
    headroom: Within<1, 255>,
    /// Of the rock at the crown, in cells.
    thickness: Within<1, 32>,
}

impl Arch {
    pub fn raise(&self, land: &mut Land, noise: Noise) {
        let [from, to] = [self.from, self.to].map(|(x, y, height)| [*x, *y, *height]);
        let half_span = (length(to[0] - from[0], to[1] - from[1]) / 2.0).max(1.0);
        let lumps = noise.cloudy(8.0);
        let leg = 1.7 * *self.thickness;
        visit_near(from, to, 2.0 * leg, |near| {
            let along = (2.0 * near.progress - 1.0).abs() * half_span;
            let beyond = (along - half_span).max(0.0);
            let aside = (near.distance * near.distance - beyond * beyond).max(0.0).sqrt();
            // The rock is round in section, and spreads towards the feet.
            let spread =
                mix(0.75, 1.25, ease(0.0, half_span + leg, along)) + 0.2 * lumps[near.cell];
            let fullness = dome(aside / (*self.thickness * spread));
            let crown = *self.thickness * UNITS_PER_CELL * mix(0.45, 1.0, fullness);
            let outside = (*self.headroom + crown) * dome(along / (half_span + leg * fullness));
            if fullness == 0.0 || outside == 0.0 {
                return;
            }
            let top = near.height + outside + lumps[near.cell];
            let bottom = near.height + *self.headroom * dome(along / half_span);
            if along >= half_span || bottom <= land.floor[near.cell] {
                land.floor[near.cell] = land.floor[near.cell].max(top);
            } else {
                land.slabs[near.cell] = Some(Slab { bottom, top });
            }
        });
    }
}

/// A passage with a vaulted roof. Run along the foot of a cliff, it leaves an overhang.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tunnel {
    route: Route,
    width: Within<1, 64>,
    /// Above the middle of the floor, in height units.
    headroom: Within<1, 255>,
}

impl Tunnel {
    pub fn bore(&self, land: &mut Land, noise: Noise) {
        let lumps = noise.cloudy(10.0).map(|lump| (0.5 + lump).clamp(0.0, 1.5));
        let mut nearest = lumps.map(|_| (f32::MAX, 0.0));
        self.route.visit(noise.side, *self.width / 2.0 + 1.5 + LINING, |near| {
            if near.distance < nearest[near.cell].0 {
                nearest[near.cell] = (near.distance, near.height);
            }
        });
        for cell in lumps.cells() {
            let (distance, level) = nearest[cell];
            let radius = *self.width / 2.0 + lumps[cell];
            if distance >= radius + LINING {
                continue;
            }
            let across = distance / radius;
            let is_wall = distance >= radius;
            let bottom = level + *self.headroom * mix(0.6, 1.0, dome(across)) + 2.0 * lumps[cell];
            let top = land.slabs[cell].map_or(land.floor[cell], |slab| slab.top);
            let is_roofed = top >= bottom + THINNEST_ROOF;
            if is_wall && !is_roofed {
                continue;
            }
            let floor = level + 0.2 * *self.headroom * ease(0.7, 1.0, across);
            land.floor[cell] = land.floor[cell].min(if is_wall { bottom } else { floor });
            land.slabs[cell] = is_roofed.then_some(Slab { bottom, top });
        }
    }
}
