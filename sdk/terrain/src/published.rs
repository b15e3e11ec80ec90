//! AXEL exactly as the article "AXEL engine" lists it: 100 columns of 150 steps, in 100 x 100 pixels.
//!
//! Rays fan out half a degree apart, and step `factor` cells at a time. Ground of height `h` at a
//! step reaches `(h * factor_z + addition_y) / 2` pixels up its column, and fills what is still
//! empty below that. `factor_z` starts at `factor` and shrinks by `factor` thousandths a step, which
//! stands in for perspective. `addition_y` starts at `-90 * factor` and grows by `3 - factor` a
//! step, which tilts the ground towards the eye. So one number is pitch, zoom and height scale at
//! once: near 0.5 the view is almost from above, and near 2 almost level.
//!
//! `factor_z` is the same for every column, so it is a table. `addition_y` moves to the other side
//! of the comparison, where it lowers the bar that the ground must clear to earn the next pixel.
//! Near the camera, only every fourth ray scouts, and the others skip what neither scout saw.

use crate::narrow::exact;
use crate::upright::{self, Pen, Walk, unrolled};
use crate::{Camera, World, sky};
use axel8_sdk::math::{Angle, Fixed, Vec2};
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use core::ops::Range;

/// The picture's width and height.
pub const SIDE: usize = 100;
/// The columns of the screen that the picture takes.
pub const COLUMNS: Range<usize> = (SCREEN_WIDTH - SIDE) / 2..(SCREEN_WIDTH + SIDE) / 2;
/// The rows that it takes.
pub const ROWS: Range<usize> = (SCREEN_HEIGHT - SIDE) / 2..(SCREEN_HEIGHT + SIDE) / 2;
/// The largest factor, which is the one that the article prints.
pub const MAX_FACTOR: Fixed = Fixed::from_int(8);

/// The colour of the rest of the screen, which is the cartridge's to choose.
const SURROUND: u8 = 0;
/// Steps along a ray.
pub const STEPS: usize = 150;
/// Steps in a stretch: the unit in which rays skip hidden ground.
const STRETCH: usize = 10;
/// Stretches between corrections of the rounding that builds up along a ray.
const RUN: usize = 3;
/// Columns from one scout to the next, which is two degrees.
const SCOUT_SPACING: usize = 4;
/// Cells within which scouts are about four cells apart or less. Past it, every ray looks everywhere.
const SCOUTED_CELLS: i32 = 119;

/// A set of a ray's stretches, the nearest in the lowest bit.
type Stretches = u16;
const EVERYWHERE: Stretches = Stretches::MAX;

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The listing's `factor`, from 0 to [`MAX_FACTOR`].
    pub factor: Fixed,
}

impl Default for Options {
    fn default() -> Self {
        Self { factor: Fixed::from_f64(1.25) }
    }
}

/// Draws the picture in the middle of the screen, and colour 0 around it. Of the camera, only the
/// place on the map and the yaw count.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    let factor = options.factor.clamp(Fixed::ZERO, MAX_FACTOR);
    let projection = Projection::new(factor);
    draw_background(screen, world, projection.least_rows(world));
    let place = upright::on_overview(world, Vec2::new(camera.x, camera.y));
    let mut draw_column = |column: usize, step, wanted| {
        let pen = Pen::new(screen.pixels_mut(), COLUMNS.start + column, ROWS);
        cast(pen, world, place, step, &projection, wanted)
    };
    let step_at = |scout: i32| {
        let yaw = camera.yaw + Angle::from_degrees(2 * scout - 25);
        upright::on_overview(world, upright::forward(yaw) * factor)
    };
    let scouted = SCOUTED_CELLS / (factor * STRETCH as i32).round().max(9);
    // The last stretch is always among them, which `least_rows` relies on.
    let unscouted = EVERYWHERE >> scouted << scouted;

    let mut step = step_at(0);
    let mut seen_left = draw_column(0, step, EVERYWHERE);
    for (scout, left) in (1..).zip((0..SIDE).step_by(SCOUT_SPACING)) {
        let (right, right_step) = (left + SCOUT_SPACING, step_at(scout));
        let seen_right =
            if right < SIDE { draw_column(right, right_step, EVERYWHERE) } else { EVERYWHERE };
        // Over two degrees, a chord is within 1/6,000 of the arc.
        let turn = (right_step - step) / SCOUT_SPACING as i32;
        for column in left + 1..right {
            step += turn;
            draw_column(column, step, seen_left | seen_right | unscouted);
        }
        (step, seen_left) = (right_step, seen_right);
    }
}

/// The listing's variables, all multiplied by one number, which changes no comparison. Where it can,
/// that makes `factor_z` just fit a byte, so that a step's multiplication takes two cycles.
struct Projection {
    factors_z: [u16; STEPS],
    /// The first `addition_y`, and what a step adds to it.
    addition_y: Fixed,
    tilt: Fixed,
    /// The height of a pixel, which is 2 in the listing.
    pixel: i32,
}

impl Projection {
    /// `addition_y` would overflow a `Fixed`, so it and `tilt` are shifted down by this many bits.
    const COARSE_BITS: u32 = 4;

    fn new(factor: Fixed) -> Self {
        // Nearer to level, a step gains less than a pixel, and a byte would be too coarse.
        let fits_a_byte = (Fixed::ONE..=Fixed::from_f64(1.5)).contains(&factor);
        let pixel = if fits_a_byte { (Fixed::from_int(2 * 255) / factor).floor() } else { 512 };
        let decr_z = Fixed::ONE - factor / 1000;
        let mut factor_z = factor * pixel / 2;
        let factors_z = core::array::from_fn(|_| {
            let rounded = factor_z.round() as u16;
            factor_z *= decr_z;
            rounded
        });
        let scaled = |value: Fixed| value / (2 << Self::COARSE_BITS) * pixel;
        let (addition_y, tilt) = (scaled(factor * -90), scaled(Fixed::from_int(3) - factor));
        Self { factors_z, addition_y, tilt, pixel }
    }

    /// Rows that every column fills: those that the world's lowest ground would at the last step.
    fn least_rows(&self, world: &World) -> usize {
        let addition_y = Self::whole(self.addition_y + self.tilt * (STEPS as i32 - 1));
        let height = i32::from(world.lowest()) * i32::from(self.factors_z[STEPS - 1]) + addition_y;
        (height / self.pixel - 2).clamp(0, SIDE as i32) as usize
    }

    fn whole(value: Fixed) -> i32 {
        ((value.to_bits() >> (Fixed::FRACTION_BITS - Self::COARSE_BITS - 1)) + 1) >> 1
    }
}

/// Draws a column from the `wanted` stretches, and gives those that showed.
#[inline(never)]
#[allow(unused_assignments, reason = "the last of the unrolled stretches moves the bar too")]
fn cast(
    mut pen: Pen,
    world: &World,
    mut place: Vec2,
    step: Vec2,
    projection: &Projection,
    wanted: Stretches,
) -> Stretches {
    let (heights, colors) = (world.heights(), world.colors());
    let (pixel, tilt) = (projection.pixel, Projection::whole(projection.tilt));
    let mut addition_y = projection.addition_y - projection.tilt;
    let mut walk = Walk::new(place, step);
    let (mut stretch, mut seen) = (1, 0);
    for run in projection.factors_z.as_chunks::<STRETCH>().0.as_chunks::<RUN>().0 {
        // The listing's first pixel is just under its picture, so the bar starts one higher.
        let mut bar = (SIDE as i32 + 1 - pen.rows_left()) * pixel - Projection::whole(addition_y);
        unrolled!(factors_z in [&run[0], &run[1], &run[2]] {
            let rows_before = pen.rows_left();
            if wanted & stretch == 0 {
                bar -= tilt * STRETCH as i32;
                walk.advance(STRETCH as i32);
            } else {
                unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
                    bar = exact(bar - tilt);
                    let cell = walk.cell();
                    let ground = i32::from(heights[cell]) * i32::from(factors_z[index]);
                    if bar < ground {
                        let color = colors[cell];
                        while bar < ground {
                            // Where this column is full, its neighbours may not be.
                            let Some(()) = pen.plot(color) else { return seen | stretch.wrapping_neg() };
                            bar += pixel;
                        }
                    }
                    walk.advance(1);
                });
                seen |= if pen.rows_left() == rows_before { 0 } else { stretch };
            }
            stretch <<= 1;
        });
        addition_y += projection.tilt * (RUN * STRETCH) as i32;
        place += step * (RUN * STRETCH) as i32;
        walk.move_to(place);
    }

    seen
}

fn draw_background(screen: &mut Screen, world: &World, ground_rows: usize) {
    for row in (0..ROWS.start).chain(ROWS.end..SCREEN_HEIGHT) {
        upright::fill_row(screen, row, SURROUND);
    }
    sky::draw_level(screen, world, SCREEN_HEIGHT as i32 / 2, ROWS.start..ROWS.end - ground_rows);
    for row in &mut screen.pixels_mut()[ROWS] {
        row[..COLUMNS.start].fill(SURROUND);
        row[COLUMNS.end..].fill(SURROUND);
    }
}
