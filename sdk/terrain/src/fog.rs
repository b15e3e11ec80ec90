//! How a world's fog tables are spread over the distance of a view.

use crate::World;
use crate::narrow::scale;
use crate::units::DISTANCE;
use crate::world::{ColorTable, FOG_BANDS};

/// The last band that is chosen. Terrain is dithered between its band and the next.
pub const LAST_BAND: usize = FOG_BANDS - 2;
/// The fractional bits of [`Fog::bands_by_distance`].
const RATE: u32 = 18;

/// The most neighbouring tables that a renderer takes at once.
pub const RUN: usize = 4;

/// Tables that change nothing.
pub static CLEAR: [ColorTable; RUN] = {
    let mut table = [0; _];
    let mut color = 0;
    while color < table.len() {
        table[color] = color as u8;
        color += 1;
    }
    [table; _]
};

#[derive(Clone, Copy, Debug)]
pub struct Fog {
    /// Nothing, if the fog is off.
    tables: Option<&'static [ColorTable; FOG_BANDS]>,
    distance: i32,
    /// The distance at which it starts. Nearer terrain is painted without looking it up.
    clear_to: i32,
    bands_by_distance: i32,
}

impl Fog {
    pub const NONE: Self = Self { tables: None, distance: 0, clear_to: 0, bands_by_distance: 0 };

    /// Fog that hides everything so many cells away, if it `is_on`. The first fifth of the way is clear.
    pub fn new(world: &World, cells: i32, is_on: bool) -> Self {
        let distance = cells << DISTANCE;
        let clear_to = scale(distance, 54, 8);
        let bands_by_distance = ((FOG_BANDS as i32 - 1) << RATE) / (distance - clear_to);
        Self { tables: is_on.then(|| world.fog()), distance, clear_to, bands_by_distance }
    }

    pub fn is_on(&self) -> bool {
        self.tables.is_some()
    }

    /// Where the view ends.
    pub fn distance(&self) -> i32 {
        self.distance
    }

    /// The band at a distance. Band 0 is clear.
    #[inline(always)]
    pub fn band(&self, distance: i32) -> usize {
        let into = (distance.min(self.distance) - self.clear_to).max(0);
        (scale(into, self.bands_by_distance, RATE) as usize).min(LAST_BAND)
    }

    /// The table at a distance, unless it is clear there.
    pub fn table(&self, distance: i32) -> Option<&'static ColorTable> {
        let band = self.band(distance);
        self.tables.filter(|_| band > 0).map(|tables| &tables[band + 1])
    }
}
