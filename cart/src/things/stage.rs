//! A scene in which scenery has only so many cycles.

use super::props::Prop;
use crate::space::{self, Tile};
use axel8_sdk::math::{Angle, Fixed, Vec3};
use axel8_terrain::{Depth, Pose, Scene, World};

/// About what a puff of spray costs, which is the least that any scenery does.
const PUFF_CYCLES: i32 = 3_000;
/// Scenery is not solid, so it vanishes rather than fill the view of a camera this many cells away.
const TOO_NEAR: i32 = 6;

/// One view's scene.
pub struct Stage<'a> {
    /// For what must be drawn, whatever it costs.
    pub scene: Scene<'a, 40>,
    pub world: &'a World,
    eye: Vec3,
    /// Cycles that scenery may still take.
    allowance: i32,
}

impl<'a> Stage<'a> {
    #[inline(always)]
    pub fn new(world: &'a World, depth: &'a Depth, allowance: u32) -> Self {
        let eye = space::place(depth.projector().eye());
        Self { scene: Scene::new(world, depth), world, eye, allowance: allowance as i32 }
    }

    /// The shortest way from the eye to a place.
    pub fn way_to(&self, place: Vec3) -> Vec3 {
        Tile::of(self.world).way(self.eye, place)
    }

    /// About how many cells long that is.
    pub fn distance_to(&self, place: Vec3) -> i32 {
        space::rough_length(self.way_to(place))
    }

    /// The cycles that scenery may still take.
    pub fn allowance(&self) -> u32 {
        self.allowance as u32
    }

    /// Whether there is no time for any more scenery.
    pub fn is_full(&self) -> bool {
        self.allowance < PUFF_CYCLES
    }

    /// Adds scenery if it is within `range` cells and there is time, so offer the best first.
    #[inline(never)]
    pub fn offer(&mut self, prop: &Prop, place: Vec3, yaw: Angle, range: i32) {
        let distance = self.distance_to(place);
        let point = space::point(place);
        if !(TOO_NEAR..range).contains(&distance) || !self.scene.sees(point, prop.model.radius()) {
            return;
        }
        let cycles = prop.cycles_at(distance);
        if cycles <= self.allowance {
            self.allowance -= cycles;
            self.scene.model(prop.model, Pose::new(point, yaw));
        }
    }

    /// The same for a puff of spray or dust.
    #[inline(never)]
    pub fn offer_puff(&mut self, place: Vec3, width: Fixed, color: u8) {
        let point = space::point(place);
        if self.allowance >= PUFF_CYCLES
            && self.distance_to(place) >= TOO_NEAR
            && self.scene.sees(point, width)
        {
            self.allowance -= PUFF_CYCLES;
            self.scene.particle(point, width, color);
        }
    }
}
