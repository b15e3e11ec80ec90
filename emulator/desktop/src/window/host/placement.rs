//! Where the picture lies in a window: centred, at the largest whole scale that fits.

use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use winit::dpi::{PhysicalPosition, PhysicalSize};

pub const SCREEN: PhysicalSize<u32> = PhysicalSize::new(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32);

#[derive(Clone, Copy)]
pub struct Placement {
    pub scale: u32,
    /// The picture's corner, which lies outside a window that is smaller than the screen.
    left: i64,
    top: i64,
}

impl Placement {
    pub fn within(window: PhysicalSize<u32>) -> Self {
        let scale = (window.width / SCREEN.width).min(window.height / SCREEN.height).max(1);
        let spare = |window: u32, screen: u32| i64::from(window) - i64::from(screen * scale);
        // An odd pixel goes to the left and to the bottom, as it does on an adapter.
        let left = (spare(window.width, SCREEN.width) + 1).div_euclid(2);
        let top = spare(window.height, SCREEN.height).div_euclid(2);
        Self { scale, left, top }
    }

    /// The picture's column at one of the window's. It may be off the screen.
    pub fn column_at(self, x: i64) -> i64 {
        (x - self.left).div_euclid(self.scale.into())
    }

    /// The picture's row at one of the window's. It may be off the screen.
    pub fn row_at(self, y: i64) -> i64 {
        (y - self.top).div_euclid(self.scale.into())
    }

    /// The screen's pixel at, or nearest to, a place in the window.
    pub fn pixel_at(self, position: PhysicalPosition<f64>) -> (u8, u8) {
        let nearest = |pixel: i64, count: u32| pixel.clamp(0, i64::from(count) - 1) as u8;
        let column = self.column_at(position.x.floor() as i64);
        let row = self.row_at(position.y.floor() as i64);
        (nearest(column, SCREEN.width), nearest(row, SCREEN.height))
    }
}
