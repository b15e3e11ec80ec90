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

use crate::upright::{self, Pen, Walk, opaque};
use crate::{Camera, World, sky};
use axel8_sdk::math::{Angle, Fixed};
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

/// Steps along a ray.
pub const STEPS: usize = 150;
/// Steps between corrections of a ray's place. They are unrolled.
const STRIDE: usize = 10;
/// Heights are in 256ths of the listing's units, and two of those make a pixel.
const PIXEL: i32 = 2 << 8;

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The listing's `factor`, from 0 to [`MAX_FACTOR`]. It counts in steps of 1/256.
    pub factor: Fixed,
}

impl Default for Options {
    fn default() -> Self {
        Self { factor: Fixed::from_f64(1.25) }
    }
}

/// Draws the picture in the middle of the screen, and a plain surround. Of the camera, only the
/// place on the map and the yaw count.
pub fn draw(screen: &mut Screen, world: &World, camera: &Camera, options: Options) {
    draw_background(screen, world);
    let factor = options.factor.clamp(Fixed::ZERO, MAX_FACTOR).to_bits() >> 8;
    let factors_z = factors_z(factor);
    for (index, column) in COLUMNS.enumerate() {
        const HALF_DEGREE: i32 = (1 << 24) / 720;
        let turn = ((index as i32 - SIDE as i32 / 2) * HALF_DEGREE + 128) >> 8;
        let angle = camera.yaw + Angle(turn as u16);
        let step = [angle.sin(), -angle.cos()];
        let step = step.map(|part| Fixed::from_bits((part.to_bits() * factor) >> 8));
        let pen = Pen::new(screen.pixels_mut(), column, ROWS);
        cast(pen, world, [camera.x, camera.y], step, factor, &factors_z);
    }
}

/// `factor_z` at each step. Like `factor`, it is in 256ths.
fn factors_z(factor: i32) -> [u16; STEPS] {
    let shrink = (factor << 12) / 1000;
    let mut factor_z = factor << 8;
    core::array::from_fn(|_| {
        let rounded = (factor_z + 128) >> 8;
        factor_z -= ((factor_z >> 4) * shrink + (1 << 15)) >> 16;
        rounded as u16
    })
}

/// Draws a column, and gives nothing if it is full before the last step.
#[inline(never)]
fn cast(
    mut pen: Pen,
    world: &World,
    mut place: [Fixed; 2],
    step: [Fixed; 2],
    factor: i32,
    factors_z: &[u16; STEPS],
) -> Option<()> {
    let (heights, colors) = (world.heights(), world.colors());
    let tilt = (3 << 8) - factor;
    // The listing's first pixel is just under its picture, so the bar starts one higher.
    let mut bar = 90 * factor + PIXEL;
    let mut walk = Walk::new(place, step);
    for factors_z in factors_z.as_chunks::<STRIDE>().0 {
        upright::unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
            let cell = walk.cell();
            let ground = i32::from(heights[cell]) * i32::from(factors_z[index]);
            if bar < ground {
                let color = colors[cell];
                while bar < ground {
                    pen.plot(color)?;
                    bar += PIXEL;
                }
            }
            bar = opaque(bar - tilt);
            walk.advance(1);
        });
        place = [0, 1].map(|axis| place[axis] + step[axis] * STRIDE as i32);
        walk.move_to(place);
    }
    Some(())
}

fn draw_background(screen: &mut Screen, world: &World) {
    let darken = |color: u8| world.shadow()[usize::from(color)];
    let [.., zenith] = *world.sky();
    let surround = darken(darken(zenith));
    for row in (0..ROWS.start).chain(ROWS.end..SCREEN_HEIGHT) {
        upright::fill_row(screen, row, surround);
    }
    sky::draw_level(screen, world, SCREEN_HEIGHT as i32 / 2, ROWS);
    for row in &mut screen.pixels_mut()[ROWS] {
        row[..COLUMNS.start].fill(surround);
        row[COLUMNS.end..].fill(surround);
    }
}
