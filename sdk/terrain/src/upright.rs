//! What the renderers of the two articles share. Their columns stand upright: a camera cannot roll,
//! and it pitches only by shifting the horizon.

use crate::world::{ColorTable, FOG_BANDS};
use crate::{Camera, FOCAL_LENGTH, UNITS_PER_CELL, World, sky};
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{Framebuffer, SCREEN_HEIGHT, SCREEN_WIDTH, Screen};
use core::marker::PhantomData;
use core::ops::Range;

/// The steepest pitch, up or down, that shifting the horizon imitates.
pub const MAX_PITCH: Angle = Angle::from_degrees(45);

/// Pixels that one height unit covers, one cell from the eye.
pub(crate) const PIXELS_PER_UNIT: Fixed = Fixed::from_bits(FOCAL_LENGTH.to_bits() / UNITS_PER_CELL);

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

/// Draws the sky in the rows that terrain may leave bare, given the row where the world's lowest
/// ground would appear at the far end of the view.
pub(crate) fn draw_sky(screen: &mut Screen, world: &World, horizon: i32, far_ground: i32) {
    sky::draw_level(screen, world, horizon, 0..(far_ground + 2).max(0) as usize);
}

/// Fills a row of the screen with one colour.
pub(crate) fn fill_row(screen: &mut Screen, row: usize, color: u8) {
    // Hiding the row stops the compiler from merging the unrolled stores into `memset`.
    *core::hint::black_box(&mut screen.words_mut()[row]) = [u32::from_ne_bytes([color; 4]); _];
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

/// Hides a value from the compiler, at no cost. The compiler takes every instruction to be as cheap
/// as any other, and would undo arithmetic that is arranged to keep values narrow.
#[inline(always)]
pub(crate) fn opaque(value: i32) -> i32 {
    #[cfg(target_os = "none")]
    let value = {
        let mut value = value;
        // SAFETY: the assembly is empty.
        unsafe { core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack)) };
        value
    };
    value
}

/// A straight walk over the map, in 8.8 fixed point, so that a step is two additions of two cycles.
/// Rounding builds up, so start a fresh one from exact figures every few dozen steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    place: [i32; 2],
    step: [i32; 2],
}

impl Walk {
    #[inline(always)]
    pub fn new(place: [Fixed; 2], step: [Fixed; 2]) -> Self {
        let mut walk = Self { place: [0; 2], step: step.map(|part| (part.to_bits() + 128) >> 8) };
        walk.move_to(place);
        walk
    }

    #[inline(always)]
    pub fn move_to(&mut self, place: [Fixed; 2]) {
        // Read as signed, a coordinate can pass the map's edge and stay two bytes wide.
        self.place = place.map(|part| i32::from((part.to_bits() >> 8) as i16));
    }

    #[inline(always)]
    pub fn advance(&mut self, steps: i32) {
        self.place = [0, 1].map(|axis| opaque(self.place[axis] + self.step[axis] * steps));
    }

    /// The index of the cell underfoot.
    #[inline(always)]
    pub fn cell(&self) -> usize {
        let [x, y] = self.place;
        (y & 0xFF00 | opaque(x >> 8) & 0xFF) as usize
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
        assert!(column < SCREEN_WIDTH && rows.start < rows.end && rows.end <= SCREEN_HEIGHT);
        let offset = (rows.end - 1) * SCREEN_WIDTH + column;
        let next = pixels.as_flattened_mut().as_mut_ptr().wrapping_add(offset);
        Self { next, rows_left: rows.len() as i32, screen: PhantomData }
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
            return None;
        }
        // SAFETY: while rows are left, `next` is in one of those that `new` checked.
        unsafe { self.next.write(color) };
        self.next = self.next.wrapping_sub(SCREEN_WIDTH);
        self.rows_left = opaque(self.rows_left - 1);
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
