//! The window that is drawn in, whose size never changes during a draw.
//!
//! `Pixels::render` retries for ever if its size is not the window's. On X11 the desktop can resize
//! a window at any instant, so no check beforehand is enough, and dragging an edge soon hangs it.
//! There we draw in a child that covers the window, lets all input through, and is resized by us alone.

use anyhow::Result;
use std::sync::Arc;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

/// A child of `window` on X11, and elsewhere `window` itself.
#[cfg_attr(any(not(unix), target_vendor = "apple"), expect(unused_variables))]
pub fn open(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Result<Arc<Window>> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    {
        use winit::platform::x11::WindowAttributesExtX11;
        use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
        if let RawWindowHandle::Xlib(parent) = window.window_handle()?.as_raw() {
            let attributes = Window::default_attributes()
                .with_embed_parent_window(parent.window.try_into()?)
                .with_name("pane", "pane")
                .with_title("")
                .with_inner_size(window.inner_size());
            let pane = event_loop.create_window(attributes)?;
            pane.set_cursor_hittest(false)?;
            return Ok(pane.into());
        }
    }
    Ok(window.clone())
}
