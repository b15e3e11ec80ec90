//! The maps that a ray reads, a page of the world at a time.

use super::{Colors, Options};
use crate::World;
use crate::world::{Map, Page, Surface};

/// One page's maps.
#[derive(Clone, Copy)]
pub struct Land {
    pub heights: &'static Map,
    pub near_colors: &'static Map,
    pub far_colors: Page,
}

impl Land {
    pub fn of_page(world: &World, page: usize, options: Options) -> Self {
        let heights = &world.height_pages()[page];
        let near_colors = match options.colors {
            Colors::Map => &world.color_grid(Surface::Floor).maps[page],
            Colors::Altitude => heights,
        };
        let far_colors = match options.colors == Colors::Map && options.fog {
            true => world.color_grid(Surface::BlurredFloor).page(page),
            false => Page::whole(near_colors),
        };
        Self { heights, near_colors, far_colors }
    }
}
