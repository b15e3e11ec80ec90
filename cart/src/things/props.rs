//! The models that make up the scenery, and what each costs.

use crate::assets;
use axel8_terrain::Model;

/// A piece of scenery.
pub struct Prop {
    pub model: &'static Model,
    /// What it costs far away, which goes by its faces.
    least_cycles: i32,
}

impl Prop {
    /// About what it costs so many cells away, where its rows begin to count too.
    pub fn cycles_at(&self, distance: i32) -> i32 {
        const TWICE_AS_DEAR: i32 = 36;
        self.least_cycles + self.least_cycles * TWICE_AS_DEAR / distance
    }
}

pub static PINE: Prop = Prop { model: &assets::PINE, least_cycles: 5_000 };
pub static BIRCH: Prop = Prop { model: &assets::BIRCH, least_cycles: 7_000 };
pub static PALM: Prop = Prop { model: &assets::PALM, least_cycles: 7_000 };
pub static CACTUS: Prop = Prop { model: &assets::CACTUS, least_cycles: 7_000 };
pub static HOUSE: Prop = Prop { model: &assets::HOUSE, least_cycles: 8_000 };
pub static BOAT: Prop = Prop { model: &assets::BOAT, least_cycles: 8_000 };
pub static TOWER: Prop = Prop { model: &assets::TOWER, least_cycles: 9_000 };
pub static LIGHTHOUSE: Prop = Prop { model: &assets::LIGHTHOUSE, least_cycles: 15_000 };
pub static CHURCH: Prop = Prop { model: &assets::CHURCH, least_cycles: 15_000 };
pub static STEAMER: Prop = Prop { model: &assets::STEAMER, least_cycles: 15_000 };
