//! Asking about the ground at one place. Every answer takes in the world's edits.

use super::{Slab, Surface, World, cell_index, page_number};
use crate::units::{FIXED, HEIGHT, PLACE};
use crate::{Point, UNITS_PER_CELL};
use axel8_sdk::math::{Fixed, Vec2};

const HALF_CELL: i32 = 1 << (PLACE - 1);
const HIGHEST: i32 = u8::MAX as i32;

impl World {
    /// The stored height of a cell's floor. Coordinates wrap.
    #[inline(always)]
    pub(crate) fn stored_floor(&self, x: i32, y: i32) -> u8 {
        self.height_pages()[page_number(x, y, self.scale)][cell_index(x, y)]
    }

    /// The height of a cell's floor, as edits have left its centre.
    #[inline(always)]
    pub(crate) fn floor_of(&self, x: i32, y: i32) -> u8 {
        let stored = self.stored_floor(x, y);
        let Some(edits) = self.edits() else { return stored };
        let rise = edits.rise((x << PLACE) + HALF_CELL, (y << PLACE) + HALF_CELL);
        (i32::from(stored) + ((rise + (1 << (HEIGHT - 1))) >> HEIGHT)).clamp(0, HIGHEST) as u8
    }

    /// The bottom and the top of a cell's slab.
    #[inline(always)]
    pub(crate) fn slab_of(&self, x: i32, y: i32) -> Option<[u8; 2]> {
        let [bottom, top] = self.slab_heights()?.at(x, y);
        (top > bottom && top > self.stored_floor(x, y)).then_some([bottom, top])
    }

    /// The colour of a surface in a cell. Coordinates wrap.
    fn color_of(&self, surface: Surface, x: i32, y: i32) -> u8 {
        self.color_grid(surface).page(page_number(x, y, self.scale)).at(x << PLACE, y << PLACE)
    }

    /// The height of the floor of the cell at a place.
    ///
    /// Cost: about 90 cycles. With edits, up to 1,000.
    pub fn floor_at(&self, x: Fixed, y: Fixed) -> u8 {
        self.floor_of(x.floor(), y.floor())
    }

    /// The stored colour of the floor of the cell at a place.
    pub fn color_at(&self, x: Fixed, y: Fixed) -> u8 {
        self.color_of(Surface::Floor, x.floor(), y.floor())
    }

    /// The floor's height, sloping from each cell's centre to the next: for smooth motion over it.
    ///
    /// Cost: about 450 cycles. With edits, up to 1,400.
    pub fn ground_at(&self, x: Fixed, y: Fixed) -> Fixed {
        let [x, y] = [x, y].map(|cells| cells.to_bits() >> (FIXED - PLACE));
        let stored = self.blended_floor(x - HALF_CELL, y - HALF_CELL);
        let Some(edits) = self.edits() else { return Fixed::from_bits(stored) };
        let rise = edits.rise(x, y).clamp(-HIGHEST << HEIGHT, HIGHEST << HEIGHT);
        Fixed::from_bits((stored + (rise << (FIXED - HEIGHT))).clamp(0, HIGHEST << FIXED))
    }

    /// The bits of the stored height at a place that counts from the centre of the first cell.
    #[inline(always)]
    fn blended_floor(&self, x: i32, y: i32) -> i32 {
        let corner = |east, south| self.stored_floor((x >> PLACE) + east, (y >> PLACE) + south);
        let mix = |from: i32, to: i32, place: i32| (from << PLACE) + (to - from) * (place & 0xFF);
        let row = |south| mix(corner(0, south).into(), corner(1, south).into(), x);
        mix(row(0), row(1), y)
    }

    /// The cells that the ground rises for each cell to the east, and to the south. 1 is 45 degrees.
    /// It is measured from a cell before the place to a cell after.
    ///
    /// Cost: four times that of [`ground_at`](Self::ground_at).
    pub fn slope_at(&self, x: Fixed, y: Fixed) -> Vec2 {
        let slope = |east: Fixed, south: Fixed| {
            let after = self.ground_at(x.wrapping_add(east), y.wrapping_add(south));
            let before = self.ground_at(x.wrapping_sub(east), y.wrapping_sub(south));
            (after - before) >> (2 * UNITS_PER_CELL).ilog2()
        };
        Vec2::new(slope(Fixed::ONE, Fixed::ZERO), slope(Fixed::ZERO, Fixed::ONE))
    }

    /// The slab of the cell at a place. In a world of over 256, each 2 x 2 cells share their colours.
    pub fn slab_at(&self, x: Fixed, y: Fixed) -> Option<Slab> {
        let [x, y] = [x, y].map(Fixed::floor);
        self.slab_of(x, y).map(|[bottom, top]| Slab {
            bottom,
            top,
            bottom_color: self.color_of(Surface::SlabBottom, x, y),
            top_color: self.color_of(Surface::SlabTop, x, y),
        })
    }

    /// Whether a point is under the floor or inside a slab.
    pub fn is_solid(&self, point: Point) -> bool {
        let [x, y, height] = [point.x, point.y, point.height].map(Fixed::floor);
        let is_inside = |[bottom, top]: [u8; 2]| (bottom.into()..top.into()).contains(&height);
        height < self.floor_of(x, y).into() || self.slab_of(x, y).is_some_and(is_inside)
    }
}
