//! Flat-shaded shapes in the world: the craft and the gates.

use crate::space;
use crate::ui::{HEIGHT, WIDTH};
use axel8_sdk::math::{Fixed, Vec3};
use axel8_terrain::Projector;
use core::ops::Range;

/// A corner of a shape on the screen, in sixteenths of a pixel.
pub type Corner = (i32, i32);

/// A model's place and attitude, as the camera sees them.
pub struct Pose {
    origin: Vec3,
    axes: [Vec3; 3],
}

impl Pose {
    /// A model that lies `offset` from the eye, with its right, up and forward along `axes`.
    pub fn new(eye: &Eye, offset: Vec3, axes: [Vec3; 3]) -> Self {
        Self { origin: eye.to_view(offset), axes: axes.map(|axis| eye.to_view(axis)) }
    }

    /// Where a point of the model appears, if it is in front of the eye.
    pub fn project(&self, Vec3 { x, y, z }: Vec3) -> Option<Corner> {
        let [right, up, forward] = self.axes;
        project(self.origin + right * x + up * y + forward * z)
    }
}

/// A camera, ready to look at models.
pub struct Eye {
    place: Vec3,
    axes: [Vec3; 3],
}

impl Eye {
    pub fn new(camera: &axel8_terrain::Camera) -> Self {
        Self {
            place: space::place_of(camera),
            axes: space::axes(camera.yaw, camera.pitch, camera.roll),
        }
    }

    /// The shortest way to a place.
    pub fn way_to(&self, place: Vec3) -> Vec3 {
        space::way(self.place, place)
    }

    /// What lies `offset` from the eye, as the renderers take it.
    pub fn point_at(&self, offset: Vec3) -> axel8_terrain::Point {
        space::point(self.place + offset)
    }

    /// How far an offset goes to the right, up and forward.
    pub fn to_view(&self, offset: Vec3) -> Vec3 {
        let [x, y, z] = self.axes.map(|axis| axis.dot(offset));
        Vec3::new(x, y, z)
    }
}

/// Where something so far to the right, up and forward appears, if it is in front of the eye.
pub fn project(Vec3 { x, y, z }: Vec3) -> Option<Corner> {
    let sixteenths = |pixels: Fixed| pixels.to_bits() >> 12;
    Projector::project_view([x, y, z]).map(|seen| (sixteenths(seen.x), sixteenths(seen.y)))
}

/// The pixel that a corner lies in.
pub fn pixel((x, y): Corner) -> (i32, i32) {
    (x >> 4, y >> 4)
}

/// Calls `span` with each row of a convex shape, and the columns that it covers there.
pub fn fill(corners: &[Corner], mut span: impl FnMut(i32, Range<i32>)) {
    let Some(top) = (0..corners.len()).min_by_key(|&index| corners[index].1) else { return };
    let bottom = corners.iter().map(|corner| corner.1).fold(i32::MIN, i32::max);
    if corners.iter().all(|corner| corner.0 < 0)
        || corners.iter().all(|corner| corner.0 >= WIDTH << 4)
    {
        return;
    }
    let mut sides =
        [1, corners.len() - 1].map(|turn| Side { corner: top, turn, ..Side::default() });
    for y in row_from(corners[top].1).max(0)..row_from(bottom).min(HEIGHT) {
        let [one, other] = [sides[0].column(corners, y), sides[1].column(corners, y)];
        span(y, one.min(other).max(0)..one.max(other).min(WIDTH));
    }
}

/// The first row whose middle is at or below a height in sixteenths.
fn row_from(y: i32) -> i32 {
    (y + 7) >> 4
}

/// One side of a shape, followed from the top corner down.
#[derive(Default)]
struct Side {
    corner: usize,
    /// What takes an index to the next corner this way round.
    turn: usize,
    /// The row at which the present edge is used up.
    end: i32,
    /// In 256ths of a pixel.
    x: i32,
    slope: i32,
}

impl Side {
    #[inline(always)]
    fn column(&mut self, corners: &[Corner], y: i32) -> i32 {
        if y >= self.end {
            self.take_edge(corners, y);
        }
        let column = (self.x + 128) >> 8;
        self.x += self.slope;
        column
    }

    /// Moves on to the edge that crosses row `y`.
    fn take_edge(&mut self, corners: &[Corner], y: i32) {
        loop {
            let from = corners[self.corner];
            self.corner += self.turn;
            if self.corner >= corners.len() {
                self.corner -= corners.len();
            }
            let to = corners[self.corner];
            self.end = row_from(to.1);
            if y < self.end {
                self.slope = ((to.0 - from.0) << 8) / (to.1 - from.1);
                self.x = (from.0 << 4) + ((((y << 4) + 8 - from.1) * self.slope) >> 4);
                return;
            }
        }
    }
}
