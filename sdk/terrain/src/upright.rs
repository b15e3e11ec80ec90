//! What the renderers of the two articles share. Their columns stand upright: a camera cannot roll,
//! and it pitches only by shifting the horizon.

use crate::narrow::exact;
use crate::world::{CELLS, ColorTable, FOG_BANDS, Map};
use crate::{Camera, FOCAL_LENGTH, UNITS_PER_CELL, World};
use axel8_sdk::math::{Angle, Fixed, Vec2};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use core::marker::PhantomData;
use core::ops::Range;

/// The steepest pitch, up or down, that shifting the horizon imitates.
pub const MAX_PITCH: Angle = Angle::from_degrees(45);

/// Pixels that one height unit covers, one cell from the eye.
pub(crate) const PIXELS_PER_UNIT: Fixed = Fixed::from_bits(FOCAL_LENGTH.to_bits() / UNITS_PER_CELL);

/// A cell on the map in the direction `yaw`.
pub(crate) fn forward(yaw: Angle) -> Vec2 {
    Vec2::from_angle(yaw - Angle::QUARTER)
}

/// What one column adds to a ray's place on the map, one cell in front of the eye.
pub(crate) fn across(yaw: Angle) -> Vec2 {
    Vec2::from_angle(yaw) / FOCAL_LENGTH
}

/// From the first column's ray to the middle of the view, where a column adds `step`.
pub(crate) fn half_width(step: Vec2) -> Vec2 {
    step * (SCREEN_WIDTH as i32 - 1) / 2
}

/// The row of the horizon, which may be off the screen.
pub(crate) fn horizon(camera: &Camera) -> i32 {
    let most = MAX_PITCH.signed();
    let pitch = Angle(camera.pitch.signed().clamp(-most, most) as u16);
    SCREEN_HEIGHT as i32 / 2 - (FOCAL_LENGTH * pitch.sin() / pitch.cos()).round()
}

/// The eye's height, within the range that the renderers' arithmetic allows.
pub(crate) fn eye_height(camera: &Camera) -> Fixed {
    camera.height.clamp(Fixed::ZERO, Camera::CEILING)
}

/// How many rows terrain may leave to the sky, given the row where the world's lowest ground would
/// appear at the far end of the view.
pub(crate) fn sky_rows(far_ground: i32) -> usize {
    (far_ground + 2).clamp(0, SCREEN_HEIGHT as i32) as usize
}

/// Fills a row of the screen with one colour.
pub(crate) fn fill_row(screen: &mut Screen, row: usize, color: u8) {
    // Hiding the row stops the compiler from merging the unrolled stores into `memset`.
    *core::hint::black_box(&mut screen.words_mut()[row]) = [u32::from_ne_bytes([color; 4]); _];
}

/// The world's colours, sharp or blurred.
pub(crate) fn colors(world: &World, blurred: bool) -> &'static Map {
    if blurred { world.far_colors() } else { world.colors() }
}

/// The world's fog tables, or tables that change nothing.
pub(crate) fn fog_tables(world: &World, fog: bool) -> &'static [ColorTable; FOG_BANDS] {
    static CLEAR: [ColorTable; FOG_BANDS] = {
        let mut table = [0; _];
        let mut color = 0;
        while color < table.len() {
            table[color] = color as u8;
            color += 1;
        }
        [table; _]
    };
    if fog { world.fog() } else { &CLEAR }
}

/// Pixels before the start of a row. One narrow multiplication is cheaper than the compiler's shifts.
#[inline(always)]
pub(crate) fn row_offset(row: usize) -> usize {
    row * exact(SCREEN_WIDTH as i32) as usize
}

/// A straight walk over the map, in 8.8 fixed point, so that a step is two additions of two cycles.
/// Rounding builds up, so start a fresh one from exact figures every few dozen steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walk {
    x: i32,
    y: i32,
    step_x: i32,
    step_y: i32,
}

impl Walk {
    #[inline(always)]
    pub fn new(place: Vec2, step: Vec2) -> Self {
        let mut walk = Self::default();
        walk.move_to(place);
        walk.aim(step);
        walk
    }

    #[inline(always)]
    pub fn aim(&mut self, step: Vec2) {
        let round = |part: Fixed| (part.to_bits() + 128) >> 8;
        (self.step_x, self.step_y) = (round(step.x), round(step.y));
    }

    #[inline(always)]
    pub fn move_to(&mut self, place: Vec2) {
        // Read as signed, a coordinate can pass the map's edge and stay two bytes wide.
        let wrap = |part: Fixed| exact((part.to_bits() << 8) >> 16);
        (self.x, self.y) = (wrap(place.x), wrap(place.y));
    }

    #[inline(always)]
    pub fn advance(&mut self, steps: i32) {
        self.x = exact(self.x + self.step_x * steps);
        self.y = exact(self.y + self.step_y * steps);
    }

    /// The index of the cell underfoot.
    #[inline(always)]
    pub fn cell(&self) -> usize {
        let cell = exact(self.y & 0xFF00 | exact(self.x >> 8) & 0xFF) as usize;
        // SAFETY: the masks leave 16 bits, which `exact` does not change.
        unsafe { core::hint::assert_unchecked(cell < CELLS) };
        cell
    }
}

/// Draws one column of the screen, from the bottom up.
#[derive(Debug)]
pub(crate) struct Pen<'a> {
    next: *mut u8,
    rows_left: i32,
    screen: PhantomData<&'a mut Framebuffer>,
}

impl<'a> Pen<'a> {
    /// A pen at the last of `rows`.
    #[inline(always)]
    pub fn new(pixels: &'a mut Framebuffer, column: usize, rows: Range<usize>) -> Self {
        assert!(column < SCREEN_WIDTH && rows.end <= SCREEN_HEIGHT);
        let offset = row_offset(rows.end) + column;
        let next =
            pixels.as_flattened_mut().as_mut_ptr().wrapping_add(offset).wrapping_sub(SCREEN_WIDTH);
        Self { next, rows_left: exact(rows.len() as i32), screen: PhantomData }
    }

    /// Pixels still to draw.
    #[inline(always)]
    pub fn rows_left(&self) -> i32 {
        self.rows_left
    }

    /// Draws a pixel and moves up. Gives nothing if the column is full.
    #[inline(always)]
    pub fn plot(&mut self, color: u8) -> Option<()> {
        if self.rows_left == 0 {
            core::hint::cold_path();
            return None;
        }
        // SAFETY: while rows are left, `next` is in one of those that `new` checked.
        unsafe { self.next.write(color) };
        self.next = self.next.wrapping_sub(SCREEN_WIDTH);
        self.rows_left = exact(self.rows_left - 1);
        Some(())
    }
}

/// A `for` loop over a list, written out. The compiler will not unroll one that holds another loop.
macro_rules! unrolled {
    ($name:pat in [$($value:expr),*] $body:block) => {
        $({ let $name = $value; $body })*
    };
}
pub(crate) use unrolled;
