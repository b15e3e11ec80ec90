//! Jeff Weeks' method, from his article "Heightfields" (1998).
//!
//! The view is a cone on the map, crossed by lines that are drawn from far to near. Each line is
//! stretched to the screen's width, as a texture would be: step from its left end to its right in
//! fixed point, and project the height found for each column to a row, clipped to the screen. Two
//! lines are kept, the top (farther) and the bottom (nearer). In each column where the bottom line
//! is lower on the screen, the ground between them faces the eye, and the top line's colour fills
//! the span. Elsewhere it faces away, and nearer ground will cover it. Then the bottom line becomes
//! the top. The last line is filled down to the bottom of the screen.
//!
//! Nothing tests what is hidden: near ground is simply painted over far ground.

mod brush;
mod pace;
mod stereo;

use crate::fog;
use crate::narrow::exact;
use crate::upright::{self, PIXELS_PER_UNIT, Walk};
use crate::world::{ColorTable, FOG_BANDS, Map};
use crate::{Camera, VIEW_DEPTH, World, sky};
use axel8_sdk::math::{Fixed, Vec2};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use brush::{Brush, Flat, Smooth, Span};
use pace::Pace;

pub use stereo::{CONVERGENCE, EYE_GAP};

/// Cells cut from the tip of the [truncated](View::Truncated) cone.
pub const TRUNCATION: Fixed = Fixed::from_int(10);

/// The shape of the view on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// A cone with its tip at the camera.
    #[default]
    Cone,
    /// A cone with its tip behind the camera, cut off there: what two eyes see together.
    Truncated,
    /// A cone for each eye, for glasses with red on the left and blue on the right. This replaces the
    /// world's part of the palette, so call [`World::set_palette`] before drawing in any other way.
    Stereo,
}

/// How to draw. [`View::Stereo`] and `smooth` each need two frames' cycles for a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The shape of the view.
    pub view: View,
    /// Whether each span blends from its top line's colour to its bottom line's. Stereo does not.
    pub smooth: bool,
    /// Whether distant ground fades.
    pub fog: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { view: View::Cone, smooth: false, fog: true }
    }
}

impl Options {
    /// The depths of the lines in front of the camera, far to near.
    pub fn depths(self) -> impl Iterator<Item = Fixed> {
        // The gap between lines is a cell, and their depth over this. More gives finer ground, and costs
        // more lines.
        let fineness = match self {
            Self { view: View::Stereo, .. } => 30,
            Self { smooth: true, .. } => 56,
            _ => 34,
        };
        let nearer = move |&depth: &Fixed| Some(depth - Fixed::ONE - depth / fineness);
        core::iter::successors(Some(Fixed::from_int(VIEW_DEPTH)), nearer)
            .take_while(|&depth| depth >= Fixed::ONE)
    }
}

/// Draws the whole screen. The camera's pitch shifts the horizon, and its roll is ignored.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    let cone = Cone::new(world, camera, options);
    if options.view == View::Stereo {
        return stereo::draw(screen, cone);
    }
    let far_ground = cone.line(Fixed::from_int(VIEW_DEPTH)).row(world.lowest());
    sky::draw_level(screen, world, cone.horizon, 0..upright::sky_rows(far_ground.into()));
    match options.smooth {
        true => cone.draw(screen.pixels_mut(), Smooth),
        false => cone.draw(screen.pixels_mut(), Flat),
    }
}

/// The part of the map that one eye sees.
#[derive(Clone, Copy)]
struct Cone {
    world: World,
    options: Options,
    /// The middle of the line at depth 0, and what a cell of depth adds to it.
    origin: Vec2,
    forward: Vec2,
    /// What a column adds to a place on the line one cell from the tip.
    across: Vec2,
    /// Cells from the tip to depth 0.
    truncation: Fixed,
    height: Fixed,
    horizon: i32,
}

/// One line across the cone.
struct Line {
    /// Its place in the first column, and what each column adds.
    left: Vec2,
    step: Vec2,
    /// The row of height 0, and the rows that a height unit covers, both in 256ths.
    base: i32,
    scale: i32,
    colors: &'static Map,
    fog: &'static ColorTable,
}

/// What a line shows in one column.
#[derive(Clone, Copy)]
struct Sample {
    row: u8,
    cell: u16,
}

impl Cone {
    fn new(world: &World, camera: &Camera, options: Options) -> Self {
        Self {
            world: *world,
            options,
            origin: upright::on_overview(world, Vec2::new(camera.x, camera.y)),
            forward: upright::on_overview(world, upright::forward(camera.yaw)),
            across: upright::on_overview(world, upright::across(camera.yaw)),
            truncation: if options.view == View::Truncated { TRUNCATION } else { Fixed::ZERO },
            height: upright::eye_height(camera),
            horizon: upright::horizon(camera),
        }
    }

    fn line(&self, depth: Fixed) -> Line {
        let from_tip = depth + self.truncation;
        let step = self.across * from_tip;
        let scale = ((PIXELS_PER_UNIT.to_bits() << 1) / (from_tip.to_bits() >> 8) + 1) >> 1;
        let band = (depth.floor() as usize * FOG_BANDS / VIEW_DEPTH as usize).min(FOG_BANDS - 1);
        let blurred = self.options.fog && depth.floor() > VIEW_DEPTH / 3;
        Line {
            left: self.origin + self.forward * depth - upright::half_width(step),
            step,
            base: (self.horizon << 8) + (((self.height.to_bits() >> 8) * scale) >> 8) + 128,
            scale,
            colors: upright::colors(&self.world, blurred),
            fog: if self.options.fog { &self.world.fog()[band] } else { &fog::CLEAR[0] },
        }
    }

    fn draw(&self, pixels: &mut Framebuffer, brush: impl Brush) {
        // One buffer serves as both: a column's bottom sample replaces its top one once it is used.
        // It starts under the screen, so that the first line has nothing to fill.
        let mut buffer = [Sample { row: SCREEN_HEIGHT as u8, cell: 0 }; SCREEN_WIDTH];
        let mut top = self.line(Fixed::from_int(VIEW_DEPTH));
        let mut pace = Pace::new(self.options);
        for depth in self.options.depths() {
            if pace.skips_line() {
                continue;
            }
            let bottom = self.line(depth);
            self.draw_line(pixels, brush, &mut buffer, &top, &bottom);
            top = bottom;
            if top.row(self.world.peak()) == SCREEN_HEIGHT as u8
                && self.height.floor() >= self.world.peak().into()
            {
                // Even the highest peak would be under the screen, here and in every nearer line.
                return;
            }
        }
        for (column, sample) in buffer.into_iter().enumerate() {
            let color = top.color(sample.cell);
            let rows = sample.row..SCREEN_HEIGHT as u8;
            brush.paint(Span { pixels, column, rows }, color, || color);
        }
    }

    /// Samples the `bottom` line into the buffer, and fills the spans down to it.
    #[inline(never)]
    fn draw_line(
        &self,
        pixels: &mut Framebuffer,
        brush: impl Brush,
        buffer: &mut [Sample; SCREEN_WIDTH],
        top: &Line,
        bottom: &Line,
    ) {
        const RUN: usize = 16;
        let heights = self.world.heights();
        let (mut place, mut walk) = (bottom.left, Walk::new(bottom.left, bottom.step));
        for (run, samples) in buffer.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            upright::unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
                let (above, cell) = (&mut samples[index], walk.cell());
                let row = bottom.row(heights[cell]);
                if above.row < row {
                    let (from, to) = (top.color(above.cell), || bottom.color(cell as u16));
                    let span = Span { pixels, column: run * RUN + index, rows: above.row..row };
                    brush.paint(span, from, to);
                }
                *above = Sample { row, cell: cell as u16 };
                walk.advance(1);
            });
            place += bottom.step * RUN as i32;
            walk.move_to(place);
        }
    }
}

impl Line {
    /// The first row that ground of this height covers, clipped to the screen.
    #[inline(always)]
    fn row(&self, height: u8) -> u8 {
        exact((self.base - i32::from(height) * self.scale) >> 8).clamp(0, SCREEN_HEIGHT as i32)
            as u8
    }

    #[inline(always)]
    fn color(&self, cell: u16) -> u8 {
        self.fog[usize::from(self.colors[usize::from(cell)])]
    }
}
