//! Models, read in place from ROM. The converter and this crate always come together, so the stored
//! form is private to them.
//!
//! Numbers are little-endian, and a model's axes are right, forward and up.
//!
//! | Record | Holds |
//! |---|---|
//! | model | span, reach, half its width and half its length (`u16`, in 256ths of a cell); the number of parts; [`MAX_COLORS`] ramps; pieces for the shadow, the body and each part |
//! | ramp | [`SHADES`] palette entries, from facing away from the light to facing it |
//! | piece | pivot (3 `i16`, in 256ths of a cell); radius; axis; side (`i8`); length (`u16`); levels, coarsest first |
//! | level | its error; the number of corners; the number of faces (`u16`); corners (3 `i8`) from the pivot; faces and jumps, of [`FACE_BYTES`] each, in the order to draw them |
//! | face | a plane; where its ramp's middle lies among the ramps; the number of corners; the corners anticlockwise |
//! | jump | a plane; two zeros; the number of the face to go on from if the eye is in front of the plane (`u16`) |
//! | plane | its normal (3 `i8`), and that times any point on it, over 256 (`i8`) |
//!
//! Where no one order is right from everywhere, a plane divides the faces, and the eye's side of it is drawn last.
//! Three jumps do that with no stack. Each is taken if the eye is on the first side:
//!
//! ```text
//!         jump to SECOND
//! FIRST:  the faces on the first side
//!         jump to END
//! SECOND: the faces on the second side
//!         jump to FIRST
//! END:
//! ```

use axel8_sdk::math::Fixed;

/// The most parts of a model that turn.
pub const MAX_PARTS: usize = 3;
/// Levels of light on a face.
pub const SHADES: usize = 8;
/// The most colours in one model. Each needs several entries of the palette.
pub const MAX_COLORS: usize = 16;
/// The most corners in a model's body, or in one of its parts.
pub const MAX_CORNERS: usize = 240;
/// The most corners of one face.
pub const MAX_FACE_CORNERS: usize = 10;
/// The size of a face, or of a jump. With one size for all, stepping over them is cheap.
pub const FACE_BYTES: usize = 6 + MAX_FACE_CORNERS;
/// Where a model's ramps start.
pub const HEAD_BYTES: usize = 9;
/// Units of a corner's coordinates in a model's span.
pub const UNITS_PER_SPAN: i32 = 128;

/// A solid shape with flat faces, for [`Scene::model`](super::Scene::model). They come from `cart.ron`.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub(super) span: i32,
    /// From the origin to the furthest corner, however the parts turn.
    pub(super) reach: i32,
    footprint: [u16; 2],
    pub(super) ramps: &'static Ramps,
    pub(super) shadow: Piece,
    pub(super) body: Piece,
    pub(super) parts: [Option<Piece>; MAX_PARTS],
}

/// Each colour in each light.
pub(super) type Ramps = [u8; MAX_COLORS * SHADES];
/// A face or a jump.
pub(super) type Face = [u8; FACE_BYTES];

/// What moves as one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// From the model's origin.
    pub pivot: [i16; 3],
    /// From the pivot to the furthest corner.
    pub radius: u8,
    /// Which of the model's axes it turns round.
    pub axis: u8,
    /// The side of the pivot, along that axis, from which it hides the body: 1 or -1.
    pub side: i8,
    levels: &'static [u8],
}

/// A piece at one level of detail.
pub(super) struct Level {
    pub corners: &'static [[u8; 3]],
    pub faces: &'static [Face],
}

const fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

impl Model {
    /// A model from what the converter wrote. Panics if it is cut short.
    #[doc(hidden)]
    pub const fn new(bytes: &'static [u8]) -> Self {
        let (head, rest) = bytes.split_at(HEAD_BYTES);
        let (ramps, rest) = rest.split_first_chunk().expect("a model has ramps");
        let (shadow, rest) = Piece::read(rest);
        let (body, mut rest) = Piece::read(rest);
        let mut parts = [None; MAX_PARTS];
        let mut count = 0;
        while count < head[8] as usize {
            let (part, after) = Piece::read(rest);
            parts[count] = Some(part);
            rest = after;
            count += 1;
        }
        Self {
            span: word(head, 0) as i32,
            reach: word(head, 2) as i32,
            footprint: [word(head, 4), word(head, 6)],
            ramps,
            shadow,
            body,
            parts,
        }
    }

    /// Cells from its origin to its furthest corner, for [`Scene::sees`](super::Scene::sees) and for
    /// collisions.
    pub const fn radius(&self) -> Fixed {
        Fixed::from_bits(self.reach << 8)
    }

    /// Half the width and half the length of its body, in cells.
    pub(super) fn footprint(&self) -> [Fixed; 2] {
        self.footprint.map(|half| Fixed::from_bits(i32::from(half) << 8))
    }

    /// Units of its corners, in 256ths of a cell.
    #[inline(always)]
    pub(super) fn length_of(&self, units: u8) -> i32 {
        (self.span * i32::from(units)) >> UNITS_PER_SPAN.ilog2()
    }
}

impl Piece {
    const fn read(bytes: &'static [u8]) -> (Self, &'static [u8]) {
        let (head, rest) = bytes.split_at(11);
        let (levels, rest) = rest.split_at(word(head, 9) as usize);
        let pivot = [word(head, 0) as i16, word(head, 2) as i16, word(head, 4) as i16];
        (Self { pivot, radius: head[6], axis: head[7], side: head[8] as i8, levels }, rest)
    }

    /// The coarsest level that is wrong by under a pixel, where the span covers so many 256ths of one.
    #[inline(always)]
    pub fn level(&self, span_pixels: i32) -> Option<Level> {
        let mut levels = self.levels;
        loop {
            let (&[error, count, low, high], rest) = levels.split_first_chunk()?;
            let (corners, rest) = rest.split_at_checked(3 * usize::from(count))?;
            let length = FACE_BYTES * usize::from(u16::from_le_bytes([low, high]));
            let (faces, finer) = rest.split_at_checked(length)?;
            if i32::from(error) * span_pixels < 256 * UNITS_PER_SPAN {
                return Some(Level { corners: corners.as_chunks().0, faces: faces.as_chunks().0 });
            }
            levels = finer;
        }
    }
}
