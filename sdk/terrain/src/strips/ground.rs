//! Reading the floor's height at a place. Each kind of ground gets its own copy of the walk.

use super::place::Place;
use crate::World;
use crate::narrow::exact;
use crate::units::PLACE;
use crate::world::{CELLS, Map, SIZE, page_number};

/// Shifts a coordinate of a place to one in pages.
pub const PAGE: u32 = PLACE + SIZE.ilog2();

pub trait Ground: Copy {
    /// Whether the world may have more than one page.
    const IS_PAGED: bool;

    /// The height at a place, blended between the four cells around it.
    fn height(self, place: Place) -> i32;
}

/// A world of one page.
#[derive(Clone, Copy)]
pub struct OnePage(pub &'static Map);

impl Ground for OnePage {
    const IS_PAGED: bool = false;

    #[inline(always)]
    fn height(self, place: Place) -> i32 {
        blend(self.0, place, |_| self.0)
    }
}

/// The 4 x 4 pages of a world, counted from the eye's, so that places near the eye are small numbers.
/// A smaller world repeats.
pub struct Pages {
    numbers: [u8; 16],
    heights: [&'static Map; 16],
    /// The cell that places count from.
    pub origin: Place,
}

impl Pages {
    pub fn new(world: &World, origin: Place) -> Self {
        let numbers: [u8; 16] = core::array::from_fn(|index| {
            let [east, south] = [index % 4, index / 4].map(|pages| (pages * SIZE) as i32);
            page_number(origin.x + east, origin.y + south, world.scale) as u8
        });
        let pages = world.height_pages();
        Self { numbers, heights: numbers.map(|number| &pages[usize::from(number)]), origin }
    }

    #[inline(always)]
    fn index(place: Place) -> usize {
        (exact(place.y >> (PAGE - 2)) & 12 | exact(place.x >> PAGE) & 3) as usize
    }

    /// The number of the page that holds a place.
    #[inline(always)]
    pub fn number(&self, place: Place) -> u8 {
        self.numbers[Self::index(place)]
    }
}

impl Ground for &Pages {
    const IS_PAGED: bool = true;

    #[inline(always)]
    fn height(self, place: Place) -> i32 {
        let page_at = |place| self.heights[Pages::index(place)];
        blend(page_at(place), place, page_at)
    }
}

/// The height at a place in `page`. At its edges, the cells come from the pages that `page_at` gives.
#[inline(always)]
fn blend(page: &Map, place: Place, page_at: impl Fn(Place) -> &'static Map) -> i32 {
    let cell = place.cell();
    let corners = if exact(cell as i32 & 0xFF).max(exact(cell as i32 >> 8)) != 0xFF {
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
