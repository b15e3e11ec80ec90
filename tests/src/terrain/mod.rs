//! Test worlds, and an exact ray caster to compare renderers with.

mod survey;
mod terrains;

pub use survey::{Cell, Survey, View, agreement};
pub use terrains::Terrain;
