//! Reading the floor's height at a place. Each kind of ground gets its own copy of the walk.

use super::place::Place;
use crate::World;
use crate::narrow::exact;
use crate::units::PLACE;
use crate::world::{CELLS, Map, SIZE, SlabHeights, TILE_SHIFT, page_number};

/// Shifts a coordinate of a place to one in pages.
pub const PAGE: u32 = PLACE + SIZE.ilog2();
/// Tiles of slabs along the side of a page.
const TILES: usize = SIZE >> TILE_SHIFT;

pub trait Ground: Copy {
    /// Whether the world may have more than one page.
    const IS_PAGED: bool;

    fn read(self, place: Place) -> Reading;

    /// The number of the page that holds a place.
    fn page_number(self, place: Place) -> u8;
}

/// What the ground is like at a place.
pub struct Reading {
    /// The height, blended between the four cells around it.
    pub height: i32,
    /// A quick test, which rules out most places that are far from any slab.
    pub may_be_near_slab: bool,
}

/// A world of one page.
#[derive(Clone, Copy)]
pub struct OnePage {
    heights: &'static Map,
    /// The tops of the slabs, which are 0 away from them. A world with no slabs never reads these.
    tops: &'static Map,
}

impl OnePage {
    #[inline(always)]
    pub fn new(world: &World) -> Self {
        let heights = world.heights();
        match world.slab_heights() {
            Some(SlabHeights::Whole([_, tops])) => Self { heights, tops },
            _ => Self { heights, tops: heights },
        }
    }
}

impl Ground for OnePage {
    const IS_PAGED: bool = false;

    #[inline(always)]
    fn read(self, place: Place) -> Reading {
        let cell = cell_in_page(place);
        Reading {
            height: blend(self.heights, cell, place, |_| self.heights),
            may_be_near_slab: self.tops[index(cell)] != 0,
        }
    }

    #[inline(always)]
    fn page_number(self, _: Place) -> u8 {
        0
    }
}

/// The 4 x 4 pages of a world, counted from the eye's, so that places near the eye are small numbers.
/// A smaller world repeats.
pub struct Pages {
    pages: [[Page; 4]; 4],
    /// The cell that places count from.
    pub origin: Place,
}

/// It fills 16 bytes, so that finding one takes no multiplication.
#[derive(Clone, Copy)]
struct Page {
    heights: &'static Map,
    number: u8,
    /// For each row of its tiles, a bit for each that is near a slab.
    slab_tiles: [u8; TILES],
}

impl Pages {
    pub fn new(world: &World, origin: Place) -> Self {
        let page = |east: usize, south: usize| {
            let [east, south] = [east, south].map(|pages| (pages * SIZE) as i32);
            let corner = origin.plus(Place { x: east, y: south });
            let number = page_number(corner.x, corner.y, world.scale);
            let slabs = world.slab_heights();
            Page {
                heights: &world.height_pages()[number],
                number: number as u8,
                slab_tiles: slabs.map_or([0; _], |slabs| slabs.tiles_from(corner.x, corner.y)),
            }
        };
        let mut pages = [[page(0, 0); 4]; 4];
        // A world of one page is read without these.
        if world.scale > 0 {
            let last = (1 << world.scale) - 1;
            for (east, south) in (1..16).map(|index| (index % 4, index / 4)) {
                let is_copy = east.max(south) > last;
                pages[south][east] =
                    if is_copy { pages[south & last][east & last] } else { page(east, south) };
            }
        }
        Self { pages, origin }
    }

    #[inline(always)]
    fn at(&self, place: Place) -> &Page {
        let [east, south] = [place.x, place.y].map(|part| exact(part >> PAGE) as usize % 4);
        &self.pages[south][east]
    }
}

impl Ground for &Pages {
    const IS_PAGED: bool = true;

    #[inline(always)]
    fn read(self, place: Place) -> Reading {
        let page = self.at(place);
        let cell = cell_in_page(place);
        let [column, row] = [cell.x, cell.y].map(|part| (part >> TILE_SHIFT) as usize);
        Reading {
            height: blend(page.heights, cell, place, |place| self.at(place).heights),
            may_be_near_slab: page.slab_tiles[row] >> column & 1 != 0,
        }
    }

    #[inline(always)]
    fn page_number(self, place: Place) -> u8 {
        self.at(place).number
    }
}

#[inline(always)]
fn cell_in_page(place: Place) -> Place {
    let Place { x, y } = place.cells();
    Place { x: x & 0xFF, y: y & 0xFF }
}

#[inline(always)]
fn index(cell: Place) -> usize {
    (cell.y << SIZE.ilog2() | cell.x) as usize
}

/// The height at a place, in a `cell` of `page`. At its edges, the cells come from the pages that
/// `page_at` gives.
#[inline(always)]
fn blend(page: &Map, cell: Place, place: Place, page_at: impl Fn(Place) -> &'static Map) -> i32 {
    let corners = if cell.x.max(cell.y) != 0xFF {
        let cell = index(cell);
        // SAFETY: the cell is in neither the last column nor the last row.
        unsafe { core::hint::assert_unchecked(cell < CELLS - SIZE - 1) };
        let read = |cell: usize| exact(page[cell].into());
        [read(cell), read(cell + 1), read(cell + SIZE), read(cell + SIZE + 1)]
    } else {
        core::hint::cold_path();
        let mut corners = [0; 4];
        for (index, height) in corners.iter_mut().enumerate() {
            let corner = place.plus(
                Place { x: index as i32 % 2, y: index as i32 / 2 }.map(|cells| cells << PLACE),
            );
            *height = exact(page_at(corner)[corner.cell()].into());
        }
        corners
    };
    place.blend(corners)
}
