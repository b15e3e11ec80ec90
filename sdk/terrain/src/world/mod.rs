//! Worlds: squares of 256, 512 or 1024 cells that tile, read in place from ROM.
//!
//! A cell has a floor, and may have one slab above it, for arches and tunnels.

mod edits;
#[cfg(not(target_os = "none"))]
mod encode;
mod format;
mod grid;
mod ground;
mod rays;
mod slabs;
#[cfg(not(target_os = "none"))]
mod tables;

pub(crate) use edits::{CENTRE, Edits, Kind};
pub use edits::{Edit, MAX_EDITS};
#[cfg(not(target_os = "none"))]
pub use encode::Source;
pub(crate) use format::Surface;
pub use format::WorldError;
pub(crate) use grid::{Grid, Page, page_number};
pub(crate) use slabs::{SLAB_REACH, SlabHeights, TILE_SHIFT};
#[cfg(not(target_os = "none"))]
pub use tables::Tables;

use crate::VIEW_DEPTH;
use axel8_sdk::math::Fixed;
use axel8_sdk::spec::PALETTE_COLORS;
use axel8_sdk::{Rgb, Screen};
use format::{Head, SUN_MARK};

/// Cells along each side of the smallest world, and of a [`Map`].
pub const SIZE: usize = 256;
/// Cells that a world may have along each side.
pub const SIZES: [usize; 3] = [SIZE, 2 * SIZE, 4 * SIZE];
/// Cells in a [`Map`].
pub const CELLS: usize = SIZE * SIZE;
/// Palette entries below this one belong to the cartridge, for its text and sprites.
pub const FIRST_COLOR: usize = 24;
/// Fog tables, evenly spaced from the camera to the end of the view.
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
    pub(crate) head: &'static Head,
    /// All that follows the head.
    pub(crate) body: &'static [u8],
    /// It has `1 << scale` pages each way.
    pub(crate) scale: u8,
    pub(crate) has_slabs: bool,
    /// Whether cells out of [`SLAB_REACH`] hold 0 for their slab colours.
    pub(crate) has_bare_cells: bool,
    pub(crate) store: Option<&'static edits::Store>,
}

impl World {
    /// Cells along each side: one of [`SIZES`].
    pub fn size(&self) -> usize {
        SIZE << self.scale
    }

    /// Cells from the camera to the end of the view, unless [`Depth::set_distance`](crate::Depth::set_distance)
    /// says otherwise: 208, 400 or 600. A world is seen far, but not much repeated.
    pub fn view_distance(&self) -> i32 {
        [VIEW_DEPTH, 400, 600][usize::from(self.scale)]
    }

    /// The floor's heights. A larger world gives an overview, shrunk to 256 x 256.
    #[inline(always)]
    pub fn heights(&self) -> &'static Map {
        &self.maps_from(0)[0]
    }

    /// The floor's colours. A larger world gives an overview, shrunk to 256 x 256.
    #[inline(always)]
    pub fn colors(&self) -> &'static Map {
        &self.maps_from(1)[0]
    }

    /// The same, blurred so that they do not shimmer where cells are smaller than pixels.
    #[inline(always)]
    pub fn far_colors(&self) -> &'static Map {
        if self.scale == 0 { &self.maps_from(2)[0] } else { self.colors() }
    }

    /// The highest floor or slab, before any edits.
    pub fn peak(&self) -> u8 {
        self.head.range[1]
    }

    /// The lowest floor, before any edits.
    pub fn lowest(&self) -> u8 {
        self.head.range[0]
    }

    /// The highest floor or slab in each block of cells and the eight around it, by row and column.
    /// In a larger world the blocks are larger in proportion.
    pub fn block_peaks(&self) -> &'static [[u8; SIZE / BLOCK]; SIZE / BLOCK] {
        &self.head.block_peaks
    }

    /// A height that no stored floor or slab within [`BLOCK`] cells of a place rises above.
    #[inline(always)]
    pub(crate) fn peak_around(&self, x: Fixed, y: Fixed) -> u8 {
        let block = |cells: Fixed| (cells.floor() >> self.scale) as usize % SIZE / BLOCK;
        self.block_peaks()[block(y)][block(x)]
    }

    /// The fog tables, nearest first.
    #[inline(always)]
    pub fn fog(&self) -> &'static [ColorTable; FOG_BANDS] {
        &self.head.fog
    }

    /// What each colour turns into in shadow.
    pub fn shadow(&self) -> &'static ColorTable {
        &self.head.shadow
    }

    /// The sky's colours, from the horizon up. The first is the haze that fog ends in.
    pub fn sky(&self) -> &'static [u8; SKY_SHADES] {
        &self.head.sky
    }

    /// A colour of the world's palette.
    pub fn rgb(&self, color: u8) -> Rgb {
        let [red, green, blue] = self.head.palette[usize::from(color)];
        Rgb::new(red, green, blue)
    }

    /// The way to the sun, as east, south and up, one cell long. A world that does not say is taken to
    /// be lit from the south-west.
    pub fn sun(&self) -> [Fixed; 3] {
        let stored = match self.head.palette {
            [SUN_MARK, direction, ..] => direction.map(u8::cast_signed),
            _ => [-90, 52, 73],
        };
        stored.map(|part| Fixed::from_bits(i32::from(part) * (Fixed::ONE.to_bits() / 127)))
    }

    /// Sets the screen's palette from [`FIRST_COLOR`] up.
    pub fn set_palette(&self, screen: &mut Screen) {
        for color in FIRST_COLOR..PALETTE_COLORS {
            screen.palette_mut()[color] = self.rgb(color as u8);
        }
    }

    /// Whether any cell has a slab.
    pub fn has_slabs(&self) -> bool {
        self.has_slabs
    }
}
