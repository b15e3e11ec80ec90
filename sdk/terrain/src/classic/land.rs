//! The maps that a zone's rays read, and where on them the eye is.

use super::Colors;
use super::view::View;
use crate::narrow::{exact, scale};
use crate::units::{FIXED, PLACE, SINE};
use crate::world::{CELLS, Grid, Map, SIZE, Surface, page_number};
use axel8_sdk::math::Vec2;

/// East and south of a corner of a page, which keeps both two bytes wide.
pub type Place = [i32; 2];

/// The last place within a page.
const LAST: i32 = ((SIZE as i32) << PLACE) - 1;

fn place_of(cells: Vec2) -> Place {
    [cells.x, cells.y].map(|part| part.to_bits() >> (FIXED - PLACE))
}

/// Ground that rays walk over.
pub trait Land: Copy {
    fn eye(&self) -> Place;
    /// The index of the cell at a place. If it moves to another page, it changes the place to suit.
    fn cell(&mut self, place: &mut Place) -> usize;
    fn height(&self, cell: usize) -> u8;
    fn color(&self, cell: usize) -> u8;

    /// The place at a depth along a direction.
    #[inline(always)]
    fn place(&self, direction: [i32; 2], depth: i32) -> Place {
        [0, 1].map(|axis| exact(self.eye()[axis] + scale(direction[axis], depth, SINE - PLACE)))
    }
}

/// A world of one page, where places simply wrap.
#[derive(Clone, Copy)]
pub struct OnePage {
    eye: Place,
    heights: &'static Map,
    colors: &'static Map,
}

impl OnePage {
    /// Places count from the corner that is nearest to the middle of the view at a depth.
    #[inline(always)]
    pub fn new(view: &View, surface: Surface, depth: i32) -> Self {
        let corner =
            place_of(view.place + view.forward * depth).map(|part| (part + LAST / 2) & !LAST);
        let eye = place_of(view.place);
        let heights = view.world.heights();
        let colors = match view.options.colors {
            Colors::Map => &view.world.color_grid(surface).maps[0],
            Colors::Altitude => heights,
        };
        Self { eye: [0, 1].map(|axis| eye[axis] - corner[axis]), heights, colors }
    }
}

impl Land for OnePage {
    #[inline(always)]
    fn eye(&self) -> Place {
        self.eye
    }

    #[inline(always)]
    fn cell(&mut self, &mut [x, y]: &mut Place) -> usize {
        let cell = exact(y & 0xFF00 | exact(x >> PLACE) & 0xFF) as usize;
        // SAFETY: the masks leave 16 bits, which `exact` does not change.
        unsafe { core::hint::assert_unchecked(cell < CELLS) };
        cell
    }

    #[inline(always)]
    fn height(&self, cell: usize) -> u8 {
        self.heights[cell]
    }

    #[inline(always)]
    fn color(&self, cell: usize) -> u8 {
        self.colors[cell]
    }
}

/// One page's maps.
#[derive(Clone, Copy)]
struct Maps {
    heights: &'static Map,
    colors: &'static Map,
}

/// The pages of a larger world.
pub struct Atlas {
    /// By how far south and east of the eye's they lie. Both counts wrap.
    pages: [[Maps; Self::SIDE]; Self::SIDE],
    /// The bits of a cell's index that choose its colour.
    color_mask: u16,
}

impl Atlas {
    /// The pages along a side of the largest world. Smaller ones repeat.
    const SIDE: usize = 4;

    #[inline(never)]
    pub fn new(view: &View, surface: Surface) -> Self {
        let heights = view.world.height_pages();
        let colors = match view.options.colors {
            Colors::Map => view.world.color_grid(surface),
            Colors::Altitude => Grid { maps: heights, coarseness: 0 },
        };
        let (x, y) = view.place.floor();
        let mut pages = [[Maps { heights: &heights[0], colors: &heights[0] }; _]; _];
        for (y, row) in (y..).step_by(SIZE).zip(&mut pages) {
            for (x, maps) in (x..).step_by(SIZE).zip(row) {
                let page = page_number(x, y, view.world.scale);
                *maps = Maps { heights: &heights[page], colors: colors.window(page) };
            }
        }
        Self { pages, color_mask: colors.cell_mask() }
    }
}

/// A larger world. It stays on the page that the last ray ended in, where the next is likely to be.
#[derive(Clone, Copy)]
pub struct Pages<'a> {
    atlas: &'a Atlas,
    eye: Place,
    maps: Maps,
    color_mask: u16,
    /// Always 255. The compiler would compare with 256, which is a byte wider.
    last_cell: u32,
}

impl<'a> Pages<'a> {
    #[inline(always)]
    pub fn new(view: &View, atlas: &'a Atlas) -> Self {
        Self {
            atlas,
            eye: place_of(view.place).map(|part| part & LAST),
            maps: atlas.pages[0][0],
            color_mask: atlas.color_mask,
            last_cell: SIZE as u32 - 1,
        }
    }

    #[inline(always)]
    fn turn_to(&mut self, place: &mut Place) {
        self.eye = [0, 1].map(|axis| self.eye[axis] - (place[axis] & !LAST));
        *place = place.map(|part| part & LAST);
        let [east, south] = self.eye.map(|part| -exact(part >> LAST.count_ones()) as usize);
        self.maps = self.atlas.pages[south % Atlas::SIDE][east % Atlas::SIDE];
    }
}

impl Land for Pages<'_> {
    #[inline(always)]
    fn eye(&self) -> Place {
        self.eye
    }

    #[inline(always)]
    fn cell(&mut self, place: &mut Place) -> usize {
        let cell_of = |place: Place| place.map(|part| exact(part >> PLACE));
        let [mut column, mut row] = cell_of(*place);
        if (column | row) as u32 > self.last_cell {
            core::hint::cold_path();
            self.turn_to(place);
            [column, row] = cell_of(*place);
        }
        let cell = exact(row << SIZE.ilog2() | column) as usize;
        // SAFETY: the column and the row now have 8 bits.
        unsafe { core::hint::assert_unchecked(cell < CELLS) };
        cell
    }

    #[inline(always)]
    fn height(&self, cell: usize) -> u8 {
        self.maps.heights[cell]
    }

    #[inline(always)]
    fn color(&self, cell: usize) -> u8 {
        self.maps.colors[cell & usize::from(self.color_mask)]
    }
}
