//! What the renderers of the two articles share. Their columns stand upright: a camera cannot roll,
//! and it pitches only by shifting the horizon.

use crate::narrow::{exact, exact_pointer};
use crate::world::{CELLS, Map};
use crate::{Camera, FOCAL_LENGTH, UNITS_PER_CELL, World};
use axel8_sdk::math::{Angle, Fixed, Vec2};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use core::marker::PhantomData;
use core::ops::Range;

/// A `for` loop over a list, written out. The compiler will not unroll one that holds another loop.
macro_rules! unrolled {
    ($name:pat in [$($value:expr),*] $body:block) => {
        $({ let $name = $value; $body })*
    };
}
pub(crate) use unrolled;

/// The steepest pitch, up or down, that shifting the horizon imitates.
pub const MAX_PITCH: Angle = Angle::from_degrees(45);

/// Pixels that one height unit covers, one cell from the eye.
pub(crate) const PIXELS_PER_UNIT: Fixed = Fixed::from_bits(FOCAL_LENGTH.to_bits() / UNITS_PER_CELL);

/// A place or a way in a world, on its overview of 256 x 256 cells.
pub(crate) fn on_overview(world: &World, cells: Vec2) -> Vec2 {
    Vec2::new(cells.x >> world.scale.into(), cells.y >> world.scale.into())
}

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
        walk.aim_times(step, 1);
        walk
    }

    /// Makes each step `times` a way.
    #[inline(always)]
    pub fn aim_times(&mut self, way: Vec2, times: i32) {
        let round = |part: Fixed| exact((part.to_bits() * times + 128) >> 8);
        self.step_x = round(way.x);
        self.step_y = round(way.y);
    }

    #[inline(always)]
    pub fn move_to(&mut self, place: Vec2) {
        // Read as signed, a coordinate can pass the map's edge and stay two bytes wide.
        let wrap = |part: Fixed| exact((part.to_bits() << 8) >> 16);
        self.x = wrap(place.x);
        self.y = wrap(place.y);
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

/// Draws one column of the screen, or `WIDE` alike, from the bottom up.
#[derive(Debug)]
pub(crate) struct Pen<'a, const WIDE: usize = 1> {
    next: *mut u8,
    rows_left: i32,
    screen: PhantomData<&'a mut Framebuffer>,
}

impl<'a, const WIDE: usize> Pen<'a, WIDE> {
    /// A pen at the last of `rows`.
    #[inline(always)]
    pub fn new(pixels: &'a mut Framebuffer, column: usize, rows: Range<usize>) -> Self {
        assert!(column + WIDE <= SCREEN_WIDTH && rows.end <= SCREEN_HEIGHT);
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

    /// # Safety
    ///
    /// More than `above` rows must be left.
    #[inline(always)]
    unsafe fn write(&mut self, above: usize, color: u8) {
        for column in 0..WIDE {
            // SAFETY: `new` checked the rows that are left, and the columns.
            unsafe { self.next.sub(above * SCREEN_WIDTH).add(column).write(color) };
        }
    }

    /// Draws a pixel and moves up. Gives nothing if the column is full.
    #[inline(always)]
    pub fn plot(&mut self, color: u8) -> Option<()> {
        if self.rows_left == 0 {
            core::hint::cold_path();
            return None;
        }
        // SAFETY: while rows are left, `next` is in one of those that `new` checked.
        unsafe { self.write(0, color) };
        self.next = self.next.wrapping_sub(SCREEN_WIDTH);
        self.rows_left = exact(self.rows_left - 1);
        Some(())
    }

    /// Draws pixels until `is_done` says so after one, and tells `moved` of the rows that it goes up.
    /// Gives nothing if the column is full. Taking a few at a time nearly halves their cost.
    #[inline(always)]
    pub fn plot_until(
        &mut self,
        color: u8,
        mut is_done: impl FnMut() -> bool,
        mut moved: impl FnMut(i32),
    ) -> Option<()> {
        // Wide pens draw near ground, whose cells are tall too.
        let run = 4 * WIDE.min(2) as i32;
        let mut rise = |pen: &mut Self, rows: i32| {
            pen.next = exact_pointer(pen.next).wrapping_sub(rows as usize * SCREEN_WIDTH);
            pen.rows_left = exact(pen.rows_left - rows);
            moved(rows);
        };
        while self.rows_left >= run {
            unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
                if row < run as usize {
                    // SAFETY: the row is among those left, which `new` checked.
                    unsafe { self.write(row, color) };
                    if is_done() {
                        rise(self, row as i32 + 1);
                        return Some(());
                    }
                }
            });
            rise(self, run);
        }
        core::hint::cold_path();
        while self.rows_left > 0 {
            // SAFETY: as above.
            unsafe { self.write(0, color) };
            rise(self, 1);
            if is_done() {
                return Some(());
            }
        }
        None
    }
}
