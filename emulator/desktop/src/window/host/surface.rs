//! The window and its surface. The picture is centred, at the largest whole scale that fits.

use super::pane;
use crate::terminal;
use crate::window::app::App;
use anyhow::{Context, Result, anyhow};
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture, wgpu};
use std::mem;
use std::sync::Arc;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowId};

const SCREEN: PhysicalSize<u32> = PhysicalSize::new(SCREEN_WIDTH as u32, SCREEN_HEIGHT as u32);
const MAX_TITLE_CHARACTERS: usize = 80;

/// What the app wants of its window.
pub struct Wishes {
    title: String,
    fullscreen: bool,
    redraw: bool,
}

impl Wishes {
    pub fn of(app: &mut App) -> Self {
        Self {
            title: title(app.console.play.now().file.title()),
            fullscreen: app.fullscreen,
            redraw: !app.console.hidden && mem::take(&mut app.console.changed),
        }
    }
}

pub struct Surface {
    pixels: Pixels<'static>,
    pane: Arc<Window>,
    window: Arc<Window>,
    surface_size: PhysicalSize<u32>,
    title: String,
    fullscreen: bool,
    occluded: bool,
    /// Whether the window has no area, as when Windows minimises it.
    empty: bool,
}

impl Surface {
    pub fn open(
        event_loop: &ActiveEventLoop,
        Wishes { title, .. }: Wishes,
        scale: u32,
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(first_size(event_loop, scale))
            .with_min_inner_size(SCREEN);
        let window = event_loop.create_window(attributes).context("cannot open a window")?;
        let window = Arc::new(window);
        let pane = pane::open(event_loop, &window).context("cannot open a window")?;
        let size = pane.inner_size();
        let surface_size = PhysicalSize::new(size.width.max(1), size.height.max(1));
        let surface = SurfaceTexture::new(surface_size.width, surface_size.height, pane.clone());
        // The newest picture goes to the next refresh, with none queued before it. Where a system
        // lacks this mode, pixels falls back to plain vsync.
        let pixels = PixelsBuilder::new(SCREEN.width, SCREEN.height, surface)
            .present_mode(wgpu::PresentMode::Mailbox)
            .build()
            .map_err(|error| {
                anyhow!(
                    "there is no graphics adapter to draw with ({}): install a Vulkan, Metal or \
                     DirectX 12 driver, such as mesa-vulkan-drivers, or use --headless",
                    error.to_string().trim_end_matches('.')
                )
            })?;
        Ok(Self {
            pixels,
            pane,
            window,
            surface_size,
            title,
            fullscreen: false,
            occluded: false,
            empty: false,
        })
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// Call when the window has a new size.
    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.empty = size.width == 0 || size.height == 0;
        if self.pane.id() != self.id() && !self.empty {
            // In an odd width, pixels cuts a column off the picture.
            let width = size.width.next_multiple_of(2);
            _ = self.pane.request_inner_size(PhysicalSize { width, ..size });
        }
        self.window.request_redraw();
    }

    pub fn set_occluded(&mut self, occluded: bool) {
        self.occluded = occluded;
        self.window.request_redraw();
    }

    pub fn is_hidden(&self) -> bool {
        self.occluded || self.empty
    }

    /// Brings the window into line with the app.
    pub fn follow(&mut self, Wishes { title, fullscreen, redraw }: Wishes) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        if fullscreen != self.fullscreen {
            self.fullscreen = fullscreen;
            self.window.set_fullscreen(self.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if redraw {
            self.window.request_redraw();
        }
    }

    /// Shows the picture that `paint` puts in its buffer.
    pub fn draw(&mut self, paint: impl FnOnce(&mut [u8])) -> Result<()> {
        let size = self.pane.inner_size();
        if size != self.surface_size {
            if self.pixels.resize_surface(size.width, size.height).is_err() {
                // The window has no area, or is larger than any texture.
                return Ok(());
            }
            self.surface_size = size;
        }
        paint(self.pixels.frame_mut());
        self.pixels.render().context("cannot draw in the window")
    }

    /// The screen's pixel at, or nearest to, a place in the window.
    pub fn pixel_at(&self, position: PhysicalPosition<f64>) -> (u8, u8) {
        let along = |position: f64, window: u32, screen: u32| {
            let from_centre = position.floor() + 0.5 - f64::from(window) / 2.0;
            let pixel =
                from_centre / f64::from(scale_within(self.surface_size)) + f64::from(screen / 2);
            (pixel as u8).min(screen as u8 - 1)
        };
        let PhysicalSize { width, height } = self.surface_size;
        (along(position.x, width, SCREEN.width), along(position.y, height, SCREEN.height))
    }
}

fn scale_within(size: PhysicalSize<u32>) -> u32 {
    (size.width / SCREEN.width).min(size.height / SCREEN.height).max(1)
}

/// A whole number of screens, even where the desktop scales by a fraction, that fits the monitor.
fn first_size(event_loop: &ActiveEventLoop, scale: u32) -> PhysicalSize<u32> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let scale = monitor.map_or(scale, |monitor| {
        let wanted = (f64::from(scale) * monitor.scale_factor()).round() as u32;
        wanted.clamp(1, scale_within(monitor.size()))
    });
    PhysicalSize::new(SCREEN.width * scale, SCREEN.height * scale)
}

fn title(name: &str) -> String {
    let name: String = name.replace(['\n', '\t'], " ").chars().take(MAX_TITLE_CHARACTERS).collect();
    match terminal::printable(&name) {
        name if name.is_empty() || name.starts_with("AXEL-8") => "AXEL-8".into(),
        name => format!("{name} - AXEL-8"),
    }
}
