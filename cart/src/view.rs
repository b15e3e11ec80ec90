//! Painting the terrain, in the cycles that a screen leaves for it.

use crate::assets;
use crate::renderer::Renderer;
use crate::rules::MOST_PLAYERS;
use crate::settings::{Setting, Settings};
use crate::worlds::WorldName;
use axel8_sdk::clock::{self, Rate};
use axel8_sdk::spec::CYCLES_PER_FRAME;
use axel8_sdk::{Rgb, Screen, Zone};
use axel8_terrain::{
    Camera, Depth, Options, Viewport, World, axel, classic, free, heightfield, published,
};

/// Cycles left in every picture for the music, and for a renderer to overrun its deadline.
const SPARE: u32 = 22_000;

/// What a screen wants painted behind it.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The world, the renderer and its options.
    pub settings: Settings,
    /// That world, loaded, with any craters that have been made in it.
    pub world: World,
    /// The eye.
    pub camera: Camera,
    /// The part of the screen to fill.
    pub viewport: Viewport,
    /// Cycles to leave for what is drawn afterwards.
    pub reserve: u32,
    /// From 0, for true colours, to 255, for black.
    pub darkness: u8,
}

/// The cycles that a picture may take at a rate.
pub fn cycles_at(rate: Rate) -> u32 {
    rate as u32 * CYCLES_PER_FRAME
}

/// The cycles that terrain could still take in this picture, and leave `reserve`.
pub fn cycles_for_terrain(reserve: u32) -> u32 {
    clock::cycles_left().saturating_sub(reserve + SPARE)
}

/// How long a fade lasts.
pub const FADE_FRAMES: u32 = 15;

/// The darkness so many frames from a cut, which fades the picture in or out.
pub fn fade(frames: u32) -> u8 {
    (FADE_FRAMES.saturating_sub(frames) * (255 / FADE_FRAMES)) as u8
}

/// Paints shots, and remembers what it need not do again.
pub struct Painter {
    depths: [Depth; MOST_PLAYERS],
    palette: Option<(WorldName, bool, u8)>,
}

impl Painter {
    pub fn new() -> Self {
        Self { depths: [const { Depth::new() }; _], palette: None }
    }

    /// What hides things behind a player's terrain, if `axel` or `free` painted it.
    pub fn depth(&self, player: usize) -> &Depth {
        &self.depths[player]
    }

    /// Fills a player's part of the screen.
    #[inline(never)]
    pub fn paint(&mut self, screen: &mut Screen, player: usize, shot: &Shot) {
        let _zone = Zone::enter(c"view");
        self.set_palette(screen, shot);
        let Shot { settings, world, camera, .. } = shot;
        let latest = clock::budget().saturating_sub(shot.reserve + SPARE);
        let deadline = settings.budget.map_or(latest, |budget| budget.min(latest));
        let options = Options { fog: settings.is_on(Setting::Fog), deadline };
        let depth = &mut self.depths[player];
        depth.set_viewport(shot.viewport);
        depth.set_distance(settings.distance.unwrap_or(world.view_distance()));
        match settings.renderer() {
            Renderer::Axel => axel::draw(screen, world, camera, options, depth),
            Renderer::Free => free::draw(screen, world, camera, options, depth),
            Renderer::Classic => classic::draw(screen, world, camera, settings.classic()),
            Renderer::Heightfield => {
                heightfield::draw(screen, world, camera, settings.heightfield());
            }
            Renderer::Published => {
                let factor = settings.get(Setting::Factor);
                published::draw(screen, world, camera, published::Options { factor });
            }
        }
    }

    fn set_palette(&mut self, screen: &mut Screen, shot: &Shot) {
        let darkness = shot.darkness;
        let wanted = Some((shot.settings.world(), shot.settings.replaces_palette(), darkness));
        if core::mem::replace(&mut self.palette, wanted) == wanted {
            return;
        }
        shot.world.set_palette(screen);
        screen.set_palette(&assets::PALETTE);
        if darkness > 0 {
            let bright = *screen.palette();
            screen.fade(&bright, Rgb::BLACK, darkness);
        }
    }
}
