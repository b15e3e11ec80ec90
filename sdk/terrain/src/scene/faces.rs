//! Choosing the faces of a piece that show, and their colours. The converter has put them in an order
//! that hides what should be hidden, so nothing is sorted here.

use super::frame::Frame;
use super::large::Cutter;
use super::lens::{Lens, dot, widened};
use super::mask::{Mask, Masked};
use super::model::{Face, Model, Ramps};
use super::polygon::{Broad, Corners, Fine, Pen, Row};
use crate::Layer;
use crate::narrow::exact;
use crate::world::ColorTable;
use axel8_sdk::Framebuffer;
use core::hint::black_box;
use core::ops::Range;

/// Planes are rounded, so a face is still tried when the eye seems this far behind it. One that is
/// really turned away has no rows.
const EDGE_ON: i32 = 384;

/// What the faces of one piece share.
pub struct Sight<'a> {
    /// The eye in the piece's axes, and on that scale the length that a plane's last number counts.
    /// Filling needs all the registers, so these are loaded for each face, and are kept short.
    eye: [i16; 3],
    plane_unit: u8,
    /// Towards the light, in 128ths.
    light: [i8; 3],
    ramps: &'a Ramps,
    faces: &'a [Face],
    /// What the faces' colours turn into or, for a shadow, those already on the screen.
    fog: &'a ColorTable,
}

#[derive(Clone, Copy)]
pub enum Brush<'a> {
    /// No terrain is in front of the piece, which is small and wholly in view.
    Fine,
    /// No terrain is in front of it.
    Broad,
    Masked(&'a Mask<'a>),
    /// See [`Shade`].
    Shadow(&'a Layer<'a>, usize),
}

#[inline(always)]
fn signed(x: u8, y: u8, z: u8) -> [i32; 3] {
    [x.cast_signed().into(), y.cast_signed().into(), z.cast_signed().into()]
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn new(
        lens: &Lens,
        model: &Model,
        frame: &Frame,
        pivot: &[i32; 3],
        faces: &'a [Face],
        fog: &'a ColorTable,
    ) -> Self {
        let [right, forward, up] = frame.parts_of(*pivot);
        let plane_unit = 2 * model.span;
        let widest = right.abs() | forward.abs() | up.abs() | plane_unit;
        let shift = 24_u32.saturating_sub(widest.leading_zeros());
        Self {
            eye: [(-right >> shift) as i16, (-forward >> shift) as i16, (-up >> shift) as i16],
            plane_unit: (plane_unit >> shift) as u8,
            light: frame.parts_of(widened(&lens.light)).map(|part| part as i8),
            ramps: model.ramps,
            faces,
            fog,
        }
    }

    /// Draws the faces that show. There is a cutter if they leave the view.
    #[inline(always)]
    pub fn draw(
        &self,
        pixels: &mut Framebuffer,
        corners: &mut Corners,
        brush: Brush,
        cutter: Option<&mut Cutter>,
    ) {
        match (brush, &cutter) {
            (Brush::Fine, _) => self.each_face(
                #[inline(always)]
                |ring, color| corners.trace(pixels, ring, Fine(color)),
            ),
            (Brush::Broad, None) => self.draw_whole(pixels, corners, Broad::new),
            (Brush::Broad, _) => self.draw_cut(pixels, corners, cutter, Broad::new),
            (Brush::Masked(mask), _) => {
                self.draw_cut(pixels, corners, cutter, |color| Masked(mask, Broad::new(color)))
            }
            (Brush::Shadow(layer, skipped), _) => {
                let shade = Shade { layer, table: self.fog, skipped };
                self.draw_cut(pixels, corners, cutter, |_| &shade);
            }
        }
    }

    /// Gives the ring and the colour of each face that is turned to the eye.
    #[inline(always)]
    fn each_face(&self, mut visit: impl FnMut(&[u8], u8)) {
        // Otherwise the compiler would load each field once, and then keep it on the stack as a word.
        let this = black_box(self);
        let mut faces = this.faces;
        loop {
            let eye = widened(&this.eye);
            let plane_unit = i32::from(this.plane_unit);
            let (face, normal, before) = loop {
                let [face @ [x, y, z, distance, ..], rest @ ..] = faces else { return };
                let normal = signed(*x, *y, *z);
                let before = dot(normal, eye) - i32::from(distance.cast_signed()) * plane_unit;
                if before >= -EDGE_ON {
                    break (face, normal, before);
                }
                faces = rest;
            };
            let &[_, _, _, _, middle_shade, count, ref ring @ ..] = face;
            if count > 0 {
                let shade =
                    i32::from(middle_shade) + exact(dot(normal, widened(&this.light)) >> 12);
                let color = this.ramps[shade as usize % this.ramps.len()];
                visit(&ring[..usize::from(count)], this.fog[usize::from(color)]);
            } else if before > 0 {
                faces = &this.faces[u16::from_le_bytes([ring[0], ring[1]]).into()..];
                continue;
            }
            faces = &faces[1..];
        }
    }

    #[inline(never)]
    fn draw_whole<P: Pen>(
        &self,
        pixels: &mut Framebuffer,
        corners: &Corners,
        pen: impl Fn(u8) -> P,
    ) {
        self.each_face(
            #[inline(always)]
            |ring, color| corners.trace(pixels, ring, pen(color)),
        );
    }

    #[inline(never)]
    fn draw_cut<P: Pen>(
        &self,
        pixels: &mut Framebuffer,
        corners: &mut Corners,
        mut cutter: Option<&mut Cutter>,
        pen: impl Fn(u8) -> P,
    ) {
        self.each_face(
            #[inline(always)]
            |ring, color| {
                let ring = match &mut cutter {
                    Some(cutter) => cutter.visible(ring, corners),
                    None => ring,
                };
                corners.trace(pixels, ring, pen(color));
            },
        );
    }
}

/// Changes the colours that show on a layer.
struct Shade<'a> {
    layer: &'a Layer<'a>,
    table: &'a ColorTable,
    /// It skips the rows whose number has any of these bits.
    skipped: usize,
}

impl Pen for &Shade<'_> {
    #[inline(never)]
    fn draw(self, y: usize, row: &mut Row, columns: Range<usize>) {
        if y & self.skipped == 0 {
            self.layer.runs(y as i32, columns.start as i32..columns.end as i32, |run| {
                row[run].iter_mut().for_each(|pixel| *pixel = self.table[usize::from(*pixel)]);
            });
        }
    }
}
