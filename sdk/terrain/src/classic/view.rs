//! The camera, in the terms of the article's formula.

use super::{Colors, DEPTH, Options, SCALES, altitude};
use crate::units::FIXED;
use crate::upright::{self, PIXELS_PER_UNIT};
use crate::world::{BLOCK, ColorTable};
use crate::{Camera, World, fog};
use axel8_sdk::SCREEN_HEIGHT;
use axel8_sdk::math::{Fixed, Vec2};

/// What all of a picture's rays share.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub world: &'a World,
    pub options: Options,
    /// A table for each band of depth or, without fog, only for the first few.
    pub fog: &'static [ColorTable],
    pub haze: u8,
    pub place: Vec2,
    /// A cell ahead of the eye, and a cell to its right.
    pub forward: Vec2,
    pub right: Vec2,
    /// `Yk`, which is a whole number.
    pub scale: i32,
    /// `Ye * Yk`.
    pub eye: i32,
    pub horizon: i32,
    pub sky_rows: usize,
    /// Ground that is nearer than this lies under the bottom of the screen.
    pub hidden: i32,
}

impl<'a> View<'a> {
    pub fn new(world: &'a World, camera: &Camera, options: Options) -> Self {
        let percent = options.scale.clamp(*SCALES.start(), *SCALES.end());
        let scale = (PIXELS_PER_UNIT * i32::from(percent) / 100).round();
        let eye = (upright::eye_height(camera).to_bits() >> 8) * scale / 256;
        let horizon = upright::horizon(camera) + i32::from(options.horizon);
        let (fog, haze): (&[_], _) = match options.colors {
            Colors::Map if options.fog => (world.fog(), world.sky()[0]),
            Colors::Map => (&fog::CLEAR, world.sky()[0]),
            Colors::Altitude => (altitude::tables(options.fog), altitude::HAZE_COLOR),
        };
        let forward = upright::forward(camera.yaw);
        // Within one world's width, so that no sum overflows.
        let wrap = |cells: Fixed| {
            Fixed::from_bits(cells.to_bits() & (((world.size() as i32) << FIXED) - 1))
        };
        let far_ground = horizon + (eye - i32::from(world.lowest()) * scale) / DEPTH;
        let mut view = Self {
            world,
            options,
            fog,
            haze,
            place: Vec2::new(wrap(camera.x), wrap(camera.y)),
            forward,
            right: Vec2::new(-forward.y, forward.x),
            scale,
            eye,
            horizon,
            sky_rows: upright::sky_rows(far_ground),
            hidden: 0,
        };
        view.hidden = view.hidden_depth();
        view
    }

    /// How far the ground lies under the bottom of the screen, by the peaks around it.
    fn hidden_depth(&self) -> i32 {
        /// A block's peak holds this far around any place in it, so for a patch this deep and wide.
        const PATCH: i32 = BLOCK as i32;
        /// Looking further would cost more than it saves.
        const FURTHEST: i32 = 5 * PATCH;
        let slope = self.horizon + 1 - SCREEN_HEIGHT as i32;
        let aside = self.right * (PATCH * 3 / 2);
        let is_hidden = |near: i32| {
            let far = near + PATCH;
            let lowest = self.eye + (slope * near).min(slope * far);
            // The view is 1.16 times as wide as it is deep.
            let count = (far * 7 / 6 * 2 / 3 / PATCH) + 1;
            let mut place =
                self.place + self.forward * (near + PATCH / 2) - aside * (count - 1) / 2;
            (0..count).all(|_| {
                let peak = self.world.peak_around(place.x, place.y);
                place += aside;
                i32::from(peak) * self.scale <= lowest
            })
        };
        let mut depth = 0;
        while depth < FURTHEST && is_hidden(depth) {
            depth += PATCH;
        }
        depth
    }

    /// A copy that the compiler can keep in registers. Its check spares the rays one at every stretch.
    #[inline(always)]
    pub fn for_rays(&self) -> Self {
        assert!(self.fog.len() >= fog::RUN);
        *self
    }
}
