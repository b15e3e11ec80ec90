//! Choosing the faces of a piece that show, and their colours. The converter has put them in an order
//! that hides what should be hidden, so nothing is sorted here.

use super::lens::dot;
use super::mask::{Mask, Masked};
use super::model::SHADES;
use super::polygon::{Corners, Pen, Row, Solid};
use super::project::{Large, MAX_CUT_CORNERS};
use crate::Layer;
use crate::world::ColorTable;
use axel8_sdk::Framebuffer;

/// Planes are rounded, so a face is still tried when the eye seems this far behind it. One that is
/// really turned away has no rows.
const EDGE_ON: i32 = 384;

/// What the faces of one piece share.
pub struct Sight<'a> {
    /// The eye in the piece's axes, and on that scale the length that a plane's last number counts.
    /// Filling needs all the registers, so these are loaded for each face, and are kept short.
    pub eye: [i16; 3],
    pub plane_unit: u8,
    /// Towards the light, in 128ths.
    pub light: [i8; 3],
    pub ramps: &'a [[u8; SHADES]],
    /// What the faces' colours turn into or, for a shadow, those already on the screen.
    pub fog: &'a ColorTable,
    /// What cuts the faces to the view, if they may leave it.
    pub large: Option<&'a Large<'a>>,
    pub brush: Brush<'a>,
}

#[derive(Clone, Copy)]
pub enum Brush<'a> {
    /// No terrain is in front of the piece.
    Plain,
    Masked(&'a Mask<'a>),
    /// See [`Shade`].
    Shadow(&'a Layer<'a>, usize),
}

#[inline(always)]
fn signed(x: u8, y: u8, z: u8) -> [i32; 3] {
    [x.cast_signed().into(), y.cast_signed().into(), z.cast_signed().into()]
}

#[inline(always)]
fn widened<T: Copy + Into<i32>>(parts: &[T; 3]) -> [i32; 3] {
    [parts[0].into(), parts[1].into(), parts[2].into()]
}

impl Sight<'_> {
    /// How far the eye is in front of a plane.
    #[inline(always)]
    fn before(&self, normal: [i32; 3], distance: u8) -> i32 {
        dot(normal, widened(&self.eye))
            - i32::from(distance.cast_signed()) * i32::from(self.plane_unit)
    }

    /// Draws what lies beyond each dividing plane before what lies on the eye's side of it.
    #[inline(always)]
    pub fn draw(&self, pixels: &mut Framebuffer, corners: &mut Corners, tree: &[u8]) {
        match (tree, self.large, self.brush) {
            ([0, ..], ..) => self.draw_halves(pixels, corners, tree),
            (_, None, Brush::Plain) => self.draw_whole(pixels, corners, tree),
            _ => self.draw_cut(pixels, corners, tree),
        }
    }

    #[inline(never)]
    fn draw_halves(&self, pixels: &mut Framebuffer, corners: &mut Corners, tree: &[u8]) {
        let &[_, x, y, z, distance, low, high, ref halves @ ..] = tree else { return };
        let (behind, ahead) = halves.split_at(u16::from_le_bytes([low, high]).into());
        let is_before = self.before(signed(x, y, z), distance) > 0;
        self.draw(pixels, corners, if is_before { behind } else { ahead });
        self.draw(pixels, corners, if is_before { ahead } else { behind });
    }

    /// Gives the ring and the colour of each face that is turned to the eye.
    #[inline(always)]
    fn each_face(&self, mut faces: &[u8], mut visit: impl FnMut(&[u8], u8)) {
        while let &[count, x, y, z, distance, ramp, ref rest @ ..] = faces {
            let ring;
            (ring, faces) = rest.split_at(2 * usize::from(count));
            let normal = signed(x, y, z);
            if self.before(normal, distance) >= -EDGE_ON {
                let shade = (dot(normal, widened(&self.light)) >> 12) + SHADES as i32 / 2;
                let color = self.ramps[usize::from(ramp)][shade as usize % SHADES];
                visit(ring, self.fog[usize::from(color)]);
            }
        }
    }

    #[inline(never)]
    fn draw_whole(&self, pixels: &mut Framebuffer, corners: &Corners, faces: &[u8]) {
        self.each_face(
            faces,
            #[inline(always)]
            |ring, color| corners.trace(pixels, ring, Solid(color)),
        );
    }

    #[inline(never)]
    fn draw_cut(&self, pixels: &mut Framebuffer, corners: &mut Corners, faces: &[u8]) {
        let mut spare = [0; 2 * MAX_CUT_CORNERS];
        self.each_face(faces, |ring, color| {
            let ring = match self.large {
                Some(large) => large.visible(ring, corners, &mut spare),
                None => ring,
            };
            match self.brush {
                Brush::Plain => trace(pixels, corners, ring, Solid(color)),
                Brush::Masked(mask) => trace(pixels, corners, ring, Masked(mask, color)),
                Brush::Shadow(layer, skipped) => {
                    trace(pixels, corners, ring, &Shade { layer, table: self.fog, skipped })
                }
            }
        });
    }
}

#[inline(never)]
fn trace(pixels: &mut Framebuffer, corners: &Corners, ring: &[u8], pen: impl Pen) {
    corners.trace(pixels, ring, pen);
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
    fn draw(self, y: usize, row: &mut Row, first: usize, last: usize) {
        if y & self.skipped == 0 {
            self.layer.runs(y as i32, first as i32..last as i32 + 1, |run| {
                row[run].iter_mut().for_each(|pixel| *pixel = self.table[usize::from(*pixel)]);
            });
        }
    }
}
