//! Choosing a renderer, and painting the terrain with it.

use crate::assets;
use crate::settings::{Setting, Settings};
use crate::space::degrees;
use crate::worlds::WorldName;
use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_sdk::{Rgb, Screen, Zone};
use axel8_terrain::{Camera, Depth, Options, axel, classic, free, heightfield, published};

/// Cycles left in every picture for the music, and for a renderer to overrun its deadline.
const SPARE: u32 = 20_000;

/// One way to draw terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// True perspective, from above the horizon to straight down.
    Axel,
    /// Any angle, with arches and tunnels.
    Free,
    /// One ray a column, and a sliding horizon.
    Classic,
    /// Weeks' line buffers, from far to near.
    Heightfield,
    /// The AXEL article's listing.
    Published,
}

impl Renderer {
    /// Every renderer, in the order of [`NAMES`](Self::NAMES).
    pub const ALL: [Self; 5] =
        [Self::Axel, Self::Free, Self::Classic, Self::Heightfield, Self::Published];
    /// What the menu and the boot parameter call them.
    pub const NAMES: [&str; 5] = ["axel", "free", "classic", "heightfield", "axel-published"];

    /// The nearest pitch to `pitch` that it can show, in 65,536ths of a turn.
    pub fn limit_pitch(self, pitch: i32) -> i32 {
        const LEVEL: (i32, i32) = (degrees(-20.0), degrees(30.0));
        let (up, down) = match self {
            Self::Free => return pitch,
            Self::Axel => const { (degrees(-40.0), degrees(90.0)) },
            Self::Classic | Self::Heightfield | Self::Published => LEVEL,
        };
        pitch.clamp(up, down)
    }

    /// Whether it shows roll, and turns full circles in pitch.
    pub fn rolls(self) -> bool {
        self == Self::Free
    }
}

/// What a scene wants painted behind it.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The world, the renderer and its options.
    pub settings: Settings,
    /// The eye.
    pub camera: Camera,
    /// Cycles to leave for what the scene draws on top.
    pub reserve: u32,
    /// From 0, for true colours, to 255, for black.
    pub darkness: u8,
}

impl Shot {
    /// The cycles that a picture of it may take.
    pub fn budget(&self) -> u32 {
        self.settings.rate() as u32 * CYCLES_PER_FRAME
    }
}

/// How long a fade lasts.
pub const FADE_FRAMES: u32 = 15;

/// The darkness so many frames from a cut, which fades the picture in or out.
pub fn fade(frames: u32) -> u8 {
    (FADE_FRAMES.saturating_sub(frames) * (255 / FADE_FRAMES)) as u8
}

/// Paints shots, and remembers what it need not do again.
pub(crate) struct Painter {
    depth: Depth,
    palette: Option<(WorldName, bool, u8)>,
}

impl Painter {
    pub fn new() -> Self {
        Self { depth: Depth::new(), palette: None }
    }

    /// Fills the screen. Under `axel` and `free`, the result hides objects behind the terrain.
    pub fn paint(&mut self, screen: &mut Screen, shot: &Shot) -> &Depth {
        let _zone = Zone::enter(c"view");
        self.set_palette(screen, shot);
        let Shot { settings, camera, .. } = shot;
        let world = &settings.world().load();
        let options = Options {
            fog: settings.is_on(Setting::Fog),
            deadline: shot.budget() - shot.reserve - SPARE,
        };
        match settings.renderer() {
            Renderer::Axel => axel::draw(screen, world, camera, options, &mut self.depth),
            Renderer::Free => free::draw(screen, world, camera, options, &mut self.depth),
            Renderer::Classic => classic::draw(screen, world, camera, settings.classic()),
            Renderer::Heightfield => {
                heightfield::draw(screen, world, camera, settings.heightfield());
            }
            Renderer::Published => {
                let factor = settings.get(Setting::Factor);
                published::draw(screen, world, camera, published::Options { factor });
            }
        }
        &self.depth
    }

    fn set_palette(&mut self, screen: &mut Screen, &Shot { settings, darkness, .. }: &Shot) {
        let wanted = Some((settings.world(), settings.replaces_palette(), darkness));
        if core::mem::replace(&mut self.palette, wanted) == wanted {
            return;
        }
        settings.world().load().set_palette(screen);
        screen.set_palette(&assets::PALETTE);
        if darkness > 0 {
            let bright = *screen.palette();
            screen.fade(&bright, Rgb::BLACK, darkness);
        }
    }
}
