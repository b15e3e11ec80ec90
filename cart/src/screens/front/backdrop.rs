//! The tour behind the menus.

use crate::renderer::Renderer;
use crate::settings::Settings;
use crate::tour::{SCENIC, Tour};
use crate::view::{self, FADE_FRAMES, Shot};
use crate::worlds::WorldName;
use axel8_terrain::{Camera, Viewport};

/// Frames that the title shows each world for.
const FRAMES_A_WORLD: u32 = 1200;

pub struct Backdrop {
    world: WorldName,
    tour: Tour,
    /// Frames since the world was cut to.
    age: u32,
}

impl Backdrop {
    /// One that flies on from where a camera is.
    pub fn from_camera(world: WorldName, camera: &Camera) -> Self {
        Self { world, tour: Tour::from_camera(&SCENIC, 0, camera), age: FADE_FRAMES }
    }

    /// One that starts from black, at a world's best view.
    pub fn fading_in(world: WorldName) -> Self {
        Self { age: 0, ..Self::from_camera(world, &world.viewpoint()) }
    }

    pub fn world(&self) -> WorldName {
        self.world
    }

    pub fn update(&mut self, frames: u32) {
        let world = self.world.load();
        (0..frames).for_each(|_| self.tour.step(&world));
        self.age += frames;
    }

    /// Keeps this world from fading out.
    pub fn stay(&mut self) {
        self.age = self.age.min(FADE_FRAMES);
    }

    /// Cuts to a world, unless that is this one.
    pub fn show(&mut self, world: WorldName) {
        self.stay();
        if world != self.world {
            *self = Self::fading_in(world);
        }
    }

    /// Cuts to the next world, once this one has had its time.
    pub fn go_round_the_worlds(&mut self) {
        if self.age >= FRAMES_A_WORLD {
            // Backwards, so that the largest comes second.
            let count = WorldName::BUILT_IN.len();
            self.show(WorldName::BUILT_IN[(self.world as usize + count - 1) % count]);
        }
    }

    pub fn shot(&self, reserve: u32) -> Shot {
        Shot {
            settings: Settings::new(self.world, Renderer::Free),
            world: self.world.load(),
            camera: self.tour.camera(Renderer::Free),
            viewport: Viewport::SCREEN,
            reserve,
            darkness: view::fade(self.age.min(FRAMES_A_WORLD.saturating_sub(self.age))),
        }
    }
}
