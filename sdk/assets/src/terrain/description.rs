//! A world described in RON.

use super::MapOptions;
use super::encode::encode;
use super::look::Look;
use super::noise::Noise;
use super::shape::{self, Step};
use super::size::WorldSize;
use super::values::List;
use crate::files::Version;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    size: WorldSize,
    shape: List<Step, 1>,
    #[serde(default = "Look::natural")]
    look: Look,
}

impl Description {
    /// The world. Of the options, only the size and the kept colours apply.
    pub fn build(&self, options: &MapOptions) -> Vec<u8> {
        let noise = Noise::new(self.seed, options.size.unwrap_or(self.size).side());
        let bed = shape::build(&self.shape.0, noise);
        let land = bed.settled(self.look.water_level());
        let mut surfaces = self.look.paint(&land, &bed.floor, noise);
        self.look.light(&land, &mut surfaces);
        encode(&land, &surfaces, &self.look, options.kept_colors)
    }
}
