//! One ray, on its way through one zone.

use super::DEPTH;
use super::columns::Column;
use super::land::{Land, Place};
use super::view::View;
use crate::narrow::exact;
use crate::units::{PLACE, SINE};
use crate::upright::{Pen, unrolled};
use crate::world::{ColorTable, FOG_BANDS};
use axel8_sdk::Framebuffer;

/// Samples in a stretch: the unit in which rays skip hidden ground.
pub const STRETCH: i32 = 4;

/// It draws `WIDE` columns, from samples that are `STRIDE` cells apart.
pub struct Ray<'a, const STRIDE: i32, const WIDE: usize> {
    view: &'a View<'a>,
    pen: Pen<'a, WIDE>,
    depth: i32,
    place: Place,
    step: Place,
    /// The height, times `Yk`, of the line from the eye through the column's next empty pixel.
    height: i32,
    /// What a step adds to it.
    climb: i32,
}

impl<'a, const STRIDE: i32, const WIDE: usize> Ray<'a, STRIDE, WIDE> {
    /// The ray through the middle of some columns, which has come as far as a depth. It starts from
    /// exact figures, so rounding builds up only within a zone.
    #[inline(always)]
    pub fn new(
        view: &'a View,
        land: &impl Land,
        pixels: &'a mut Framebuffer,
        served: &[Column],
        depth: i32,
    ) -> Self {
        let direction = [0, 1].map(|axis| {
            let sum: i32 = served.iter().map(|column| exact(column.direction[axis].into())).sum();
            sum >> WIDE.ilog2()
        });
        // The stride's factors of two come out of the shift.
        let twos = STRIDE.trailing_zeros();
        let shift = SINE - PLACE - twos;
        let round = |part: i32| exact((part + (1 << (shift - 1))) >> shift);
        let pen = Pen::new(pixels, served[0].number.into(), 0..served[0].rows_left.into());
        let slope = exact(view.horizon + 1 - pen.rows_left());
        Self {
            view,
            pen,
            depth,
            place: land.place(direction, depth),
            step: direction.map(|part| round(part * (STRIDE >> twos))),
            height: exact(view.eye + slope * depth),
            climb: exact(slope * STRIDE),
        }
    }

    #[inline(always)]
    pub fn depth(&self) -> i32 {
        self.depth
    }

    #[inline(always)]
    pub fn rows_left(&self) -> i32 {
        self.pen.rows_left()
    }

    /// Tells its columns how far it has filled them.
    #[inline(always)]
    pub fn leave(self, served: &mut [Column]) {
        served.iter_mut().for_each(|column| column.rows_left = self.rows_left() as u8);
    }

    /// Takes the next samples, and gives nothing if the column fills up. See `Notes` for `note`.
    #[inline(always)]
    pub fn sample_stretch(&mut self, land: &mut impl Land, note: &impl Fn(i32, i32)) -> Option<()> {
        let fog = self.fog_ahead();
        unrolled!(sample in [0, 1, 2, 3] {
            self.place = [0, 1].map(|axis| exact(self.place[axis] + self.step[axis]));
            self.height = exact(self.height + self.climb);
            self.depth = exact(self.depth + STRIDE);
            let cell = land.cell(&mut self.place);
            let ground = i32::from(land.height(cell)) * self.view.scale;
            if ground > self.height {
                note(self.rows_left(), self.depth);
                let fog = &fog[sample * fog.len() / STRETCH as usize];
                self.draw_up_to(ground, fog[usize::from(land.color(cell))])?;
            }
        });
        Some(())
    }

    /// A table for the next stretch or, if they are far apart, one for each of its samples.
    #[inline(always)]
    fn fog_ahead(&self) -> &'static [ColorTable] {
        const BAND: i32 = DEPTH / FOG_BANDS as i32;
        let first = self.depth as usize / BAND as usize;
        let count = if STRIDE > BAND / 2 { STRETCH as usize } else { 1 };
        let tables = self.view.fog;
        &tables[first.min(tables.len() - count)..][..count]
    }

    /// Draws pixels, and raises the ray by one for each, until it clears the ground.
    #[inline(always)]
    fn draw_up_to(&mut self, ground: i32, color: u8) -> Option<()> {
        let is_done = || {
            self.height = exact(self.height + self.depth);
            self.height >= ground
        };
        self.pen.plot_until(color, is_done, |rows| self.climb = exact(self.climb + rows * STRIDE))
    }
}
