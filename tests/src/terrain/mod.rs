//! Test worlds, and an exact ray caster to compare renderers with.

mod caster;
mod survey;
mod terrains;

pub use caster::Pose;
pub use survey::{Cell, Survey, View, agreement};
pub use terrains::Terrain;
