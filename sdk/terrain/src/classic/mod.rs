//! The classic voxel renderer, from the first half of the article "AXEL engine".
//!
//! Each column of the screen sends one ray over the map, from near to far, and is drawn from the
//! bottom up. Ground of height `Yv` at depth `Z` appears `(Yv - Ye) * Yk / Z` rows above the horizon,
//! for an eye at height `Ye`. Where that is above all that the column shows so far, the ground's
//! colour fills the gap. To avoid the division, keep the height of the ray through the next empty
//! pixel, times `Yk`. While the ray is above the ground, step on. While it is below, draw that pixel
//! and raise the ray to the next, which at depth `Z` means adding just `Z`.
//!
//! The view is drawn one zone of depths at a time.
//! Most ground is hidden, and neighbouring columns hide the same ground. So only every fourth ray
//! scouts the whole way, and those between look only at the stretches that either scout saw.
//! Nearer than 96 cells, where a cell is wider than a pixel, one ray serves two columns.

mod altitude;
mod columns;
mod land;
mod notes;
mod ray;
mod view;
mod zone;

use crate::fog::Fog;
use crate::upright::{self, PIXELS_PER_UNIT};
use crate::{Camera, Depth, FOCAL_LENGTH, Viewport, World, sky};
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{SCREEN_HEIGHT, Screen};
use columns::{Column, SCOUT_SPACING};
use core::ops::RangeInclusive;
use notes::Notes;
use view::View;
use zone::Zone;

/// Cells from the camera to the end of the view.
pub const DEPTH: i32 = 256;
/// The values that [`Options::scale`] may take.
pub const SCALES: RangeInclusive<u8> = 50..=200;

/// Where the ground's colour comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colors {
    /// The world's colour map.
    #[default]
    Map,
    /// Its height: the higher, the brighter. This replaces the world's part of the palette, so call
    /// [`World::set_palette`] before drawing in any other way.
    Altitude,
}

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Where colour comes from.
    pub colors: Colors,
    /// How tall things look, in percent of true perspective, within [`SCALES`].
    pub scale: u8,
    /// Rows to move the horizon down from where the camera's pitch puts it.
    pub horizon: i8,
    /// Whether distant ground fades.
    pub fog: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { colors: Colors::Map, scale: 100, horizon: 0, fog: true }
    }
}

/// Draws the whole screen. The camera's pitch shifts the horizon. It ignores roll, slabs and edits.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    draw_view(screen, &View::new(world, camera, options), ());
}

/// As [`draw`], and leaves the terrain's depth in `depth`, so that it hides objects. The viewport, the
/// distance and the detail of `depth` play no part.
///
/// Cost: about 85,000 cycles more.
pub fn draw_with_depth(
    screen: &mut Screen,
    world: &World,
    camera: &Camera,
    options: Options,
    depth: &mut Depth,
) {
    let view = View::new(world, camera, options);
    let level = Camera {
        height: upright::eye_height(camera),
        pitch: Angle::ZERO,
        roll: Angle::ZERO,
        ..*camera
    };
    let stretch = Fixed::from_int(view.scale) / PIXELS_PER_UNIT;
    let shift = Fixed::from_int(SCREEN_HEIGHT as i32 / 2 - view.horizon) / FOCAL_LENGTH;
    let projector =
        level.projector().framed(Viewport::SCREEN, world, DEPTH).sheared(stretch, shift);
    depth.layout.divide_upright(SCOUT_SPACING);
    depth.begin(projector, upright::forward(camera.yaw), Fog::new(world, DEPTH, options.fog), true);
    draw_view(screen, &view, &*depth);
}

#[inline(never)]
fn draw_view(screen: &mut Screen, view: &View, notes: impl Notes) {
    match view.options.colors {
        Colors::Map => sky::draw_level(screen, view.world, view.horizon, 0..view.sky_rows),
        Colors::Altitude => altitude::prepare(screen, view.horizon, 0..view.sky_rows),
    }
    let pixels = screen.pixels_mut();
    let columns = &mut [Column::default(); _];
    columns::aim(columns, view);
    notes.begin();
    // Strides lengthen as cells shrink on the screen. Shorter ones would steady the outlines of
    // distant hills, at about 3,500 cycles for each sample more.
    Zone::<1, 2>::new(view, 0..32).draw(pixels, columns, notes);
    Zone::<2, 2>::new(view, 32..96).draw(pixels, columns, notes);
    Zone::<3, 1>::new(view, 96..144).draw(pixels, columns, notes);
    Zone::<7, 1>::new(view, 144..256).draw(pixels, columns, notes);
    // Should a ray have missed ground that neither scout saw, haze stands in for it.
    for Column { number, rows_left, .. } in &mut *columns {
        while usize::from(*rows_left) > view.sky_rows {
            *rows_left -= 1;
            pixels[usize::from(*rows_left)][usize::from(*number)] = view.haze;
        }
    }
    notes.finish(columns);
}
