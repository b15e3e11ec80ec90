//! The worlds in ROM.

use crate::assets;
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::system;
use axel8_terrain::{Camera, World, WorldError};

/// One of the worlds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldName {
    /// Green islands in a warm sea.
    Islands,
    /// Snowy peaks and deep valleys.
    Alpine,
    /// A gorge with arches and a tunnel.
    Canyon,
    /// The one given to `--data`.
    Data,
}

impl WorldName {
    /// Every world, in the order of [`NAMES`](Self::NAMES).
    pub const ALL: [Self; 4] = [Self::Islands, Self::Alpine, Self::Canyon, Self::Data];
    /// What the menu and the boot parameter call them.
    pub const NAMES: [&str; 4] = ["islands", "alpine", "canyon", "data"];

    /// The world itself. That copies nothing, as a world is read where it lies.
    pub fn load(self) -> World {
        let bytes = match self {
            Self::Islands => assets::ISLANDS,
            Self::Alpine => assets::ALPINE,
            Self::Canyon => assets::CANYON,
            Self::Data => system::data(),
        };
        World::parse(bytes).expect("the build made these worlds, and start-up checked the data")
    }

    /// A good first view of it.
    pub fn viewpoint(self) -> Camera {
        let (x, y, height, yaw) = match self {
            Self::Islands => (150, 226, 66, -8),
            Self::Alpine => (100, 224, 96, 25),
            Self::Canyon => (203, 70, 64, 180),
            // Over the southern edge, looking across the middle of the map.
            Self::Data => (128, 236, i32::from(self.load().peak()) + 24, 0),
        };
        let [x, y, height] = [x, y, height].map(Fixed::from_int);
        let (yaw, pitch) = (Angle::from_degrees(yaw), Angle::from_degrees(14));
        Camera { x, y, height, yaw, pitch, roll: Angle::ZERO }
    }
}

/// The world given to `--data`, if anything was.
pub fn supplied() -> Option<Result<World, WorldError>> {
    let data = system::data();
    (!data.is_empty()).then(|| World::parse(data))
}
