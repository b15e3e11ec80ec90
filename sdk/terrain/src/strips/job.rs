//! Painting one strip and its outlines, whichever way it lies.

use super::paint::{Grain, Painter};
use super::spans::Spans;
use super::strip::{Sheared, Strip, Upright};
use super::view::Line;
use super::{Column, Layout, STRIP, outline};
use crate::world::Map;
use axel8_sdk::math::Angle;
use axel8_sdk::{SCREEN_WIDTH, Screen};

/// What painting one strip takes.
pub struct Job<'a> {
    pub line: &'a Line,
    /// Nothing, if there was no time to trace the line.
    pub spans: Option<&'a Spans>,
    pub maps: &'a [&'a Map; 4],
    pub grain: Grain,
    pub codes: [&'a mut Column; 2],
    pub splits: &'a mut Column,
}

impl Job<'_> {
    /// Runs with the cheapest way to address the strip that ends at line `number`.
    #[inline(always)]
    pub fn start(self, painter: &mut Painter, screen: &mut Screen, layout: &Layout, number: usize) {
        const ROW: isize = SCREEN_WIDTH as isize;
        let (pixels, offset) = (screen.pixels_mut(), number * STRIP);
        let left = offset.wrapping_add_signed(layout.starts[0].into());
        match layout.quarters {
            0 if layout.tilt == Angle::ZERO && left <= SCREEN_WIDTH - STRIP => {
                self.run(painter, Upright { pixels, left })
            }
            0 => self.run(painter, Sheared::<1> { pixels, layout, offset }),
            1 => self.run(painter, Sheared::<{ -ROW }> { pixels, layout, offset }),
            2 => self.run(painter, Sheared::<-1> { pixels, layout, offset }),
            _ => self.run(painter, Sheared::<ROW> { pixels, layout, offset }),
        }
    }

    #[inline(always)]
    fn run(self, painter: &mut Painter, mut strip: impl Strip) {
        let Self { line, codes: [left, right], .. } = self;
        let Some(spans) = self.spans else {
            *right = *left;
            return painter.repeat(strip, line);
        };
        painter.paint(strip.reborrow(), line, spans, right, self.maps, self.grain);
        if !painter.outlines().is_empty() && !self.grain.is_flat {
            outline::draw(strip, painter.outlines(), &line.rows, [left, right], self.splits);
        }
    }
}
