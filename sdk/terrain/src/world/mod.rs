//! Worlds: squares of 256, 512 or 1024 cells that tile, read in place from ROM.
//!
//! A cell has a floor, and may have one slab above it, for arches and tunnels.

#[cfg(not(target_os = "none"))]
mod encode;
mod format;
mod grid;
mod slabs;

#[cfg(not(target_os = "none"))]
pub use encode::Source;
pub(crate) use format::Surface;
pub use format::WorldError;
pub(crate) use grid::{Page, page_number};
pub(crate) use slabs::SlabHeights;

use crate::{Point, VIEW_DEPTH};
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

    /// The highest floor or slab.
    pub fn peak(&self) -> u8 {
        self.head.range[1]
    }

    /// The lowest floor.
    pub fn lowest(&self) -> u8 {
        self.head.range[0]
    }

    /// The highest floor or slab in each block of cells and the eight around it, by row and column.
    /// In a larger world the blocks are larger in proportion.
    pub fn block_peaks(&self) -> &'static [[u8; SIZE / BLOCK]; SIZE / BLOCK] {
        &self.head.block_peaks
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

    /// The stored height of a cell's floor. Coordinates wrap.
    #[inline(always)]
    pub(crate) fn stored_floor(&self, x: i32, y: i32) -> u8 {
        self.height_pages()[page_number(x, y, self.scale)][cell_index(x, y)]
    }

    /// The colour of a surface in a cell. Coordinates wrap.
    pub(crate) fn color_of(&self, surface: Surface, x: i32, y: i32) -> u8 {
        self.color_grid(surface).page(page_number(x, y, self.scale)).at(x << 8, y << 8)
    }

    /// The height of the floor of the cell at a place.
    pub fn floor_at(&self, x: Fixed, y: Fixed) -> u8 {
        self.stored_floor(x.floor(), y.floor())
    }

    /// The colour of the floor of the cell at a place.
    pub fn color_at(&self, x: Fixed, y: Fixed) -> u8 {
        self.color_of(Surface::Floor, x.floor(), y.floor())
    }

    /// The floor's height, sloping from each cell's centre to the next: for smooth motion over it.
    pub fn ground_at(&self, x: Fixed, y: Fixed) -> Fixed {
        let (x, y) = ((x.to_bits() >> 8) - 128, (y.to_bits() >> 8) - 128);
        let corner = |east, south| self.stored_floor((x >> 8) + east, (y >> 8) + south);
        let mix = |from: i32, to: i32, share: i32| (from << 8) + (to - from) * (share & 0xFF);
        let row = |south| mix(corner(0, south).into(), corner(1, south).into(), x);
        Fixed::from_bits(mix(row(0), row(1), y))
    }

    /// The slab of the cell at a place. In a world of 1024, each 2 x 2 cells share their colours.
    pub fn slab_at(&self, x: Fixed, y: Fixed) -> Option<Slab> {
        let (x, y) = (x.floor(), y.floor());
        let [bottom, top] = self.slab_heights()?.at(x, y);
        (top > bottom.max(self.stored_floor(x, y))).then(|| Slab {
            bottom,
            top,
            bottom_color: self.color_of(Surface::SlabBottom, x, y),
            top_color: self.color_of(Surface::SlabTop, x, y),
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
