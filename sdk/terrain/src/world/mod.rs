//! Worlds: 256 x 256 cells that tile, read in place from ROM.
//!
//! A cell has a floor, and may have one slab above it, for arches and tunnels.

#[cfg(not(target_os = "none"))]
mod encode;
mod format;
#[cfg(not(target_os = "none"))]
mod slab_maps;

#[cfg(not(target_os = "none"))]
pub use encode::Source;
pub(crate) use format::SlabMaps;
pub use format::WorldError;

use crate::Point;
use axel8_sdk::math::Fixed;
use axel8_sdk::spec::PALETTE_COLORS;
use axel8_sdk::{Rgb, Screen};
use format::Body;

/// Cells along each side of a world.
pub const SIZE: usize = 256;
/// Cells in a world.
pub const CELLS: usize = SIZE * SIZE;
/// Palette entries below this one belong to the cartridge, for its text and sprites.
pub const FIRST_COLOR: usize = 24;
/// Fog tables, evenly spaced from the camera to [`VIEW_DEPTH`](crate::VIEW_DEPTH).
pub const FOG_BANDS: usize = 32;
/// Colours of the sky, evenly spaced in the sine of the elevation, from the horizon to the zenith.
pub const SKY_SHADES: usize = 64;
/// Cells along each side of a block of [`World::block_peaks`].
pub const BLOCK: usize = 16;

/// One byte a cell, at [`cell_index`].
pub type Map = [u8; CELLS];
/// What each colour turns into.
pub type ColorTable = [u8; PALETTE_COLORS];

/// Where a cell lies in a [`Map`]. Coordinates wrap.
#[inline(always)]
pub const fn cell_index(x: i32, y: i32) -> usize {
    y as u8 as usize * SIZE + x as u8 as usize
}

/// Rock that hangs over a cell's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slab {
    /// The height of its underside.
    pub bottom: u8,
    /// The height of its top, which is above `bottom`.
    pub top: u8,
    /// The colour of its underside.
    pub bottom_color: u8,
    /// The colour of its top and sides.
    pub top_color: u8,
}

/// A world's maps and colours.
#[derive(Clone, Copy, Debug)]
pub struct World {
    pub(crate) body: &'static Body,
    pub(crate) slabs: Option<&'static SlabMaps>,
}

impl World {
    /// The floor's heights.
    #[inline(always)]
    pub fn heights(&self) -> &'static Map {
        &self.body.heights
    }

    /// The floor's colours.
    #[inline(always)]
    pub fn colors(&self) -> &'static Map {
        &self.body.colors
    }

    /// The floor's colours, blurred so that they do not shimmer where cells are smaller than pixels.
    #[inline(always)]
    pub fn far_colors(&self) -> &'static Map {
        &self.body.far_colors
    }

    /// The highest floor or slab.
    pub fn peak(&self) -> u8 {
        self.body.range[1]
    }

    /// The lowest floor.
    pub fn lowest(&self) -> u8 {
        self.body.range[0]
    }

    /// The highest floor or slab of each cell and the three to its south and east.
    #[inline(always)]
    pub(crate) fn ceilings(&self) -> &'static Map {
        &self.body.ceilings
    }

    /// The highest floor or slab in each block of cells and the eight around it, by row and column.
    pub fn block_peaks(&self) -> &'static [[u8; SIZE / BLOCK]; SIZE / BLOCK] {
        &self.body.block_peaks
    }

    /// The fog tables, nearest first.
    #[inline(always)]
    pub fn fog(&self) -> &'static [ColorTable; FOG_BANDS] {
        &self.body.fog
    }

    /// What each colour turns into in shadow.
    pub fn shadow(&self) -> &'static ColorTable {
        &self.body.shadow
    }

    /// The sky's colours, from the horizon up. The first is the haze that fog ends in.
    pub fn sky(&self) -> &'static [u8; SKY_SHADES] {
        &self.body.sky
    }

    /// A colour of the world's palette.
    pub fn rgb(&self, color: u8) -> Rgb {
        let [red, green, blue] = self.body.palette[usize::from(color)];
        Rgb::new(red, green, blue)
    }

    /// Sets the screen's palette from [`FIRST_COLOR`] up.
    pub fn set_palette(&self, screen: &mut Screen) {
        for color in FIRST_COLOR..PALETTE_COLORS {
            screen.palette_mut()[color] = self.rgb(color as u8);
        }
    }

    /// Whether any cell has a slab.
    pub fn has_slabs(&self) -> bool {
        self.slabs.is_some()
    }

    /// The height of the floor of the cell at a place.
    pub fn floor_at(&self, x: Fixed, y: Fixed) -> u8 {
        self.heights()[cell_index(x.floor(), y.floor())]
    }

    /// The floor's height, sloping from each cell's centre to the next: for smooth motion over it.
    pub fn ground_at(&self, x: Fixed, y: Fixed) -> Fixed {
        let (x, y) = ((x.to_bits() >> 8) - 128, (y.to_bits() >> 8) - 128);
        let corner = |east, south| self.heights()[cell_index((x >> 8) + east, (y >> 8) + south)];
        let mix = |from: i32, to: i32, share: i32| (from << 8) + (to - from) * (share & 0xFF);
        let row = |south| mix(corner(0, south).into(), corner(1, south).into(), x);
        Fixed::from_bits(mix(row(0), row(1), y))
    }

    /// The slab of the cell at a place.
    pub fn slab_at(&self, x: Fixed, y: Fixed) -> Option<Slab> {
        let (maps, cell) = (self.slabs?, cell_index(x.floor(), y.floor()));
        let [bottom, top, bottom_color, top_color] = maps.each_ref().map(|map| map[cell]);
        (top > bottom.max(self.heights()[cell])).then_some(Slab {
            bottom,
            top,
            bottom_color,
            top_color,
        })
    }

    /// Whether a point is under the floor or inside a slab.
    pub fn is_solid(&self, point: Point) -> bool {
        let height = point.height.floor();
        let inside = |slab: Slab| (slab.bottom.into()..slab.top.into()).contains(&height);
        height < self.floor_at(point.x, point.y).into()
            || self.slab_at(point.x, point.y).is_some_and(inside)
    }
}
