//! The worlds in ROM.

use crate::assets;
use crate::space::Tile;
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
    /// Fjords between snowy fells, four times as large as the others.
    Fjords,
    /// The one given to `--data`.
    Data,
}

impl WorldName {
    /// Every world, in the order of [`NAMES`](Self::NAMES).
    pub const ALL: [Self; 5] =
        [Self::Islands, Self::Alpine, Self::Canyon, Self::Fjords, Self::Data];
    /// What the menu and the boot parameter call them.
    pub const NAMES: [&str; 5] = ["islands", "alpine", "canyon", "fjords", "data"];
    /// Those that the cartridge carries.
    pub const BUILT_IN: &[Self] = Self::ALL.split_at(Self::Data as usize).0;

    /// The world itself. That copies nothing, as a world is read where it lies.
    pub fn load(self) -> World {
        let bytes = match self {
            Self::Islands => assets::ISLANDS,
            Self::Alpine => assets::ALPINE,
            Self::Canyon => assets::CANYON,
            Self::Fjords => assets::FJORDS,
            Self::Data => system::data(),
        };
        World::parse(bytes).expect("the build made these worlds, and start-up checked the data")
    }

    /// The square after which it repeats, without the cost of loading it.
    pub fn tile(self) -> Tile {
        match self {
            Self::Islands | Self::Alpine | Self::Canyon => Tile { side: 256 },
            Self::Fjords => Tile { side: 512 },
            Self::Data => Tile::of(&self.load()),
        }
    }

    /// Whether a floor of this height is under water.
    pub fn is_water(self, floor: u8) -> bool {
        match self {
            Self::Islands | Self::Fjords => floor <= 12,
            Self::Alpine => floor <= 11,
            Self::Canyon | Self::Data => false,
        }
    }

    /// A good first view of it.
    pub fn viewpoint(self) -> Camera {
        let (x, y, height, yaw) = match self {
            Self::Islands => (150, 226, 66, -8),
            Self::Alpine => (100, 224, 96, 25),
            Self::Canyon => (203, 70, 64, 180),
            Self::Fjords => (130, 470, 84, 20),
            Self::Data => {
                let world = self.load();
                let (x, y) = lookout(&world);
                (x, y, i32::from(world.peak()) + 24, 0)
            }
        };
        let [x, y, height] = [x, y, height].map(Fixed::from_int);
        let [yaw, pitch] = [yaw, 14].map(Angle::from_degrees);
        Camera { x, y, height, yaw, pitch, roll: Angle::ZERO }
    }
}

/// A place from which there is land to the north, in a world of which nothing is known.
fn lookout(world: &World) -> (i32, i32) {
    let side = Tile::of(world).side;
    let peaks = world.block_peaks();
    let blocks = peaks.len();
    let middle_third = blocks / 3..blocks - blocks / 3;
    if peaks.iter().flat_map(|row| &row[middle_third.clone()]).any(|&peak| peak > world.lowest()) {
        // Over the southern edge, looking across the middle of the map.
        return (side / 2, side - side / 13 - 1);
    }
    // A block's peak counts those round it too, so the summit is where a whole square of them agree.
    let is_summit = |&(column, row): &(usize, usize)| {
        let corners =
            [blocks - 1, 1].map(|step| peaks[(row + step) % blocks][(column + step) % blocks]);
        corners == [world.peak(); 2]
    };
    let mut all = (0..blocks * blocks).map(|block| (block % blocks, block / blocks));
    let (column, row) = all.find(is_summit).unwrap_or_default();
    let middle = |block: usize| (2 * block as i32 + 1) * side / (2 * blocks as i32);
    (middle(column), middle(row) + side / 3)
}

/// The world given to `--data`, if anything was.
pub fn supplied() -> Option<Result<World, WorldError>> {
    let data = system::data();
    (!data.is_empty()).then(|| World::parse(data))
}
