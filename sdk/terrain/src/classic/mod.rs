//! The classic voxel renderer, from the first half of the article "AXEL engine".
//!
//! Each column of the screen sends one ray over the map, from near to far, and is drawn from the
//! bottom up. Ground of height `Yv` at depth `Z` appears `(Yv - Ye) * Yk / Z` rows above the horizon,
//! for an eye at height `Ye`. Where that is above all that the column shows so far, the ground's
//! colour fills the gap. To avoid the division, keep the height of the ray through the next empty
//! pixel, times `Yk`. While the ray is above the ground, step on. While it is below, draw that pixel
//! and raise the ray to the next, which at depth `Z` means adding just `Z`.
//!
//! Most ground is hidden, and neighbouring columns hide the same ground. So only every fourth ray
//! scouts the whole way, and those between look only at the stretches that either scout saw.

mod altitude;
mod ray;

use crate::upright::{self, PIXELS_PER_UNIT};
use crate::world::{ColorTable, FOG_BANDS, Map};
use crate::{Camera, World, sky};
use axel8_sdk::math::Vec2;
use axel8_sdk::{Framebuffer, SCREEN_WIDTH, Screen};
use core::ops::RangeInclusive;
use ray::Report;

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

/// Columns from one scout to the next. More is faster, and misses wider slivers of distant ground.
const SCOUT_SPACING: usize = 4;

/// Draws the whole screen. The camera's pitch shifts the horizon, and its roll is ignored.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    let view = View::new(world, camera, options);
    match options.colors {
        Colors::Map => sky::draw_level(screen, world, view.horizon, 0..view.sky_rows),
        Colors::Altitude => altitude::prepare(screen, view.horizon, 0..view.sky_rows),
    }
    let mut reports = [Report::default(); SCREEN_WIDTH / SCOUT_SPACING + 1];
    draw_scouts(&view, screen.pixels_mut(), &mut reports);
    draw_between_scouts(&view, screen.pixels_mut(), &reports);
}

fn scout_column(scout: usize) -> usize {
    (scout * SCOUT_SPACING).min(SCREEN_WIDTH - 1)
}

#[inline(never)]
fn draw_scouts(view: &View, pixels: &mut Framebuffer, reports: &mut [Report]) {
    for (scout, report) in reports.iter_mut().enumerate() {
        ray::cast::<true>(view, pixels, scout_column(scout), report);
    }
}

#[inline(never)]
fn draw_between_scouts(view: &View, pixels: &mut Framebuffer, reports: &[Report]) {
    for (scout, [left, right]) in reports.array_windows().enumerate() {
        let mut guide = core::array::from_fn(|zone| left[zone].merge(right[zone]));
        for column in scout_column(scout) + 1..scout_column(scout + 1) {
            // Hidden from the compiler, the guide stays in memory, and leaves the registers free.
            ray::cast::<false>(view, pixels, column, core::hint::black_box(&mut guide));
        }
    }
}

/// What all of a picture's rays share.
struct View {
    heights: &'static Map,
    /// For near ground and for far.
    colors: [&'static Map; 2],
    fog: &'static [ColorTable; FOG_BANDS],
    haze: u8,
    place: Vec2,
    /// The first column's ray, one cell deep, and what each column adds to it.
    leftmost: Vec2,
    across: Vec2,
    /// `Yk`, which is a whole number.
    scale: i32,
    /// `Ye * Yk`.
    eye: i32,
    horizon: i32,
    sky_rows: usize,
}

impl View {
    fn new(world: &World, camera: &Camera, options: Options) -> Self {
        let percent = options.scale.clamp(*SCALES.start(), *SCALES.end());
        let scale = (PIXELS_PER_UNIT * i32::from(percent) / 100).round();
        let eye = (upright::eye_height(camera).to_bits() >> 8) * scale / 256;
        let horizon = upright::horizon(camera) + i32::from(options.horizon);
        let across = upright::across(camera.yaw);
        let (colors, fog, haze) = match options.colors {
            Colors::Map => {
                let colors = [false, true].map(|far| upright::colors(world, far && options.fog));
                (colors, upright::fog_tables(world, options.fog), world.sky()[0])
            }
            Colors::Altitude => {
                ([world.heights(); 2], altitude::tables(options.fog), altitude::HAZE_COLOR)
            }
        };
        Self {
            heights: world.heights(),
            colors,
            fog,
            haze,
            place: Vec2::new(camera.x, camera.y),
            leftmost: upright::forward(camera.yaw) - upright::half_width(across),
            across,
            scale,
            eye,
            horizon,
            sky_rows: upright::sky_rows(
                horizon + (eye - i32::from(world.lowest()) * scale) / DEPTH,
            ),
        }
    }
}
