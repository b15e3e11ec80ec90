//! Putting the corners of any piece on the screen exactly, and cutting its faces to the view.

use super::clip::{Frustum, MAX_CUT_CORNERS, Outline, Place, SIDES};
use super::frame::Frame;
use super::lens::{DIRECTION_BITS, Lens, dot};
use super::model::{MAX_CORNERS, UNITS_PER_SPAN};
use super::polygon::Corners;
use super::project::{Bounds, coordinates};

/// The row of a corner that has no place on the screen. Its column holds the sides that it lies beyond.
const OUT_OF_VIEW: u8 = u8::MAX;
/// The numbers that the corners of a cut face get.
static CUT_RING: [u8; MAX_CUT_CORNERS] = {
    let mut ring = [0; _];
    let mut place = 0;
    while place < ring.len() {
        ring[place] = (MAX_CORNERS + place) as u8;
        place += 1;
    }
    ring
};

/// A piece that is large, or reaches out of the view.
pub struct Large<'a> {
    frustum: Frustum,
    source: &'a [[u8; 3]],
    pivot: Place,
    /// What 256 units along each of the piece's axes add to `x`, to `y` and to `depth`.
    steps: [[i32; 3]; 3],
}

impl<'a> Large<'a> {
    #[inline(never)]
    pub fn new(
        lens: &Lens,
        frame: &Frame,
        pivot: &[i32; 3],
        span: i32,
        source: &'a [[u8; 3]],
    ) -> Self {
        let furthest = pivot.iter().fold(0, |furthest, part| part.abs().max(furthest));
        let frustum = Frustum::new(lens, furthest + 3 * span);
        let length = frustum.scaled(span) * (256 / UNITS_PER_SPAN);
        let axes =
            frame.0.map(|axis| frustum.place(axis.map(|part| (part * length) >> DIRECTION_BITS)));
        Self {
            frustum,
            source,
            pivot: frustum.place(pivot.map(|part| frustum.scaled(part))),
            steps: [axes.map(|axis| axis.x), axes.map(|axis| axis.y), axes.map(|axis| axis.depth)],
        }
    }

    #[inline(always)]
    fn place(&self, corner: [u8; 3]) -> Place {
        let offset = |steps: [i32; 3]| dot(steps, coordinates(corner)) >> 8;
        Place {
            x: self.pivot.x + offset(self.steps[0]),
            y: self.pivot.y + offset(self.steps[1]),
            depth: self.pivot.depth + offset(self.steps[2]),
        }
    }

    /// Projects the corners that are in view, and marks the others. Gives nothing if all of them are
    /// beyond one side.
    #[inline(never)]
    pub fn project(&self, lens: &Lens, corners: &mut Corners) -> Option<Bounds> {
        let mut least = [255, 255];
        let mut most = [0, 0];
        let mut nearest = i32::MAX;
        let mut all_beyond = u8::MAX;
        let mut any_beyond = 0;
        for (number, &corner) in self.source.iter().enumerate().take(MAX_CORNERS) {
            let place = self.place(corner);
            nearest = nearest.min(place.depth);
            let [x, y];
            if self.frustum.holds(place) {
                [x, y] = self.frustum.pixel(place);
                corners.set(number, [x, y]);
                all_beyond = 0;
            } else {
                [x, y] = self.frustum.pixel(self.frustum.clamped(place));
                let beyond = self.frustum.beyond(place);
                corners.set(number, [beyond, OUT_OF_VIEW]);
                all_beyond &= beyond;
                any_beyond |= beyond;
            }
            least = [least[0].min(x), least[1].min(y)];
            most = [most[0].max(x), most[1].max(y)];
        }
        // What crosses the near plane may lead anywhere on the screen.
        if any_beyond >> (SIDES - 1) != 0 {
            least = [0, 0];
            most = [255, 255];
        }
        (all_beyond == 0).then(|| Bounds {
            columns: lens.across.cut(least[0].into()..most[0].into()),
            rows: lens.down.cut(least[1].into()..most[1].into()),
            nearest: self.frustum.unscaled(nearest),
            is_cut: any_beyond != 0,
        })
    }
}

/// Cuts the faces of a large piece that reaches out of the view.
pub struct Cutter<'a> {
    large: &'a Large<'a>,
    outlines: [Outline; 2],
}

impl<'a> Cutter<'a> {
    #[inline(always)]
    pub fn new(large: &'a Large<'a>) -> Self {
        Self { large, outlines: [[Place::default(); _]; 2] }
    }

    /// The ring of the part of a face that is in view. If it had to be cut, its corners are new ones
    /// after the piece's own.
    #[inline(always)]
    pub fn visible<'r>(&mut self, ring: &'r [u8], corners: &mut Corners) -> &'r [u8] {
        let mut all_beyond = u8::MAX;
        let mut any_beyond = 0;
        for &corner in ring {
            let [beyond, OUT_OF_VIEW] = corners.get(corner) else {
                all_beyond = 0;
                continue;
            };
            all_beyond &= beyond;
            any_beyond |= beyond;
        }
        match (all_beyond, any_beyond) {
            (_, 0) => ring,
            (0, sides) => &CUT_RING[..self.cut(ring, sides, corners)],
            _ => &[],
        }
    }

    /// Cuts a face to some sides of the view, and gives how many corners it then has.
    #[inline(never)]
    fn cut(&mut self, ring: &[u8], sides: u8, corners: &mut Corners) -> usize {
        let Large { frustum, source, .. } = self.large;
        let [mut shape, mut kept] = self.outlines.each_mut();
        let mut count = ring.len();
        for (place, &corner) in shape.iter_mut().zip(ring) {
            *place = self.large.place(source[usize::from(corner)]);
        }
        for side in (0..SIDES).filter(|side| sides >> side & 1 != 0) {
            count = frustum.cut(side, &shape[..count], kept);
            core::mem::swap(&mut shape, &mut kept);
        }
        for (number, &place) in (MAX_CORNERS..).zip(&shape[..count]) {
            corners.set(number, frustum.pixel(frustum.clamped(place)));
        }
        count
    }
}
