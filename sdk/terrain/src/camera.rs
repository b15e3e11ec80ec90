//! Where the eye is, and where things appear to it.

use crate::world::SIZE;
use crate::{Viewport, World};
use axel8_sdk::math::{Angle, Fixed};
use axel8_sdk::{SCREEN_HEIGHT, SCREEN_WIDTH};
use core::ops::RangeInclusive;

/// Pixels from the eye to the screen, for a view 60 degrees wide.
pub const FOCAL_LENGTH: Fixed = Fixed::from_f64(138.564_064_6);
/// Height units that are as long as a cell is wide.
pub const UNITS_PER_CELL: i32 = 2;
/// Cells from the camera to where the fog hides everything, in a world of 256.
pub const VIEW_DEPTH: i32 = 208;
/// The distances, in cells, that a view can be given.
pub const DISTANCES: RangeInclusive<i32> = 32..=800;

/// A place in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// Cells to the east: a map's column.
    pub x: Fixed,
    /// Cells to the south: a map's row.
    pub y: Fixed,
    /// Height units up.
    pub height: Fixed,
}

/// The eye. It turns by yaw, then pitch, then roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// Cells to the east.
    pub x: Fixed,
    /// Cells to the south.
    pub y: Fixed,
    /// Height units up, to at most [`Camera::CEILING`].
    pub height: Fixed,
    /// 0 looks north, to lower `y`, and 90 degrees looks east.
    pub yaw: Angle,
    /// 0 is level, and 90 degrees looks straight down.
    pub pitch: Angle,
    /// Positive angles lower the right side.
    pub roll: Angle,
}

impl Camera {
    /// The greatest height that renderers draw from.
    pub const CEILING: Fixed = Fixed::from_int(400);

    /// Where the eye is.
    pub fn position(&self) -> Point {
        Point { x: self.x, y: self.y, height: self.height }
    }

    /// The directions to the right, up and forward, each as east, south and up, one cell long.
    pub fn axes(&self) -> [[Fixed; 3]; 3] {
        let [yaw, pitch, roll] = [self.yaw, self.pitch, self.roll].map(|a| (a.sin(), a.cos()));
        let right = [yaw.1, yaw.0, Fixed::ZERO];
        let up = [yaw.0 * pitch.0, -yaw.1 * pitch.0, pitch.1];
        let forward = [yaw.0 * pitch.1, -yaw.1 * pitch.1, -pitch.0];
        let mix = |of_right, of_up| [0, 1, 2].map(|axis| right[axis] * of_right + up[axis] * of_up);
        [mix(roll.1, -roll.0), mix(roll.0, roll.1), forward]
    }

    /// What projects points for this camera, onto the whole screen and in a world of 256. For any other
    /// view, take [`Depth::projector`](crate::Depth::projector). Make it once a picture.
    pub fn projector(&self) -> Projector {
        Projector {
            eye: self.position(),
            axes: self.axes(),
            centre: centre_of(Viewport::SCREEN),
            world_size: SIZE as i32,
            distance: VIEW_DEPTH,
        }
    }

    /// Where the rays through the screen's corners meet level ground at `height`, or end in the fog:
    /// cells east and south of the camera, clockwise from the top left. It is for drawing on a map.
    pub fn footprint(&self, height: Fixed) -> [[Fixed; 2]; 4] {
        self.footprint_within(height, VIEW_DEPTH)
    }

    /// As [`footprint`](Self::footprint), for a view that ends `distance` cells away.
    pub fn footprint_within(&self, height: Fixed, distance: i32) -> [[Fixed; 2]; 4] {
        let [right, up, forward] = self.axes();
        let drop = ((self.height - height) / UNITS_PER_CELL).max(Fixed::ONE);
        let half = |pixels: usize| Fixed::from_int(pixels as i32 / 2) / FOCAL_LENGTH;
        [(-1, 1), (1, 1), (1, -1), (-1, -1)].map(|(across, above)| {
            let across = half(SCREEN_WIDTH) * across;
            let above = half(SCREEN_HEIGHT) * above;
            let ray = [0, 1, 2].map(|axis| forward[axis] + right[axis] * across + up[axis] * above);
            let depth = drop / (-ray[2]).max(drop / distance.max(1));
            [ray[0] * depth, ray[1] * depth]
        })
    }
}

/// Where a point appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projected {
    /// Pixels from the screen's left edge.
    pub x: Fixed,
    /// Pixels from the screen's top edge.
    pub y: Fixed,
    /// Cells in front of the eye.
    pub depth: Fixed,
    /// Pixels that one cell covers there.
    pub scale: Fixed,
}

/// A camera, ready to project points.
#[derive(Clone, Copy, Debug)]
pub struct Projector {
    eye: Point,
    axes: [[Fixed; 3]; 3],
    /// The pixel that the camera looks through.
    centre: [Fixed; 2],
    world_size: i32,
    distance: i32,
}

fn centre_of(Viewport { x, y, width, height }: Viewport) -> [Fixed; 2] {
    [2 * x + width, 2 * y + height].map(|halves| Fixed::HALF * halves)
}

impl Projector {
    /// Points nearer than this are not projected, which keeps their pixels within a `Fixed`.
    pub const NEAR: Fixed = Fixed::ONE;

    /// The same eye, looking through a viewport at a world, as far as `distance` cells.
    pub fn framed(self, viewport: Viewport, world: &World, distance: i32) -> Self {
        let world_size = world.size() as i32;
        Self { centre: centre_of(viewport.clipped()), world_size, distance, ..self }
    }

    /// The same level eye, with heights stretched, and the horizon moved up by `shift` focal lengths.
    pub(crate) fn sheared(self, stretch: Fixed, shift: Fixed) -> Self {
        let [right, up, forward] = self.axes;
        let up = [0, 1, 2].map(|axis| up[axis] * stretch + forward[axis] * shift);
        Self { axes: [right, up, forward], ..self }
    }

    /// Where the eye is.
    pub fn eye(&self) -> Point {
        self.eye
    }

    /// See [`Camera::axes`].
    pub fn axes(&self) -> [[Fixed; 3]; 3] {
        self.axes
    }

    /// The copy of a point in the tiling world that is nearest to the middle of the view.
    pub fn nearest_copy(&self, point: Point) -> Point {
        let wrap = |place: Fixed, eye: Fixed, forward: Fixed| {
            // The nearest ground must lie within the tile, however far the view goes.
            let middle = eye + forward * (self.distance.min(self.world_size - 48) / 2);
            let tile = Fixed::from_int(self.world_size);
            let start = middle - tile / 2;
            start + Fixed::from_bits((place - start).to_bits() & (tile.to_bits() - 1))
        };
        let [east, south, _] = self.axes[2];
        Point { x: wrap(point.x, self.eye.x, east), y: wrap(point.y, self.eye.y, south), ..point }
    }

    /// How many cells a point lies to the right of the eye, above it and in front of it.
    pub fn to_view(&self, point: Point) -> [Fixed; 3] {
        let east = point.x - self.eye.x;
        let south = point.y - self.eye.y;
        let up = (point.height - self.eye.height) / UNITS_PER_CELL;
        self.axes.map(|axis| axis[0] * east + axis[1] * south + axis[2] * up)
    }

    /// Where a point appears, unless it is behind the eye or far outside the view.
    pub fn project(&self, point: Point) -> Option<Projected> {
        self.project_from_view(self.to_view(point))
    }

    /// As [`project`](Self::project), for what [`to_view`](Self::to_view) gave.
    pub fn project_from_view(&self, view: [Fixed; 3]) -> Option<Projected> {
        Self::project_around(self.centre, view)
    }

    /// As [`project_from_view`](Self::project_from_view), for a view that fills the screen.
    pub fn project_view(view: [Fixed; 3]) -> Option<Projected> {
        Self::project_around(centre_of(Viewport::SCREEN), view)
    }

    fn project_around([x, y]: [Fixed; 2], [right, up, depth]: [Fixed; 3]) -> Option<Projected> {
        if depth < Self::NEAR || right.abs().max(up.abs()).floor() / 64 > depth.floor() {
            return None;
        }
        // Dividing 32 bits is several times cheaper than dividing two `Fixed`.
        let scale = (FOCAL_LENGTH.to_bits().cast_unsigned() << 8) / (depth.to_bits() as u32 >> 8);
        let scale = Fixed::from_bits(scale as i32);
        Some(Projected { x: x + right * scale, y: y - up * scale, depth, scale })
    }
}
