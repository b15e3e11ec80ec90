//! The screen as a target for the `embedded-graphics` crates.

use crate::Screen;
use core::convert::Infallible;
use embedded_graphics_core::pixelcolor::raw::RawU8;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

/// An entry of the palette, as an `embedded-graphics` colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Indexed(pub u8);

impl PixelColor for Indexed {
    type Raw = RawU8;
}

impl From<RawU8> for Indexed {
    fn from(raw: RawU8) -> Self {
        Self(raw.into_inner())
    }
}

impl From<Indexed> for RawU8 {
    fn from(color: Indexed) -> Self {
        Self::new(color.0)
    }
}

/// What can be drawn on: the clip rectangle, moved by the camera.
impl Dimensions for Screen {
    fn bounding_box(&self) -> Rectangle {
        let (across, down) = (self.view.across, self.view.down);
        let size = Size::new(across.length.into(), down.length.into());
        Rectangle::new(Point::new(across.first(), down.first()), size)
    }
}

/// A pixel costs what [`Screen::set_pixel`] does, and a solid area what [`Screen::fill_rect`] does.
impl DrawTarget for Screen {
    type Color = Indexed;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Indexed>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(at, color)| self.set_pixel(at.x, at.y, color.0));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Indexed) -> Result<(), Infallible> {
        // Sizes are unsigned there, so what lies before the visible part is cut off first.
        let cut = |start: i32, length: u32, first: i32| {
            let skipped = start.max(first).abs_diff(start);
            (start.max(first), length.saturating_sub(skipped).min(i32::MAX as u32) as i32)
        };
        let (x, width) = cut(area.top_left.x, area.size.width, self.view.across.first());
        let (y, height) = cut(area.top_left.y, area.size.height, self.view.down.first());
        self.fill_rect(x, y, width, height, color.0);
        Ok(())
    }
}
