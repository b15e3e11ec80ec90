//! The window: its size, title and icon, and whether it can be seen.

use super::painter::Painter;
use super::placement::{Placement, SCREEN};
use crate::window::app::App;
use crate::{Icon, terminal};
use anyhow::{Context, Result};
use axel8_play::CartridgeFile;
use std::mem;
use std::sync::Arc;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowId};

const MAX_TITLE_CHARACTERS: usize = 80;
/// Whether the system is X11 or Wayland.
const IS_FREE_DESKTOP: bool = cfg!(all(unix, not(target_vendor = "apple")));

/// What the app wants of its window.
pub struct Wishes {
    file: Arc<CartridgeFile>,
    switch_fullscreen: bool,
    redraw: bool,
}

impl Wishes {
    pub fn of(app: &mut App) -> Self {
        Self {
            file: app.console.play.now().file.clone(),
            switch_fullscreen: mem::take(&mut app.switches_fullscreen),
            redraw: !app.console.hidden && mem::take(&mut app.console.changed),
        }
    }
}

pub struct Surface {
    painter: Painter,
    window: Arc<Window>,
    /// The cartridge whose title and icon the window has.
    file: Arc<CartridgeFile>,
    size: PhysicalSize<u32>,
    occluded: bool,
}

impl Surface {
    pub fn open(event_loop: &ActiveEventLoop, wishes: Wishes, scale: u32) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title(&wishes.file))
            .with_window_icon(icon(&wishes.file))
            .with_fullscreen(wishes.switch_fullscreen.then_some(Fullscreen::Borderless(None)))
            .with_inner_size(first_size(event_loop, scale))
            .with_min_inner_size(SCREEN);
        // The app id on Wayland, and the class on X11.
        #[cfg(all(unix, not(target_vendor = "apple")))]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, "axel8", "axel8",
        );
        let window = event_loop.create_window(attributes).context("cannot open a window")?;
        let window = Arc::new(window);
        window.request_redraw();
        Ok(Self {
            painter: Painter::new(window.clone()),
            size: window.inner_size(),
            window,
            file: wishes.file,
            occluded: false,
        })
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// Call when the window has a new size.
    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.size = size;
        if self.has_area() {
            self.painter.resized(size);
        }
        self.window.request_redraw();
    }

    pub fn set_occluded(&mut self, occluded: bool) {
        self.occluded = occluded;
        self.window.request_redraw();
    }

    pub fn is_hidden(&self) -> bool {
        self.occluded || !self.has_area()
    }

    /// A window has none when Windows minimises it.
    fn has_area(&self) -> bool {
        self.size.width > 0 && self.size.height > 0
    }

    /// Brings the window into line with the app.
    pub fn follow(&mut self, Wishes { file, switch_fullscreen, redraw }: Wishes) {
        if !Arc::ptr_eq(&file, &self.file) {
            self.window.set_title(&title(&file));
            self.window.set_window_icon(icon(&file));
            self.file = file;
        }
        if switch_fullscreen {
            self.switch_fullscreen();
        }
        if redraw {
            self.window.request_redraw();
        }
    }

    /// The desktop has its own control for this, so the window is asked how it stands.
    fn switch_fullscreen(&self) {
        let mode = |is_full: bool| is_full.then_some(Fullscreen::Borderless(None));
        let is_full = match self.window.current_monitor() {
            // On X11, winit knows only what it was last told. Wayland hides a window's position.
            Some(monitor) if IS_FREE_DESKTOP && self.window.inner_position().is_ok() => {
                let is_full = self.size == monitor.size();
                self.window.set_fullscreen(mode(is_full));
                is_full
            }
            _ => self.window.fullscreen().is_some(),
        };
        self.window.set_fullscreen(mode(!is_full));
    }

    /// Shows the picture that `draw` puts in a buffer of the screen's size.
    pub fn show(
        &mut self,
        event_loop: &ActiveEventLoop,
        draw: impl FnOnce(&mut [u8]),
    ) -> Result<()> {
        let mut rgba = vec![0; (4 * SCREEN.width * SCREEN.height) as usize];
        draw(&mut rgba);
        self.painter.paint(event_loop, &rgba)
    }

    /// The screen's pixel at, or nearest to, a place in the window.
    pub fn pixel_at(&self, position: PhysicalPosition<f64>) -> (u8, u8) {
        Placement::within(self.size).pixel_at(position)
    }
}

/// A whole number of screens, even where the desktop scales by a fraction, that fits the monitor.
///
/// It is a logical size, as Wayland would multiply a physical one by the scale once more.
fn first_size(event_loop: &ActiveEventLoop, scale: u32) -> LogicalSize<f64> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let factor = monitor.as_ref().map_or(1.0, |monitor| monitor.scale_factor());
    let wanted = (f64::from(scale) * factor).round() as u32;
    let largest = monitor.map_or(wanted, |monitor| {
        // A tenth is left for the title bar and the desktop's panels.
        let PhysicalSize { width, height } = monitor.size();
        Placement::within(PhysicalSize::new(width, height - height / 10)).scale
    });
    let scale = wanted.min(largest).max(1);
    PhysicalSize::new(SCREEN.width * scale, SCREEN.height * scale).to_logical(factor)
}

fn title(file: &CartridgeFile) -> String {
    let name = file.title().replace(['\n', '\t'], " ");
    let name: String = name.chars().take(MAX_TITLE_CHARACTERS).collect();
    match terminal::printable(&name) {
        name if name.is_empty() || name.starts_with("AXEL-8") => "AXEL-8".into(),
        name => format!("{name} - AXEL-8"),
    }
}

/// A label that cannot be read is no reason not to play.
fn icon(file: &CartridgeFile) -> Option<winit::window::Icon> {
    const SIDE: u32 = 128;
    let icon = Icon::of(file, SIDE).ok()??;
    winit::window::Icon::from_rgba(icon.rgba, SIDE, SIDE).ok()
}
