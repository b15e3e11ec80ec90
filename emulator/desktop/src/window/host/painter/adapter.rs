//! Drawing with a graphics adapter, through pixels.

use super::pane;
use super::watchdog::Watchdog;
use crate::window::host::placement::SCREEN;
use anyhow::Result;
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use std::sync::Arc;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Adapter {
    watchdog: Watchdog,
    pixels: Pixels<'static>,
    pane: Arc<Window>,
    /// The size that a pane of our own was given. Asking it would be a panic, if it were lost.
    pane_size: Option<PhysicalSize<u32>>,
    size: PhysicalSize<u32>,
}

impl Adapter {
    pub fn open(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Self> {
        let pane = pane::open(event_loop, window)?;
        let size = pane.inner_size();
        let size = PhysicalSize::new(size.width.max(1), size.height.max(1));
        let surface = SurfaceTexture::new(size.width, size.height, pane.clone());
        // The newest picture goes to the next refresh, with none queued before it. Where a system
        // lacks this mode, pixels falls back to plain vsync.
        let pixels = PixelsBuilder::new(SCREEN.width, SCREEN.height, surface)
            .present_mode(wgpu::PresentMode::Mailbox)
            .build()?;
        // By default an error is a panic. Without one, the next `render` fails, which is enough.
        pixels.device().on_uncaptured_error(Arc::new(|_| {}));
        // `render` retries for as long as the surface is lost, but not on a device that is gone.
        let device = pixels.device().clone();
        let watchdog = Watchdog::new(move || device.destroy());
        let pane_size = (pane.id() != window.id()).then_some(size);
        let mut adapter = Self { watchdog, pixels, pane, pane_size, size };
        adapter.resized(window.inner_size());
        Ok(adapter)
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        if let Some(pane_size) = &mut self.pane_size {
            // In an odd width, pixels cuts a column off the picture.
            *pane_size = PhysicalSize { width: size.width.next_multiple_of(2), ..size };
            _ = self.pane.request_inner_size(*pane_size);
        }
    }

    /// After a failure, this adapter is of no more use.
    pub fn paint(&mut self, rgba: &[u8]) -> Result<()> {
        let size = self.pane_size.unwrap_or_else(|| self.pane.inner_size());
        if size != self.size {
            if self.pixels.resize_surface(size.width, size.height).is_err() {
                // The window has no area, or is larger than any texture.
                return Ok(());
            }
            self.size = size;
        }
        self.pixels.frame_mut().copy_from_slice(rgba);
        Ok(self.watchdog.watch(|| self.pixels.render())?)
    }
}
