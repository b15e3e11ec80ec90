//! Putting a picture in the window: with a graphics adapter if one works, and otherwise without.

mod adapter;
mod pane;
mod software;
mod watchdog;

use adapter::Adapter;
use anyhow::{Context, Result};
use software::Software;
use std::sync::Arc;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// An adapter that fails this often with no picture between is given up.
const MAX_FAILURES: u32 = 3;

pub struct Painter {
    window: Arc<Window>,
    /// None until the first picture, and after a failure.
    way: Option<Way>,
    failures: u32,
}

enum Way {
    Adapter(Box<Adapter>),
    Software(Software),
}

impl Painter {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window, way: None, failures: 0 }
    }

    /// Call when the window has a new size, with some area.
    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        if let Some(Way::Adapter(adapter)) = &mut self.way {
            adapter.resized(size);
        }
    }

    /// Shows a picture: red, green, blue and alpha, row by row.
    pub fn paint(&mut self, event_loop: &ActiveEventLoop, rgba: &[u8]) -> Result<()> {
        let mut way = match self.way.take() {
            Some(way) => way,
            None => self.choose(event_loop)?,
        };
        let is_painted = match &mut way {
            Way::Adapter(adapter) => adapter.paint(rgba).is_ok(),
            Way::Software(software) => software.paint(rgba).map(|()| true)?,
        };
        if is_painted {
            self.failures = 0;
            self.way = Some(way);
        } else {
            // A surface is lost when a driver restarts or a monitor goes. A new one usually works.
            self.failures += 1;
            self.window.request_redraw();
        }
        Ok(())
    }

    fn choose(&self, event_loop: &ActiveEventLoop) -> Result<Way> {
        if self.failures < MAX_FAILURES
            && let Ok(adapter) = Adapter::open(event_loop, &self.window)
        {
            return Ok(Way::Adapter(adapter.into()));
        }
        Software::open(self.window.clone()).map(Way::Software).context("cannot draw in the window")
    }
}
